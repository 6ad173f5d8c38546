//! What is wrong with a typed position, in Japanese. The English is each error's own message.

use std::sync::LazyLock;

use super::Language;
use super::catalogue::Catalogue;
use crate::analysis::{ClaimError, Fault, QuestionError};
use crate::game::SetupError;
use crate::text::Safe;
use crate::tiles::{HandError, Mistake, NotationError, Tile};

static JAPANESE: LazyLock<Catalogue> =
    LazyLock::new(|| Catalogue::new(Language::Japanese, include_str!("ja/errors.ftl")));

macro_rules! tell {
    ($key:expr $(, $name:ident = $value:expr)*) => { JAPANESE.format($key, &[$((stringify!($name), $value.into())),*]) };
}

impl Language {
    /// What is wrong with a question.
    pub fn error(self, error: &QuestionError) -> String {
        match (self, error.flag) {
            (Self::English, _) => error.to_string(),
            (_, None) => fault(&error.fault),
            (_, Some(flag)) => {
                let flag = if flag.starts_with('-') { flag.into() } else { tell!("the-hand") };
                tell!("in-flag", flag = flag, fault = fault(&error.fault))
            }
        }
    }
}

fn fault(fault: &Fault) -> String {
    match fault {
        Fault::NoHand => tell!("no-hand"),
        Fault::Notation(error) => notation(error),
        Fault::Meld(_) => tell!("meld"),
        Fault::MeldSize(count) => tell!("meld-size", count = *count),
        Fault::NotOneTile(count) => tell!("not-one-tile", count = *count),
        Fault::Form { form, given } => {
            tell!("form", form = *form, given = format!("{:.40}", Safe(given)))
        }
        Fault::OtherModel(model) => tell!("other-model", model = *model),
        Fault::Needs(other) => tell!("needs", other = *other),
        Fault::Excludes(other) => tell!("excludes", other = *other),
        Fault::ShortHand => tell!("short-hand"),
        Fault::NotInRules => tell!("not-in-rules"),
        Fault::NotOfScore(option) => tell!("not-of-score", option = option),
        Fault::SecondNorths(who) => tell!("second-norths", who = Language::Japanese.who(*who)),
        Fault::OtherPrizes(prizes, players) => {
            tell!("other-prizes", prizes = prizes.to_string(), count = players.count())
        }
        Fault::OtherWeights(players) => tell!("other-weights", count = players.count()),
        Fault::Rules(message) => message.clone(),
        Fault::Setup(error) | Fault::Claim(ClaimError::Setup(error)) => setup(*error),
        Fault::Claim(ClaimError::NotHeld(tile)) => tell!("claim-not-held", tile = tile.compact()),
        Fault::Claim(ClaimError::OpenRiichi) => tell!("claim-open-riichi"),
        Fault::Claim(ClaimError::NoKan) => tell!("claim-no-kan"),
        Fault::Claim(ClaimError::NoKanOrNorth) => tell!("claim-no-kan-or-north"),
        Fault::Claim(ClaimError::TooManyUra { .. }) => tell!("claim-too-many-ura"),
        Fault::Claim(ClaimError::Incomplete { hand, tile, .. }) => {
            tell!("claim-incomplete", hand = hand.to_string(), tile = tile.compact())
        }
        Fault::Claim(ClaimError::NoYaku) => tell!("claim-no-yaku"),
    }
}

fn notation(error: &NotationError) -> String {
    let mistake = match error.mistake {
        Mistake::Stray => tell!("stray"),
        Mistake::NoSuit => tell!("no-suit"),
        Mistake::NoNumber | Mistake::NoNumberAfter => tell!("no-number"),
        Mistake::NoSuchHonour => tell!("no-such-honour"),
        Mistake::RedWithoutFive => tell!("red-without-five"),
        Mistake::RedBetweenFives => tell!("red-between-fives"),
        Mistake::MarkWithoutTile => tell!("mark-without-tile"),
        Mistake::NotAMeld => tell!("not-a-meld"),
        Mistake::OpenOrClosed => tell!("open-or-closed"),
        Mistake::Impossible(error) => tile(error),
        Mistake::TooMany(_) => tile(HandError::TooMany),
    };
    tell!("notation", mistake = mistake, place = error.place + 1, excerpt = &error.excerpt)
}

fn tile(error: HandError) -> String {
    match error {
        HandError::FifthCopy(kind) => tell!("fifth-copy", tile = Tile::from(kind).compact()),
        HandError::SecondRed(tile) => tell!("second-red", tile = tile.compact()),
        HandError::NotInPlay(tile) => tell!("not-in-play", tile = tile.compact()),
        HandError::TooMany => tell!("too-many"),
        HandError::NotHeld(tile) => tell!("not-held", tile = tile.compact()),
    }
}

fn setup(error: SetupError) -> String {
    use SetupError::*;
    let name = |who| Language::Japanese.who(who);
    match error {
        Tiles(error) => tell!("tiles", tile = tile(error)),
        DrawnNotHeld(drawn) => tell!("tiles", tile = tile(HandError::NotHeld(drawn))),
        WrongSize(count) => tell!("wrong-size", count = count),
        RedFive(tile) => tell!("red-five", tile = tile.compact()),
        TooManyIndicators(_) => tell!("too-many-indicators"),
        TooManyDraws { most, .. } => tell!("too-many-draws", count = most),
        TooManyRiichi => tell!("too-many-riichi"),
        EmptyRiichi => tell!("empty-riichi"),
        LongRiver(who) => tell!("long-river", who = name(who)),
        SecondRiver(who) => tell!("second-river", who = name(who)),
        SecondRiichi(who) => tell!("second-riichi", who = name(who)),
        OpenRiichi(who) => tell!("open-riichi", who = name(who)),
        TooManyMelds(who) => tell!("too-many-melds", who = name(who)),
        TooManyKans => tell!("too-many-kans"),
        NotCalled(who, tile) => tell!("not-called", who = name(who), tile = tile.compact()),
        NotAnOpponent => tell!("not-an-opponent"),
        OfferToFullHand => tell!("offer-to-full-hand"),
        Kyoku(_) => tell!("kyoku"),
        PastTheEnd => tell!("past-the-end"),
        Wall(_) => tell!("wall"),
        Score(points) => tell!("score", points = points.0),
        Total { total, due } => tell!("total", total = total.0, due = due.0),
        KyokuOfThree(_) => tell!("kyoku-of-three"),
        WallOfThree(_) => tell!("wall-of-three"),
        NobodyAcross => tell!("nobody-across"),
        NoNorthSeat => tell!("no-north-seat"),
        NoChi => tell!("no-chi"),
        NoNorthsAside => tell!("no-norths-aside"),
        NotANorth => tell!("not-a-north"),
        NothingToPlay => tell!("nothing-to-play"),
        NoDeal => tell!("no-deal"),
        Stopped => tell!("stopped"),
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn every_key_here_is_in_the_file() {
        for call in include_str!("error.rs").split(concat!("tell", "!(\"")).skip(1) {
            let key = call.split('"').next().unwrap();
            assert!(include_str!("ja/errors.ftl").contains(&format!("\n{key} = ")), "{key}");
        }
    }
}
