//! How a seat in training strays from its best move. Only a move made by chance shows what it does.

use arrayvec::ArrayVec;
use rand::RngExt;
use rand::seq::IndexedRandom;

use crate::game::Action;
use crate::model::{Move, Objective, Reading};
use crate::shanten::{shanten, waits};
use crate::stats::Generator;
use crate::tiles::{KindSet, Suit};

/// The most moves that one decision chooses among.
const MOST_OPTIONS: usize = 4;
/// In units: the gap at which a close move, and a distant one, is tried 1/e as often as the best.
const CLOSE: f32 = 0.01;
const DISTANT: f32 = 0.07;
/// A close move that would be tried less often than this, against the best, is not.
const RARE: f32 = 0.04;
/// Past this gap, a distant move is tried less than half the time.
const COSTLY: f32 = 0.08;
/// What is left of all that straying in a quiet game.
const QUIET_SPREAD: f32 = 0.3;

/// In units: the gap at which a move is given a shadow 1/e as often as the best.
const SHADOWED: f32 = 0.025;

/// The games in which a rule of thumb leads the untrained judge, less and less.
const LED_GAMES: f32 = 1200.0;
/// The games played for points, until placement can be told.
const GAMES_FOR_POINTS: u64 = 1600;
/// The share of seats with habits of their own, so that the models meet other kinds of player.
const GUESTS: f64 = 0.08;
/// The share that play like people in the quiet games, which the readers learn from. In units, what
/// they give for keeping a safe honour, and for not waiting on one.
const PEOPLE: f64 = 0.5;
const SAFE_TILE: f32 = 0.025;
const HONOUR_WAIT: f32 = -0.2;
/// The share that never declare riichi, which teach what a dama is worth if it is held to the end.
const NEVER_DECLARES: f64 = 0.07;
/// The share that learn each ending's chance from the real ending alone.
const TRACES_WHOLE: f64 = 0.2;
/// Real prize tables: steep and flat, with points and without, and one that pays only the winner.
const PRIZES: [&str; 8] = [
    "tenhou-phoenix-7",
    "tenhou-phoenix-10",
    "tenhou-tokujou-4",
    "tenhou-ippan-2k",
    "soul-gold-expert-1",
    "soul-jade-master-1",
    "soul-throne-celestial",
    "90/0/0/0",
];

/// A seat's aim and habits, for one game.
#[derive(Clone, Copy)]
pub(super) struct Style {
    pub(super) objective: Objective,
    /// Guests teach the judge nothing, as their play is not its own.
    pub(super) teaches: bool,
    is_like_people: bool,
    pub(super) never_declares: bool,
    pub(super) traces_whole: bool,
    /// How far it strays, against the usual.
    pub(super) spread: f32,
    /// In units: added to a call, to a riichi, and for each unit of danger.
    call: f32,
    riichi: f32,
    push: f32,
    /// The weight of the rule of thumb.
    led: f32,
}

impl Style {
    pub(super) fn draw(games: u64, quiet: bool, dice: &mut Generator) -> Self {
        let objective = match dice.random_range(0..100) {
            _ if games < GAMES_FOR_POINTS => Objective::Points,
            0..8 => Objective::Points,
            8..10 => Objective::Win,
            10..30 => {
                let prizes = PRIZES.choose(dice).and_then(|name| name.parse().ok());
                Objective::Placement(prizes.expect("those are prizes"))
            }
            _ => Objective::default(),
        };
        let (is_guest, is_like_people) =
            (dice.random_bool(GUESTS), quiet && dice.random_bool(PEOPLE));
        let mut habit = |least, most| if is_guest { dice.random_range(least..most) } else { 0.0 };
        let (call, riichi, push) = (habit(-0.15, 0.08), habit(-0.25, 0.15), habit(-1.0, 1.0));
        Self {
            objective,
            teaches: !is_guest && !is_like_people,
            is_like_people,
            never_declares: !quiet && dice.random_bool(NEVER_DECLARES),
            traces_whole: dice.random_bool(TRACES_WHOLE),
            spread: if quiet { QUIET_SPREAD } else { 1.0 },
            call,
            riichi,
            push,
            led: (1.0 - games as f32 / LED_GAMES).max(0.0),
        }
    }

    /// What the style adds to a move's value.
    pub(super) fn bias(&self, of: &Move, danger: f32, reading: &Reading<'_>) -> f32 {
        let (calls, declares) = (f32::from(of.is_call()), f32::from(of.action == Action::Riichi));
        let mut habits = self.call * calls + self.riichi * declares + self.push * danger;
        if self.is_like_people {
            let (waits, mut honours) = (waits(of.hand), of.hand.kinds() & KindSet::HONOURS);
            let is_safe = |kind| reading.board.unseen(kind) <= 1;
            habits += SAFE_TILE * f32::from(waits.is_empty() && honours.any(is_safe))
                + HONOUR_WAIT * f32::from(waits.intersects(KindSet::HONOURS));
        }
        if self.led == 0.0 {
            return habits;
        }
        let distance = reading.board.distance(of.hand);
        let speed = 0.002 * reading.live(distance.useful()) - 0.15 * f32::from(distance.shanten());
        habits + self.led * (speed + 0.05 * declares - 0.14 * calls)
    }
}

/// Most of a decision's time would go on steps back that are hardly ever right. This leaves them
/// out, unless the hand might go for a flush or for pairs.
pub(super) fn thin_out(moves: &mut Vec<Move>) {
    let nearest = |is_call| {
        moves.iter().filter(|of| of.is_call() == is_call).map(|of| shanten(of.hand)).min()
    };
    let (by_call, otherwise) = (nearest(true), nearest(false));
    moves.retain(|of| {
        let melded = 13 - of.hand.len();
        let in_flush = |suit| {
            let kinds = KindSet::of_suit(suit) | KindSet::HONOURS;
            of.exposed.kinds.is_within(kinds) && of.hand.only(kinds).len() + melded >= 9
        };
        Some(shanten(of.hand)) == if of.is_call() { by_call } else { otherwise }
            || of.action == Action::North
            || Suit::NUMBERED.into_iter().any(in_flush)
            || of.hand.pairs().len() + of.exposed.triplets.len() >= 4
            || otherwise == Some(0) && !of.is_call()
    });
}

/// The moves that a decision is left to chance among, best first, each with its chance.
pub(super) struct Lottery(pub(super) ArrayVec<(usize, f32), MOST_OPTIONS>);

impl Lottery {
    /// With a chance of `boldness` it is between the best move and one more distant.
    pub(super) fn among(merits: &[f32], boldness: f64, spread: f32, dice: &mut Generator) -> Self {
        let mut order: Vec<_> = (0..merits.len()).collect();
        order.sort_by(|&a, &b| merits[b].total_cmp(&merits[a]));
        let (best, others) = (order[0], &order[1..]);
        let gap = |other: usize| merits[best] - merits[other];
        if let Some(&second) =
            others.first().filter(|_| dice.random_bool(boldness * f64::from(spread * spread)))
        {
            let odds = |&other: &usize| (other, ((gap(second) - gap(other)) / DISTANT).exp());
            let other = pick(&others.iter().map(odds).collect::<Vec<_>>(), dice);
            let chance = 0.5 * (COSTLY / gap(others[other])).min(1.0);
            return Self([(best, 1.0 - chance), (others[other], chance)].into_iter().collect());
        }
        let close = others.iter().map(|&other| (other, (-gap(other) / (CLOSE * spread)).exp()));
        let odds = [(best, 1.0)].into_iter().chain(close.take_while(|&(_, odds)| odds >= RARE));
        let mut odds: ArrayVec<_, MOST_OPTIONS> = odds.take(MOST_OPTIONS).collect();
        let all: f32 = odds.iter().map(|(_, odds)| odds).sum();
        odds.iter_mut().for_each(|(_, odds)| *odds /= all);
        Self(odds)
    }

    /// A place in the lottery.
    pub(super) fn draw(&self, dice: &mut Generator) -> usize {
        pick(&self.0, dice)
    }
}

/// One of `others` to set against the move played, and most often a good one.
pub(super) fn rival(
    merits: &[f32],
    others: impl Iterator<Item = usize> + Clone,
    dice: &mut Generator,
) -> Option<usize> {
    let best = others.clone().map(|other| merits[other]).reduce(f32::max)?;
    let odds: Vec<_> =
        others.map(|other| (other, ((merits[other] - best) / SHADOWED).exp())).collect();
    Some(odds[pick(&odds, dice)].0)
}

fn pick(odds: &[(usize, f32)], dice: &mut Generator) -> usize {
    let mut left = dice.random::<f32>() * odds.iter().map(|(_, odds)| odds).sum::<f32>();
    let is_reached = |(_, odds): &(usize, f32)| {
        left -= odds;
        left < 0.0
    };
    odds.iter().position(is_reached).unwrap_or(0)
}
