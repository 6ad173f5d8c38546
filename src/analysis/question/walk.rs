//! Changing a question as the app does: a move at a time, or a tile at a time.

use super::read::{GAP, named, offered};
use super::write::marked;
use super::{Asked, Question, Texts};
use crate::game::{Board, Discard, Setup, SetupError};
use crate::tiles::{Kind, Players, Points, Tile, Who};

impl Question {
    /// Known even while the rest is half typed.
    pub(crate) fn players(&self) -> Players {
        self.rules().map(|rules| rules.players).unwrap_or_default()
    }

    /// The same table a turn later, with `tile` discarded and the next draw yet to come.
    pub(crate) fn after_discard(&self, tile: Tile, riichi: bool) -> Asked<Self> {
        let setup = self.setup()?;
        let hand = setup.hand.try_without(tile).ok().ok_or(SetupError::DrawnNotHeld(tile))?;
        let (board, unwritten) = Board::posed(&setup)?;
        let mut next = Self { hand: hand.to_string(), simulate: None, seed: None, ..self.clone() };

        // Rivers are read turn by turn, so gaps put this discard after all that is on the table.
        let past = self.turn.map_or(0, |turn| usize::from(turn) - 1);
        let gaps = unwritten.max(past.saturating_sub(setup.turns_of(Who::Own).len()));
        let discard = marked(&Discard { riichi, ..tile.into() });
        let turns = GAP.to_string().repeat(gaps) + &discard;
        let is_own = |text: &&mut String| named(text).is_some_and(|it| it.0 == Who::Own);
        match next.river.0.iter_mut().find(is_own) {
            Some(river) => *river += &turns,
            None => next.river.0.push(format!("{}={turns}", Who::Own)),
        }
        if riichi {
            next.pay_stick(&board, setup.scores.is_some());
        }
        match self.wall {
            Some(wall) => next.wall = Some(wall.saturating_sub(setup.players().count() as u8)),
            None => {
                (next.turn, next.draws) =
                    (Some(Setup::MAX_DRAWS - setup.draws.saturating_sub(1)), None);
            }
        }
        Ok(next)
    }

    /// The same turn with a north set aside, and its replacement yet to come.
    pub(crate) fn after_north(&self) -> Asked<Self> {
        let (setup, north) = (self.setup()?, Tile::from(Kind::NORTH));
        let hand = setup.hand.try_without(north).ok().ok_or(SetupError::DrawnNotHeld(north))?;
        let mut next = Self { hand: hand.to_string(), simulate: None, seed: None, ..self.clone() };
        next.north.0.retain(|text| named(text).is_some_and(|it| it.0 != Who::Own));
        next.north.0.push((setup.norths_of(Who::Own) + 1).to_string());
        next.wall = self.wall.map(|wall| wall.saturating_sub(1));
        Ok(next)
    }

    /// Sticks and scores that are given must count ours. A board works out those that are not.
    fn pay_stick(&mut self, board: &Board, has_scores: bool) {
        let (mut situation, players) = (*board.situation(), board.players());
        situation.scores[board.seat()] -= Points::STICK;
        if has_scores || self.sticks > Some(0) {
            self.sticks = Some(situation.sticks.saturating_add(1));
        }
        if has_scores {
            let seats = (0..players.count()).map(|turns| players.after(situation.dealer, turns));
            let scores = Vec::from_iter(seats.map(|seat| situation.scores[seat].to_string()));
            self.scores = Texts(vec![scores.join(",")]);
        }
    }

    /// The tiles in the text of an option, each with the text that writes it and its marks. A gap
    /// has no tile.
    pub(crate) fn tiles_in(text: &str) -> Option<Vec<(Option<Tile>, String)>> {
        let mut written = Vec::new();
        for part in text.split(GAP) {
            let tiles = offered(part).ok()?.into_iter();
            written.extend(tiles.map(|(tile, marks)| (Some(tile), tile.compact() + &marks)));
            written.push((None, GAP.into()));
        }
        written.pop();
        Some(written)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::tiles::literal::{kind, tile};

    /// After each discard, where `*` declares riichi, and the draw that follows it.
    fn walked(question: &str, turns: &[(&str, &str)]) -> Board {
        let mut question = Question::typed(question);
        for (discard, draw) in turns {
            let thrown = tile(discard.trim_end_matches('*'));
            question = question.after_discard(thrown, discard.ends_with('*')).unwrap();
            question.hand += draw;
        }
        Board::from_setup(&question.setup().unwrap()).unwrap()
    }

    #[test]
    fn a_discard_that_passed_a_riichi_stays_safe_and_ends_its_ippatsu() {
        for time in ["", "turn=9", "wall=40", "wind=N", "river=self=9p"] {
            let question = format!("23467m3478p2255s7z river=across=9m1z4p2s6z7m* {time}");
            let board = walked(&question, &[("5s", "1m")]);
            let threat = board.player(board.seat_of(Who::Across));
            assert!(threat.safe_tiles().contains(kind("5s")) && !threat.has_ippatsu(), "{time}");
        }
    }

    #[test]
    fn a_discard_is_not_safe_from_a_riichi_that_is_added_after_it() {
        let question = Question::typed("23467m3478p2255s7z river=across=9m1z4p");
        let mut question = question.after_discard(tile("5s"), false).unwrap();
        question.river.0[0] += "6z*";
        let board = Board::from_setup(&question.setup().unwrap()).unwrap();
        assert!(!board.player(board.seat_of(Who::Across)).safe_tiles().contains(kind("5s")));
    }

    #[test]
    fn our_riichi_costs_one_stick_and_has_its_ippatsu() {
        for (table, sticks) in [
            ("turn=7", 1),
            ("turn=7 sticks=2", 3),
            ("river=left=9m1z4p*", 2),
            ("river=left=9m1z4p* scores=25000,25000,25000,24000 sticks=1", 2),
        ] {
            let board = walked(&format!("234567m34p2349s11z {table}"), &[("9s*", "7z")]);
            let situation = board.situation();
            assert!(board.me().in_riichi() && board.me().has_ippatsu(), "{table}");
            assert_eq!((situation.scores[board.seat()].0, situation.sticks), (24_000, sticks));
        }
    }

    #[test]
    fn a_north_joins_ours_and_takes_a_tile_from_the_wall() {
        let typed = "23456p2345678s44z rules=tenhou-sanma north=self=1 north=left=1 wall=30";
        let next = Question::typed(typed).after_north().unwrap();
        let after = "23456p2345678s4z rules=tenhou-sanma north=left=1 north=2 wall=29";
        assert_eq!(next, Question::typed(after));
    }

    #[test]
    fn a_meld_knows_the_river_that_fed_it() {
        let board = walked("234567m34p9s11z meld=555s river=across=9m5sc river=self=??1m", &[]);
        assert_eq!(board.me().melds()[0].from(), Some(board.seat_of(Who::Across)));
    }
}
