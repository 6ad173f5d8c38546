//! From the scores and the hands left to the chance of each final place.

use super::inputs::features;
use super::{Model, Weights};
use crate::game::{Ending, Length, Rules, Situation};
use crate::tiles::{Players, Seat};

pub(super) const FEATURES: usize = 38;
/// An empty seat is as a player this far behind, in tens of thousands.
const LEAD_OVER_NOBODY: f32 = 13.0;

/// The position of `seat` as a hand is about to start.
pub(crate) fn features(situation: &Situation, length: Length, seat: Seat) -> [f32; FEATURES] {
    let players = situation.players;
    let last = length.last_round(players).index();
    let target = Rules::TENHOU.for_players(players).target_score.0 as f32 / 10_000.0;
    let after_this = situation.hands_after(length);
    let score = |seat: Seat| (situation.scores[seat].0 as f32 / 10_000.0).clamp(-1.0, 12.0);
    // What luck can still move grows with the root of the hands left.
    let spread = (after_this as f32 + 1.0).sqrt();
    let deals_left = |seat: Seat| {
        let wait = players.turns_after(seat, situation.dealer);
        (after_this + players.count() - wait) as f32 / players.count() as f32
    };
    let deals_left = |seat| deals_left(seat).floor();
    let mut rivals = seat.others().map(|rival| {
        if !players.has(rival) {
            return (LEAD_OVER_NOBODY, rival);
        }
        // Half a hundred points stands for the tie-break.
        (score(seat) - score(rival) + if seat < rival { 0.005 } else { -0.005 }, rival)
    });
    rivals.sort_by(|a, b| a.0.total_cmp(&b.0));
    // In the last two hands a gap matters by which single win would close it.
    let closing = rivals.map(|(lead, _)| {
        let squash = |scale: f32| lead / (lead * lead + scale * scale).sqrt();
        let only_with = |hands, scale| if after_this == hands { squash(scale) } else { 0.0 };
        [only_with(0, 0.01), only_with(0, 0.4), only_with(1, 0.15)]
    });
    let rivals = rivals.map(|(lead, rival)| {
        let squash = |scale: f32| lead / (lead * lead + scale * scale).sqrt();
        features![
            (lead / spread).clamp(-3.0, 3.0),
            squash(0.7 * spread),
            squash(0.25 * spread),
            if after_this == 0 { squash(0.1) } else { 0.0 },
            (deals_left(seat) - deals_left(rival)) / spread,
            f32::from(rival == situation.dealer) / spread,
        ]
    });
    let lowest = players.seats().map(score).fold(f32::MAX, f32::min);
    let highest = players.seats().map(score).fold(f32::MIN, f32::max);
    let own = features![
        1.0 / spread,
        after_this == 0,
        after_this == 1,
        situation.round.index() > last,
        seat == situation.dealer,
        (1.2 - score(seat)).max(0.0),
        (1.2 - lowest).max(0.0),
        highest < target && after_this == 0,
        (f32::from(situation.sticks) + 0.3 * f32::from(situation.counters)).min(6.0) / 3.0,
    ];
    let ending = features![
        if after_this == 0 { (highest - target).clamp(-0.5, 1.0) } else { 0.0 },
        after_this == 0 && score(situation.dealer) == highest,
    ];
    let mut all =
        [rivals.as_flattened(), &own, closing.as_flattened(), &ending].into_iter().flatten();
    std::array::from_fn(|_| all.next().copied().unwrap_or_default())
}

/// The chance of each place for `seat`, once a hand has ended so and been paid for.
pub(crate) fn places(
    weights: &Weights,
    paid: &Situation,
    ending: Ending,
    rules: &Rules,
    seat: Seat,
) -> [f32; 4] {
    match paid.next_under(ending, rules) {
        Some(next) => places_from(weights, &next, rules.length, seat),
        None => std::array::from_fn(|place| {
            f32::from(paid.players.places(paid.final_scores())[seat] == place)
        }),
    }
}

/// The same as a hand is about to start.
pub(crate) fn places_from(
    weights: &Weights,
    start: &Situation,
    length: Length,
    seat: Seat,
) -> [f32; 4] {
    let chances = weights[Model::Placement].predict(&features(start, length, seat));
    let [first, second, third, fourth] = std::array::from_fn(|place| chances[place]);
    match start.players {
        Players::Four => [first, second, third, fourth],
        // Either of the last two is last.
        Players::Three => [first, second, third + fourth, 0.0],
    }
}
