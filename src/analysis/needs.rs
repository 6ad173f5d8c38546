//! The least win that reaches each better place.

use serde::Serialize;

use crate::game::Board;
use crate::scoring::{BasePoints, Payment};
use crate::tiles::{Points, Who};

/// What a win must be worth to end the game in one place or better. A dealer's win that falls short of
/// first never ends it, and need only reach the place.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct Need {
    /// The place, from 1.
    pub place: u8,
    /// Who gives up the tile: [`Who::Own`] for a self-draw.
    pub by: Who,
    /// The least payment that does it, before counters and sticks; `None` if no yakuman does.
    pub payment: Option<Payment>,
}

impl Need {
    /// For each place above ours, nearest first; or for first, if we lead and not every win would end
    /// the game.
    pub(super) fn all(board: &Board) -> Vec<Self> {
        let (ours, situation, rules) = (board.seat(), board.situation(), board.rules());
        let is_dealer = ours == situation.dealer;
        let must_end = |place| !is_dealer || place == 0 && rules.last_dealer_stops;
        let need = |place: usize, by: Who| {
            let reaches = |&base: &BasePoints| {
                let after = board.after_win(board.seat_of(by), base);
                after.place <= place && (after.ends_game || !must_end(place))
            };
            let least = values(by == Who::Own, rules.kiriage_mangan).filter(reaches).min();
            let payment = least.map(|base| base.payment(is_dealer, by == Who::Own, rules.players));
            Self { place: place as u8 + 1, by, payment }
        };
        let ways = || [Who::Own].into_iter().chain(rules.players.opponents());
        let ends_game =
            |by: Who| board.after_win(board.seat_of(by), BasePoints::of(1, 30)).ends_game;
        let is_short = must_end(0) && !ways().all(ends_game);
        let better = (0..situation.places()[ours].max(is_short.into())).rev();
        better.flat_map(|place| ways().map(move |by| need(place, by))).collect()
    }
}

/// Every value that a win can have.
fn values(self_draw: bool, kiriage: bool) -> impl Iterator<Item = BasePoints> {
    let exists = move |&(han, fu): &(u8, u8)| match fu {
        // Pinfu and seven pairs bring han of their own, and a closed self-draw one more.
        20 => self_draw && han >= 2,
        25 => han >= 2 + u8::from(self_draw),
        110 => han > u8::from(self_draw),
        _ => true,
    };
    let fu = || (20..=110).step_by(10).chain([25]);
    let all = (1..=13).flat_map(move |han| fu().map(move |fu| (han, fu))).filter(exists);
    let rounds_up = move |base: &BasePoints| kiriage && *base == BasePoints::of(4, 30);
    all.map(|(han, fu)| BasePoints::of(han, fu)).filter(move |base| !rounds_up(base))
}

impl Serialize for Need {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Keys {
            place: u8,
            by: String,
            points: Option<Points>,
            payment: Option<String>,
        }
        let by = if self.by == Who::Own { "tsumo".into() } else { self.by.to_string() };
        let (points, payment) = self.payment.map(|it| (it.total(), it.to_string())).unzip();
        Keys { place: self.place, by, points, payment }.serialize(serializer)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Setup;
    use crate::tiles::Wind;
    use crate::tiles::literal::hand;

    /// South 4, for the next place up: by tsumo, and off left, across and right.
    fn needs(seat_wind: Wind, scores: [i32; 4], honba: u8, sticks: u8) -> Vec<Option<i32>> {
        let setup = Setup {
            round_wind: Wind::South,
            kyoku: 4,
            scores: Some(scores.map(Points)),
            ..Setup::new(hand("123m456p789s1122z"))
        };
        let board = Board::from_setup(&Setup { seat_wind, honba, sticks, ..setup }).unwrap();
        Need::all(&board).iter().take(4).map(|it| Some(it.payment?.total().0)).collect()
    }

    #[test]
    fn a_tie_goes_to_the_seat_that_dealt_first() {
        // South dealt first, and North third. West is 3,900 ahead of each in turn.
        let south = needs(Wind::South, [10_000, 33_000, 36_900, 20_100], 0, 0);
        assert_eq!(south, [3100, 3900, 3900, 2000].map(Some));
        let north = needs(Wind::North, [10_000, 20_100, 36_900, 33_000], 0, 0);
        assert_eq!(north, [3200, 2000, 4500, 4500].map(Some));
    }

    #[test]
    fn a_win_that_leads_to_the_west_round_is_not_enough() {
        // Off the leader, 3,900 would take first, but it takes 5,500 to reach 30,000.
        let second = needs(Wind::South, [22_000, 24_500, 31_000, 22_500], 0, 0);
        assert_eq!(second, [5900, 7100, 7100, 5800].map(Some));
        let leader = needs(Wind::South, [24_000, 28_000, 24_000, 24_000], 0, 0);
        assert_eq!(leader, [2000; 4].map(Some));
    }

    #[test]
    fn among_three_the_target_is_40000_and_a_self_draw_loses_a_share() {
        let needs = |scores: &str| {
            let typed = format!(
                "123456p789s1122z rules=tenhou-sanma round=S kyoku=3 wind=S scores={scores}"
            );
            let board =
                Board::from_setup(&crate::analysis::Question::typed(&typed).setup().unwrap());
            Vec::from_iter(
                Need::all(&board.unwrap()).iter().map(|it| (it.by, it.payment.unwrap().total().0)),
            )
        };
        // A mangan self-draw gains 6,000 and takes 4,000 from the dealer; 2,000/3,900 falls short.
        let (own, left, right) = (Who::Own, Who::Left, Who::Right);
        assert_eq!(needs("48000,38000,19000"), [(own, 6000), (left, 5200), (right, 12_000)]);
        assert_eq!(needs("34500,36000,34500"), [(own, 4400), (left, 4500), (right, 4500)]);
    }

    #[test]
    fn counters_and_sticks_count() {
        let south = needs(Wind::South, [9000, 33_000, 36_900, 20_100], 2, 1);
        assert_eq!(south, [2000, 2300, 2300, 1000].map(Some));
    }

    #[test]
    fn a_gap_can_be_too_wide_and_a_leader_needs_nothing() {
        let far = needs(Wind::South, [3000, 15_000, 77_000, 5000], 0, 0);
        assert_eq!(far, [None, None, None, Some(32_000)]);
        assert_eq!(needs(Wind::West, [3000, 15_000, 77_000, 5000], 0, 0), []);
    }
}
