//! How a hand ended, and how a game did.

use std::io::{self, Write};

use console::{Style, style};

use super::{Cell, Table};
use crate::game::{Board, Event, Win};
use crate::locale::{Language, say};
use crate::scoring::Score;
use crate::tiles::{BySeat, Players, Points, Seat};

/// The players of one game, for writing its results.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Results<'a> {
    pub(crate) names: &'a BySeat<String>,
    /// The seat to pick out.
    pub(crate) ours: Option<Seat>,
    pub(crate) language: Language,
}

impl Results<'_> {
    /// Writes a win or a drawn hand, and nothing for any other event. `board` is any seat's, just
    /// before the event.
    pub(crate) fn write_hand(
        &self,
        out: &mut impl Write,
        event: &Event,
        board: &Board,
    ) -> io::Result<()> {
        let (lines, deltas) = match event {
            Event::Win(win) => (self.win(win, board), win.deltas),
            Event::DrawnHand(drawn) => {
                (vec![self.language.drawn_hand(drawn, |seat| self.name(seat))], drawn.deltas)
            }
            _ => return Ok(()),
        };
        let title = style(self.language.hand_title(board.situation())).bold();
        writeln!(out, "{title}: {}", lines.join("\n  "))?;
        let changes: Vec<_> = (deltas.iter().flat_map(BySeat::iter))
            .filter(|&(_, &delta)| delta != Points::ZERO)
            .map(|(seat, &delta)| format!("{} {}", self.name(seat), change(delta)))
            .collect();
        if changes.is_empty() { Ok(()) } else { writeln!(out, "  {}", changes.join(", ")) }
    }

    /// Writes the final scores, first place first.
    pub(crate) fn write_standings(
        &self,
        out: &mut impl Write,
        scores: BySeat<Points>,
        players: Players,
    ) -> io::Result<()> {
        let (places, mut seats) = (players.places(scores), Vec::from_iter(players.seats()));
        seats.sort_by_key(|&seat| places[seat]);
        let mut table = Table::new(
            ["place", "player", "seat", "score"]
                .map(|it| say!(self.language, format!("column-{it}"))),
        );
        for seat in seats {
            let name = self.names[seat].as_str();
            let cells: [Cell; 4] = [
                (places[seat] + 1).into(),
                name.into(),
                seat.index().into(),
                scores[seat].0.into(),
            ];
            table.row(cells.map(|cell| cell.styled(self.style_of(seat))));
        }
        table.write(out)
    }

    fn style_of(&self, seat: Seat) -> Style {
        if self.ours == Some(seat) { Style::new().cyan() } else { Style::new() }
    }

    /// A name, with its seat if another player has it too.
    fn name(&self, seat: Seat) -> String {
        self.style_of(seat).apply_to(&self.language.names(self.names)[seat]).to_string()
    }

    fn win(&self, win: &Win, board: &Board) -> Vec<String> {
        let language = self.language;
        let hand = win.hand.map(|hand| language.holding(hand, board.player(win.seat).melds()));
        let value = match (win.score.or_else(|| board.rescore(win)), win.han_and_fu) {
            (Some(score), _) => Some(value(&score, language)),
            (None, announced) => {
                announced.map(|(han, fu)| say!(language, "size-han-fu", han = han, fu = fu))
            }
        };
        [Some(language.win(win, |seat| self.name(seat))), hand, value]
            .into_iter()
            .flatten()
            .collect()
    }
}

fn change(delta: Points) -> impl std::fmt::Display {
    let text = style(format!("{:+}", delta.0));
    if delta > Points::ZERO { text.green() } else { text.red() }
}

/// Such as `riichi, pinfu, dora 1: 3 han 30 fu, 3900`.
fn value(score: &Score, language: Language) -> String {
    let part = |(name, han, meaning): (String, u8, String)| {
        if meaning.is_empty() { format!("{name} {han}") } else { name }
    };
    let parts = language.commas(&Vec::from_iter(language.han_lines(score).into_iter().map(part)));
    format!(
        "{parts}: {}",
        language.commas(&[language.size(score), language.payment(score.payment())])
    )
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::testing::dealt;
    use crate::tiles::literal::{hand, tile};

    fn written(write: impl FnOnce(Results, &mut Vec<u8>) -> io::Result<()>) -> String {
        let names = BySeat(["ann", "bot", "bot", "\x1bc"].map(String::from));
        let mut out = Vec::new();
        write(Results { names: &names, ours: None, language: Language::English }, &mut out)
            .unwrap();
        console::strip_ansi_codes(str::from_utf8(&out).unwrap()).into_owned()
    }

    #[test]
    fn a_win_shows_its_hand_its_yaku_and_who_paid() {
        let mut board = dealt("19m19p19s1234567z", "1m", 1);
        board.they_discard(1, "9s!");
        board.they_discard(2, "7m");
        let win = Event::Win(Box::new(Win {
            seat: Seat::ALL[1],
            from: Seat::ALL[2],
            tile: Some(tile("7m")),
            hand: Some(hand("23456m234567p11s")),
            han_and_fu: Some((5, 30)),
            deltas: Some(BySeat([0, 13_000, -12_000, 0].map(Points))),
            ..Win::default()
        }));
        assert_eq!(
            written(|results, out| results.write_hand(out, &win, &board)),
            "East 1: bot (seat 1) wins by ron on 7m from bot (seat 2)\n  23456m234567p11s\n  \
             double riichi, ippatsu, pinfu, dora 1: 5 han, mangan, 12000\n  \
             bot (seat 1) +13000, bot (seat 2) -12000\n"
        );
    }

    #[test]
    fn standings_are_in_order_of_place_with_names_made_safe() {
        let scores = BySeat([20_000, 20_000, -500, 60_500].map(Points));
        let text = written(|results, out| results.write_standings(out, scores, Players::Four));
        let players: Vec<_> =
            text.lines().filter_map(|row| row.split_whitespace().nth(1)).collect();
        assert_eq!(players, ["player", r"\u{1b}c", "ann", "bot", "bot"]);
    }
}
