//! What a tactic's conditions look at.

use std::ops::RangeInclusive;

use crate::game::Board;
use crate::policy::Candidate;
use crate::policy::winning::ReadyHand;
use crate::scoring::{Valuation, Yaku};
use crate::search::{GOOD_WAIT, SearchRoot};
use crate::shanten::Shape;
use crate::tiles::{KindSet, Seat, Tile, Who};

/// A whole number, or 1 for what holds and 0 for what does not.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Measure {
    Table(OfTable),
    Move(OfMove),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum OfTable {
    Turn,
    Dealer,
    Place,
    Lead,
    HandsLeft,
    /// How many of them are in riichi.
    Riichi(Opponents),
    /// The most melds that one of them has in an open hand.
    Melds(Opponents),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Opponents {
    All,
    Dealer,
    Only(Who),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum OfMove {
    Shanten,
    Value,
    Dora,
    Open,
    Danger,
    Genbutsu,
    /// A hand that is not ready has none of these.
    Ready(OfWait),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum OfWait {
    Live,
    Shape(Shape),
    Honour,
    Furiten,
    Han,
    AnyYaku,
    Yaku(Yaku),
}

const OPPONENTS: [(&str, Opponents); 4] = [
    ("dealer", Opponents::Dealer),
    ("left", Opponents::Only(Who::Left)),
    ("across", Opponents::Only(Who::Across)),
    ("right", Opponents::Only(Who::Right)),
];
const SHAPES: [([&str; 2], Shape); 6] = [
    (["two-sided-wait", "ryanmen"], Shape::TwoSided),
    (["closed-wait", "kanchan"], Shape::Closed),
    (["edge-wait", "penchan"], Shape::Edge),
    (["pair-wait", "shanpon"], Shape::Pair),
    (["single-wait", "tanki"], Shape::Single),
    (["many-sided-wait", "tamenchan"], Shape::Many),
];
/// An open hand is a threat from so many melds.
const THREATENING_MELDS: i32 = 2;

const fn ready(measure: OfWait) -> Measure {
    Measure::Move(OfMove::Ready(measure))
}

/// The measures that are compared with a number, by name.
pub(super) fn numbers() -> impl Iterator<Item = (String, Measure)> {
    use Measure::{Move, Table};
    let named = [
        ("turn", Table(OfTable::Turn)),
        ("shanten", Move(OfMove::Shanten)),
        ("wait", ready(OfWait::Live)),
        ("value", Move(OfMove::Value)),
        ("dora", Move(OfMove::Dora)),
        ("han", ready(OfWait::Han)),
        ("danger", Move(OfMove::Danger)),
        ("threats", Table(OfTable::Riichi(Opponents::All))),
        ("place", Table(OfTable::Place)),
        ("lead", Table(OfTable::Lead)),
        ("hands-left", Table(OfTable::HandsLeft)),
        ("opponent-melds", Table(OfTable::Melds(Opponents::All))),
    ];
    let melds =
        OPPONENTS.map(|(name, whose)| (format!("{name}-melds"), Table(OfTable::Melds(whose))));
    named.into_iter().map(|(name, measure)| (name.into(), measure)).chain(melds)
}

/// The conditions that are one word, by name. The yaku come last.
pub(super) fn flags() -> impl Iterator<Item = (String, Measure, RangeInclusive<i32>)> {
    use Measure::{Move, Table};
    let named = [
        ("bad-wait", ready(OfWait::Live), 0..=GOOD_WAIT as i32 - 1),
        ("good-wait", ready(OfWait::Live), GOOD_WAIT as i32..=i32::MAX),
        ("tenpai", Move(OfMove::Shanten), 0..=0),
        ("threat", Table(OfTable::Riichi(Opponents::All)), 1..=3),
        ("dealer", Table(OfTable::Dealer), 1..=1),
        ("last-hand", Table(OfTable::HandsLeft), 0..=0),
        ("open", Move(OfMove::Open), 1..=1),
        ("closed", Move(OfMove::Open), 0..=0),
        ("genbutsu", Move(OfMove::Genbutsu), 1..=1),
        ("furiten", ready(OfWait::Furiten), 1..=1),
        ("yaku", ready(OfWait::AnyYaku), 1..=1),
        ("honour-wait", ready(OfWait::Honour), 1..=1),
    ];
    let shapes = SHAPES
        .into_iter()
        .flat_map(|(names, shape)| names.map(|name| (name, ready(OfWait::Shape(shape)), 1..=1)));
    let riichi = OPPONENTS
        .map(|(name, whose)| (format!("{name}-riichi"), Table(OfTable::Riichi(whose)), 1..=1));
    let melds = numbers().filter(|it| matches!(it.1, Table(OfTable::Melds(_))));
    // These are the circumstances of a win, and no hand is built for them.
    let is_of_hand = |yaku: &&Yaku| {
        **yaku as u8 >= Yaku::Pinfu as u8 && !matches!(yaku, Yaku::Tenhou | Yaku::Chiihou)
    };
    let yaku = Yaku::ALL.iter().filter(is_of_hand);
    (named.into_iter().chain(shapes).map(|(name, measure, range)| (name.into(), measure, range)))
        .chain(riichi)
        .chain(melds.map(|(name, measure)| (name, measure, THREATENING_MELDS..=4)))
        .chain(
            yaku.map(|&yaku| {
                (yaku.to_string().replace(' ', "-"), ready(OfWait::Yaku(yaku)), 1..=1)
            }),
        )
}

impl Measure {
    pub(super) fn looks_across(self) -> bool {
        use OfTable::{Melds, Riichi};
        matches!(self, Self::Table(Riichi(whose) | Melds(whose)) if whose == Opponents::Only(Who::Across))
    }
}

impl Opponents {
    fn seats(self, board: &Board) -> impl Iterator<Item = Seat> {
        board.opponents().filter(move |&seat| match self {
            Self::All => true,
            Self::Dealer => seat == board.situation().dealer,
            Self::Only(who) => seat == board.seat_of(who),
        })
    }
}

impl OfTable {
    pub(super) fn on(self, board: &Board) -> i32 {
        let (ours, situation) = (board.seat(), board.situation());
        let players = |whose: Opponents| whose.seats(board).map(|seat| board.player(seat));
        match self {
            Self::Turn => board.me().river().len() as i32 + 1,
            Self::Dealer => (ours == situation.dealer).into(),
            Self::Place => situation.places()[ours] as i32 + 1,
            Self::Lead => {
                let leads =
                    board.opponents().map(|seat| situation.scores[ours] - situation.scores[seat]);
                leads.min().unwrap_or_default().0
            }
            Self::HandsLeft => situation.hands_after(board.rules().length) as i32,
            Self::Riichi(whose) => players(whose).filter(|it| it.in_riichi()).count() as i32,
            Self::Melds(whose) => players(whose)
                .filter(|it| it.is_open())
                .map(|it| it.melds().len())
                .max()
                .unwrap_or(0) as i32,
        }
    }
}

impl OfMove {
    /// `None` for a move that has no such thing.
    pub(super) fn on(self, board: &Board, of: &Candidate) -> Option<i32> {
        let root = SearchRoot::of(board);
        Some(match self {
            Self::Shanten => of.shanten?.into(),
            Self::Value => of.mean_win.unwrap_or(0.0) as i32,
            Self::Dora => {
                of.hand_after(&root).map(|(hand, melds)| root.dora_han(&hand, &melds))?.into()
            }
            Self::Open => of.hand_after(&root)?.1.is_open.into(),
            Self::Danger => (100.0 * of.total_danger().unwrap_or(0.0)).round() as i32,
            Self::Genbutsu => {
                let (kind, players) =
                    (of.discard?.kind(), Opponents::All.seats(board).map(|it| board.player(it)));
                let riichis = players.filter(|it| it.in_riichi());
                riichis
                    .map(|it| it.safe_tiles().contains(kind))
                    .reduce(|one, other| one && other)
                    .unwrap_or(false)
                    .into()
            }
            Self::Ready(measure) if of.shanten == Some(0) => measure.on(board, &root, of)?,
            Self::Ready(_) => return None,
        })
    }
}

impl OfWait {
    fn on(self, board: &Board, root: &SearchRoot, of: &Candidate) -> Option<i32> {
        let (hand, exposed) = of.hand_after(root)?;
        // Players count a hand's han and yaku before they think of riichi.
        let quiet = ReadyHand {
            root,
            hand,
            exposed,
            how: root.circumstances,
            is_furiten: false,
            standing: None,
        };
        let rons = || of.useful.map(|kind| (kind, quiet.value(kind, false)));
        let any_ron = |holds: &dyn Fn(Valuation) -> bool| rons().filter_map(|it| it.1).any(holds);
        Some(match self {
            Self::Live => {
                let winning = of.useful.filter(|&kind| quiet.value(kind, true).is_some());
                root.unseen.total(winning.collect()).into()
            }
            Self::Shape(shape) => (Shape::of_wait(hand) == Some(shape)).into(),
            Self::Honour => of.useful.intersects(KindSet::HONOURS).into(),
            Self::Furiten => {
                let thrown =
                    board.me().discarded() | of.discard.map(|it| it.kind()).into_iter().collect();
                of.useful.intersects(thrown).into()
            }
            Self::Han => {
                let han = |(kind, value): (_, Option<Valuation>)| {
                    let dora = root.dora_han(&hand.try_with(Tile::from(kind)).ok()?, &exposed);
                    Some(value.map_or(0, |it| it.han) + dora)
                };
                rons().filter_map(han).min()?.into()
            }
            Self::AnyYaku => any_ron(&|_| true).into(),
            Self::Yaku(yaku) => any_ron(&|value| value.yaku.contains(yaku)).into(),
        })
    }
}
