//! The luck of each draw, for taking out of a hand's result.
//!
//! The dealer knows which tiles are left, and so the chance of anything that a draw can bring. What
//! a draw brought, less that chance, has a mean of zero whatever anyone plays. Any multiple of it can
//! be taken from a result: no move is favoured, and much of the noise goes.

use crate::game::{Board, Event, Table, Win};
use crate::scoring::BasePoints;
use crate::tiles::{ByKind, BySeat, Kind, KindSet, Players, Seat};

/// What a draw may bring one seat, short of a self-draw. What each is worth has to be fitted.
#[derive(Clone, Copy)]
enum Luck {
    WeAdvance,
    WeDrawDora,
    WeDrawNeighbour,
    TheyGetReady,
    TheyAdvance,
    TheyDrawOurWait,
    RiichiDrawsOurWait,
    TheyDrawAnothersWait,
}

pub(crate) const LUCKS: usize = Luck::TheyDrawAnothersWait as usize + 1;

/// What one draw brought, less the chance of that.
pub(crate) struct Draw {
    pub(crate) seat: Seat,
    pub(crate) luck: BySeat<[f32; LUCKS]>,
    /// For each tile that would have won, with its size. What these are worth needs no fitting.
    pub(crate) self_draws: Vec<(f32, BasePoints)>,
    #[cfg(feature = "train")]
    pub(crate) drawn: Kind,
    /// The tiles that it came from.
    #[cfg(feature = "train")]
    pub(crate) wall: ByKind<u8>,
}

pub(crate) struct Oracle {
    /// The tiles that nobody has seen. The next draw is any of them alike.
    pub(crate) wall: ByKind<u8>,
    /// The kinds that each seat would win on by ron.
    pub(crate) rons: BySeat<KindSet>,
}

fn rons(board: &Board) -> KindSet {
    board.waits().filter(|&kind| board.score_ron(kind.into(), &[]).is_some()).collect()
}

/// Whether the tile that `came` from the `wall` is one of `kinds`, less the chance of that.
pub(crate) fn surprise(wall: &ByKind<u8>, kinds: KindSet, came: Kind) -> f32 {
    let chance = f32::from(wall.total(kinds)) / f32::from(wall.total(KindSet::ALL));
    f32::from(kinds.contains(came)) - chance
}

impl Oracle {
    pub(crate) fn of(table: &Table) -> Self {
        let [first, others @ ..] = &table.boards().0;
        let held = |kind| others.iter().map(|board| board.hand().count(kind)).sum::<u8>();
        let wall = ByKind::from_fn(|kind| first.unseen(kind) - held(kind));
        Self { wall, rons: BySeat::from_fn(|seat| rons(table.board(seat))) }
    }

    /// Takes in an event that `table` has just dealt.
    pub(crate) fn follow(&mut self, event: &Event, table: &Table) -> Option<Draw> {
        match *event {
            Event::StartHand(_) => *self = Self::of(table),
            Event::Indicator(tile) => self.wall[tile.kind()] -= 1,
            Event::Draw { seat, tile: Some(tile) } => {
                let draw = self.draw(table.board(seat), tile.kind());
                self.wall[tile.kind()] -= 1;
                return Some(draw);
            }
            Event::Discard { seat, .. } | Event::AddedKan { seat, .. } | Event::North(seat) => {
                self.rons[seat] = rons(table.board(seat));
            }
            _ => {}
        }
        None
    }

    fn surprise(&self, kinds: KindSet, came: Kind) -> f32 {
        surprise(&self.wall, kinds, came)
    }

    /// Each ron that the `drawer` would give by letting a new tile go, with its surprise, winner and
    /// size. Ask before the draw is [followed](Self::follow).
    pub(super) fn rons_on(
        &self,
        table: &Table,
        drawer: Seat,
        drawn: Kind,
    ) -> impl Iterator<Item = (f32, Seat, BasePoints)> {
        drawer.others().into_iter().flat_map(move |winner| {
            (self.rons[winner] - table.board(drawer).waits()).filter_map(move |kind| {
                let base = table.board(winner).score_ron(kind.into(), &[])?.base_points();
                Some((self.surprise(KindSet::of(kind), drawn), winner, base))
            })
        })
    }

    /// Each size that the first ura indicator could have given a `win`, with its surprise.
    pub(super) fn ura(&self, win: &Win, winner: &Board) -> Vec<(f32, BasePoints)> {
        let (Some(score), Some(tile), Some([first, ..])) =
            (win.score, win.tile, win.ura_indicators.as_deref())
        else {
            return Vec::new();
        };
        let (hand, exposed) = (winner.hand_before_draw(), winner.me().exposed());
        let hits = |indicator| {
            let dora = winner.players().dora(indicator);
            hand.count(dora) + u8::from(tile.kind() == dora) + exposed.shown(dora)
        };
        let others = score.ura_dora().saturating_sub(hits(first.kind()));
        let size = |kind| {
            let base = score.base_points_with_ura(others + hits(kind));
            (self.surprise(KindSet::of(kind), first.kind()), base)
        };
        winner.players().kinds().map(size).collect()
    }

    fn draw(&self, drawer: &Board, drawn: Kind) -> Draw {
        let surprise = |kinds| self.surprise(kinds, drawn);
        let (hand, in_riichi) = (drawer.hand_before_draw(), drawer.me().in_riichi());
        let distance = drawer.distance(hand);
        let advances = if distance.shanten() > 0 { distance.useful() } else { KindSet::EMPTY };
        let north = (drawer.players() == Players::Three).then_some(Kind::NORTH);
        let dora: KindSet = drawer.dora().chain(north).collect();
        let luck = BySeat::from_fn(|seat| {
            let mut lucks = [0.0; LUCKS];
            let mut note = |luck: Luck, kinds| lucks[luck as usize] = surprise(kinds);
            if seat == drawer.seat() {
                note(Luck::WeAdvance, advances);
                note(Luck::WeDrawDora, dora - drawer.waits());
                note(Luck::WeDrawNeighbour, hand.kinds().widened() - distance.useful());
            } else {
                let thirds = seat.others().into_iter().filter(|&third| third != drawer.seat());
                let others = thirds.fold(KindSet::EMPTY, |kinds, third| kinds | self.rons[third]);
                let theirs =
                    if distance.shanten() == 1 { Luck::TheyGetReady } else { Luck::TheyAdvance };
                note(theirs, advances);
                let ours = if in_riichi { Luck::RiichiDrawsOurWait } else { Luck::TheyDrawOurWait };
                note(ours, self.rons[seat] - drawer.waits());
                note(Luck::TheyDrawAnothersWait, others - drawer.waits());
            }
            lucks
        });
        let self_draw = |kind: Kind| {
            Some((
                surprise(KindSet::of(kind)),
                drawer.score_on(kind.into(), true, &[])?.base_points(),
            ))
        };
        let live = drawer.waits().filter(|&kind| self.wall[kind] > 0);
        let self_draws = live.filter_map(self_draw).collect();
        Draw {
            seat: drawer.seat(),
            luck,
            self_draws,
            #[cfg(feature = "train")]
            drawn,
            #[cfg(feature = "train")]
            wall: self.wall,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Rules;
    use crate::policy::{PlayerSpec, play_out};

    #[test]
    fn the_ura_indicator_that_came_gives_the_size_that_was_paid_with_norths_aside_too() {
        let (greedy, mut norths_hit) = ("greedy".parse::<PlayerSpec>().unwrap(), 0);
        for seed in 0..60 {
            let mut table = Table::new(Rules::TENHOU_SANMA, seed);
            let mut oracle = Oracle::of(&table);
            let watch = |event: &Event, table: &Table| {
                oracle.follow(event, table);
                let Event::Win(win) = event else { return };
                let winner = table.board(win.seat);
                let sizes = oracle.ura(win, winner);
                let Some(&(_, came)) = sizes.iter().find(|(surprise, _)| *surprise > 0.0) else {
                    return;
                };
                assert_eq!(came, win.score.unwrap().base_points(), "{win:?}");
                let dora = Players::Three.dora(win.ura_indicators.as_ref().unwrap()[0].kind());
                norths_hit += u32::from(dora == Kind::NORTH && winner.me().exposed().norths > 0);
            };
            play_out(&mut table, &mut BySeat::from_fn(|_| greedy.build()), watch).unwrap();
        }
        assert!(norths_hit > 0);
    }
}
