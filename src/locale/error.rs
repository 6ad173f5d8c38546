//! What is wrong with an input, in words.

use super::Language;
use crate::analysis::{ClaimError, Fault, QuestionError};
use crate::game::SetupError;
use crate::phrase::{Phrase, ToValue, Value, phrase};
use crate::text::Safe;
use crate::tiles::{HandError, Mistake, NotationError, Who};

/// The app's names for the options of a position.
const OPTIONS: [&str; 32] = [
    "option-hand",
    "option-meld",
    "option-closed-kan",
    "option-north",
    "option-indicator",
    "option-dora",
    "option-round",
    "option-kyoku",
    "option-wind",
    "option-honba",
    "option-sticks",
    "option-scores",
    "option-turn",
    "option-draws",
    "option-wall",
    "option-river",
    "option-open",
    "option-riichi",
    "option-offer",
    "option-seen",
    "option-length",
    "option-rules",
    "option-no-red",
    "option-prizes",
    "option-goal",
    "option-model",
    "option-exchanges",
    "option-simulate",
    "option-seed",
    "option-goal-tiles",
    "option-goal-win",
    "option-goal-points",
];

impl Language {
    /// What is wrong with a question. It names the options as the command line does.
    pub fn error(self, error: &QuestionError) -> String {
        let as_flag = |flag: &str| match flag.starts_with('-') {
            true => phrase!("as-given", text = flag),
            false => in_app(flag),
        };
        match self {
            Self::English => error.to_string(),
            _ => self.tell(&question(error, as_flag)),
        }
    }
}

/// As the app tells it, by the names of its boxes.
impl From<QuestionError> for Phrase {
    fn from(error: QuestionError) -> Self {
        question(&error, in_app)
    }
}

/// The app's name for a flag or a JSON key of a position.
pub(crate) fn option_named(name: &str) -> Option<Phrase> {
    let name = name.trim_start_matches('-').trim_start_matches("the ").replace([' ', '_'], "-");
    OPTIONS
        .into_iter()
        .find(|key| key.strip_prefix("option-") == Some(&name))
        .map(|key| phrase!(key))
}

/// What has no box of its own is a switch of the rules.
fn in_app(flag: &str) -> Phrase {
    option_named(flag).unwrap_or_else(|| phrase!("option-rules"))
}

fn question(error: &QuestionError, option: fn(&str) -> Phrase) -> Phrase {
    let fault = match &error.fault {
        Fault::NoHand => phrase!("ask-no-hand"),
        Fault::Notation(error) => notation(error),
        Fault::Meld(error) => error.clone().into(),
        Fault::MeldSize(count) => phrase!("ask-meld-size", count),
        Fault::NotOneTile(count) => phrase!("ask-not-one-tile", count),
        Fault::Form { form, given } => {
            phrase!("ask-form", form = phrase!(form), given = format!("{:.40}", Safe(given)))
        }
        Fault::OtherModel(model) => phrase!("ask-other-model", model),
        Fault::Needs(other) => phrase!("ask-needs", other = option(other)),
        Fault::Excludes(other) => phrase!("ask-excludes", other = option(other)),
        Fault::ShortHand => phrase!("ask-short-hand", goal = option("--goal tiles")),
        Fault::NotInRules => phrase!("ask-not-in-rules"),
        Fault::NotOfScore(option) => phrase!("ask-not-of-score", option),
        Fault::SecondNorths(who) => phrase!("ask-second-norths", who),
        Fault::OtherPrizes(_, players) => phrase!("ask-other-prizes", count = players.count()),
        Fault::OtherWeights(players) => phrase!("ask-other-weights", count = players.count()),
        Fault::Rules(detail) => phrase!("ask-rules", detail),
        Fault::Setup(error) | Fault::Claim(ClaimError::Setup(error)) => setup(*error),
        Fault::Claim(ClaimError::NotHeld(tile)) => phrase!("claim-not-held", tile),
        Fault::Claim(ClaimError::OpenRiichi) => phrase!("claim-open-riichi"),
        Fault::Claim(ClaimError::NoKan) => phrase!("claim-no-kan"),
        Fault::Claim(ClaimError::NoKanOrNorth) => phrase!("claim-no-kan-or-north"),
        Fault::Claim(ClaimError::TooManyUra { .. }) => phrase!("claim-too-many-ura"),
        Fault::Claim(ClaimError::Incomplete { hand, tile, .. }) => {
            phrase!("claim-incomplete", hand, tile)
        }
        Fault::Claim(ClaimError::NoYaku) => phrase!("claim-no-yaku"),
    };
    match error.flag {
        Some(flag) => fault.within(option(flag)),
        None => fault,
    }
}

impl ToValue for Who {
    fn to_value(&self) -> Value {
        phrase!("named-who", who = self.to_string()).to_value()
    }
}

fn notation(error: &NotationError) -> Phrase {
    let mistake = match error.mistake {
        Mistake::Stray => phrase!("notation-stray"),
        Mistake::NoSuit => phrase!("notation-no-suit"),
        Mistake::NoNumber => phrase!("notation-no-number"),
        Mistake::NoNumberAfter => phrase!("notation-no-number-after"),
        Mistake::NoSuchHonour => phrase!("notation-no-such-honour"),
        Mistake::RedWithoutFive => phrase!("notation-red-without-five"),
        Mistake::RedBetweenFives => phrase!("notation-red-between-fives"),
        Mistake::MarkWithoutTile => phrase!("notation-mark-without-tile"),
        Mistake::NotAMeld => phrase!("notation-not-a-meld"),
        Mistake::OpenOrClosed => phrase!("notation-open-or-closed"),
        Mistake::Impossible(error) => error.into(),
        Mistake::TooMany(count) => phrase!("notation-too-many", count),
    };
    phrase!("notation", mistake, place = error.place + 1, excerpt = error.excerpt)
}

fn setup(error: SetupError) -> Phrase {
    use SetupError::*;
    match error {
        Tiles(error) => phrase!("setup-tiles", cause = Phrase::from(error)),
        DrawnNotHeld(drawn) => HandError::NotHeld(drawn).into(),
        WrongSize(count) => phrase!("setup-wrong-size", count),
        RedFive(tile) => phrase!("setup-red-five", tile),
        TooManyIndicators(count) => phrase!("setup-too-many-indicators", count),
        TooManyDraws { asked, most } => phrase!("setup-too-many-draws", asked, most),
        TooManyRiichi => phrase!("setup-too-many-riichi"),
        EmptyRiichi => phrase!("setup-empty-riichi"),
        LongRiver(who) => phrase!("setup-long-river", who),
        SecondRiver(who) => phrase!("setup-second-river", who),
        SecondRiichi(who) => phrase!("setup-second-riichi", who),
        OpenRiichi(who) => phrase!("setup-open-riichi", who),
        TooManyMelds(who) => phrase!("setup-too-many-melds", who),
        TooManyKans => phrase!("setup-too-many-kans"),
        NotCalled(who, tile) => phrase!("setup-not-called", who, tile),
        NotAnOpponent => phrase!("setup-not-an-opponent"),
        OfferToFullHand => phrase!("setup-offer-to-full-hand"),
        Kyoku(number) => phrase!("setup-kyoku", number),
        PastTheEnd => phrase!("setup-past-the-end"),
        Wall(count) => phrase!("setup-wall", count),
        Score(points) => phrase!("setup-score", points = points.0),
        Total { total, due } => phrase!("setup-total", total = total.0, due = due.0),
        KyokuOfThree(number) => phrase!("setup-kyoku-of-three", number),
        WallOfThree(count) => phrase!("setup-wall-of-three", count),
        NobodyAcross => phrase!("three-nobody-across"),
        NoNorthSeat => phrase!("three-no-north-seat"),
        NoChi => phrase!("three-no-chi"),
        NoNorthsAside => phrase!("four-no-norths"),
        NotANorth => phrase!("setup-not-a-north"),
        NothingToPlay => phrase!("setup-nothing-to-play"),
        NoDeal => phrase!("setup-no-deal"),
        SeenIsFuriten(tile) => phrase!("setup-seen-is-furiten", tile),
        Stopped => phrase!("setup-stopped"),
    }
}
