//! A table rebuilt from the log's events, and what can be counted on it. Scores come from the public
//! scorer, and counts over two draws from `useful_tiles`, which have checks of their own.

use super::naive::{Counts, Tiles, changed};
use crate::analysis::{Candidate, Verdict};
use crate::game::{Action, Board, Event};
use crate::shanten::{shanten_among, useful_tiles_among};
use crate::tiles::{BySeat, Hand, Kind, KindSet, Meld, MeldKind, Seat, Tile, Who};

pub(super) struct Table<'a> {
    pub(super) board: &'a Board,
    pub(super) tiles: Tiles,
    /// Those on the other moments of this hand.
    pub(super) verdicts: Vec<&'a Verdict>,
    pub(super) norths: u8,
    /// Whose riichi has had neither a discard of theirs, nor a meld or a north, after it.
    pub(super) ippatsu: BySeat<bool>,
    pub(super) unseen: Counts,
    /// Each seat's own discards, with what has passed its riichi; and what has passed since it
    /// last threw from its hand.
    pub(super) genbutsu: BySeat<Vec<usize>>,
    pub(super) passed: BySeat<Vec<usize>>,
    pub(super) riichi: BySeat<bool>,
    /// Whether our first discard came, or comes, before any meld or north.
    pub(super) is_uncalled: bool,
}

/// What a move leaves.
pub(super) struct After {
    pub(super) hand: Hand,
    pub(super) counts: Counts,
    pub(super) melds: Vec<Meld>,
    pub(super) norths: u8,
}

pub(super) fn index(tile: Tile) -> usize {
    tile.kind().index()
}

pub(super) fn tile(index: usize) -> Tile {
    Kind::from_index(index).into()
}

pub(super) fn indices(kinds: KindSet) -> Vec<usize> {
    kinds.map(Kind::index).collect()
}

pub(super) const NORTH: usize = 30;

/// The tile that a move discards or sets aside.
pub(super) fn let_go(view: &Candidate) -> Option<Tile> {
    if view.action == Action::North { Some(tile(NORTH)) } else { view.discard }
}

impl<'a> Table<'a> {
    pub(super) fn of(events: &[Event], board: &'a Board, verdicts: Vec<&'a Verdict>) -> Self {
        let (tiles, mut norths, mut ippatsu) =
            (Tiles(board.players()), 0, BySeat::<bool>::default());
        let start = events.iter().rposition(|it| matches!(it, Event::StartHand(_))).unwrap();
        let (ours, mut seen, mut pending) = (board.seat(), Vec::new(), None);
        let (mut genbutsu, mut passed, mut riichi) =
            <(BySeat<Vec<_>>, BySeat<Vec<_>>, BySeat<bool>)>::default();
        for event in &events[start..] {
            if let Some((kind, spared)) = pending.take_if(|_| !matches!(event, Event::Indicator(_)))
            {
                for seat in Seat::ALL.into_iter().filter(|&it| Some(it) != spared) {
                    passed[seat].push(kind);
                    genbutsu[seat].extend(riichi[seat].then_some(kind));
                }
            }
            match *event {
                Event::RiichiAccepted(seat) => ippatsu[seat] = true,
                Event::Discard { seat, .. } => ippatsu[seat] = false,
                Event::Meld { .. } | Event::AddedKan { .. } | Event::North(_) => {
                    ippatsu = BySeat::default();
                }
                _ => {}
            }
            match *event {
                Event::StartHand(ref deal) => {
                    seen.extend(deal.hands[ours].unwrap().tiles().chain([deal.indicator]));
                }
                Event::Draw { seat, tile } if seat == ours => seen.extend(tile),
                Event::Indicator(tile) => seen.push(tile),
                Event::North(seat) => {
                    seen.extend((seat != ours).then_some(tile(NORTH)));
                    norths += u8::from(seat == ours);
                    // It makes no furiten for whoever sets it aside.
                    pending = Some((NORTH, Some(seat)));
                }
                Event::Riichi(seat) => riichi[seat] = true,
                Event::Meld { seat, meld } if seat != ours => seen.extend(meld.consumed()),
                Event::AddedKan { seat, tile, .. } => {
                    seen.extend((seat != ours).then_some(tile));
                    pending = Some((index(tile), None));
                }
                Event::Discard { seat, tile, tsumogiri } => {
                    seen.extend((seat != ours).then_some(tile));
                    genbutsu[seat].push(index(tile));
                    passed[seat].retain(|_| tsumogiri);
                    pending = Some((index(tile), None));
                }
                _ => {}
            }
        }
        let all = std::array::from_fn(|kind| if tiles.has(kind) { 4 } else { 0 });
        let unseen = seen.into_iter().fold(all, |unseen, tile| changed(unseen, index(tile), -1));
        let mut opening = events[start..]
            .iter()
            .take_while(|it| !matches!(it, Event::Discard { seat, .. } if *seat == ours));
        let is_uncalled = !opening.any(|it| matches!(it, Event::Meld { .. } | Event::North(_)));
        Self {
            board,
            tiles,
            verdicts,
            norths,
            ippatsu,
            unseen,
            genbutsu,
            passed,
            riichi,
            is_uncalled,
        }
    }

    pub(super) fn seats(&self) -> &'static [Seat] {
        &Seat::ALL[..self.tiles.0.count()]
    }

    pub(super) fn seat_of(&self, who: Who) -> Seat {
        let (seats, ours) = (self.seats(), self.board.seat().index());
        let turns = match who {
            Who::Own => 0,
            Who::Right => 1,
            Who::Across => {
                assert_eq!(seats.len(), 4, "nobody is across");
                2
            }
            Who::Left => seats.len() - 1,
        };
        seats[(ours + turns) % seats.len()]
    }

    pub(super) fn after(&self, view: &Candidate) -> After {
        let (mut tiles, mut melds) =
            (Vec::from_iter(self.board.hand().tiles()), self.board.me().melds().to_vec());
        let mut gone = Vec::from_iter(let_go(view));
        if let Action::Meld(meld) = view.action {
            if meld.kind() == MeldKind::AddedKan {
                gone.extend(tiles.iter().filter(|it| it.kind() == meld.lowest()));
                melds.retain(|pon| pon.kind() != MeldKind::Pon || pon.lowest() != meld.lowest());
            } else {
                gone.extend(meld.consumed());
            }
            melds.push(meld);
        }
        for tile in gone {
            tiles.remove(tiles.iter().position(|&it| it == tile).unwrap());
        }
        let counts = tiles.iter().fold([0; 34], |counts, &tile| changed(counts, index(tile), 1));
        let norths = self.norths + u8::from(view.action == Action::North);
        After { hand: Hand::from_tiles(tiles).unwrap(), counts, melds, norths }
    }

    pub(super) fn live(&self, kinds: &[usize]) -> u8 {
        kinds.iter().map(|&kind| self.unseen[kind]).sum()
    }

    pub(super) fn dora(&self) -> Vec<usize> {
        let next = |it| match it {
            0 if !self.tiles.has(1) => 8,
            8 | 17 | 26 => it - 8,
            30 => 27,
            33 => 31,
            _ => it + 1,
        };
        self.board.indicators().iter().map(|&it| next(index(it))).collect()
    }

    pub(super) fn dora_in(&self, After { hand, melds, norths, .. }: &After) -> u8 {
        let all = hand.tiles().chain(melds.iter().flat_map(|it| it.tiles().to_vec()));
        let aside = std::iter::repeat_n(tile(NORTH), usize::from(*norths));
        let shown: u8 = all
            .chain(aside)
            .map(|tile| {
                u8::from(tile.is_red())
                    + self.dora().iter().filter(|&&it| it == index(tile)).count() as u8
            })
            .sum();
        shown + norths
    }

    pub(super) fn winds(&self) -> [usize; 2] {
        let situation = self.board.situation();
        [situation.wind_of(self.board.seat()), situation.round.wind()]
            .map(|wind| 27 + wind as usize)
    }

    /// The unseen tiles, other than those `left_out`, after which some discard leaves a hand that
    /// `is_wanted`, by its shanten and its useful tiles.
    pub(super) fn draws_to(
        &self,
        hand: Hand,
        left_out: &[usize],
        is_wanted: impl Fn(i8, u8) -> bool,
    ) -> u8 {
        let leads = |&draw: &usize| {
            let drawn = hand.try_with(tile(draw)).unwrap();
            drawn.tiles().map(|thrown| drawn.try_without(thrown).unwrap()).any(|left| {
                let useful = indices(useful_tiles_among(left, self.tiles.0));
                is_wanted(
                    shanten_among(left, self.tiles.0),
                    self.live(&useful) - u8::from(useful.contains(&draw)),
                )
            })
        };
        self.live(&Vec::from_iter(
            (0..34).filter(|it| self.unseen[*it] > 0 && !left_out.contains(it)).filter(leads),
        ))
    }

    pub(super) fn upgrades(&self, hand: Hand) -> u8 {
        let (now, useful) =
            (shanten_among(hand, self.tiles.0), indices(useful_tiles_among(hand, self.tiles.0)));
        self.draws_to(hand, &useful, |shanten, live| shanten == now && live > self.live(&useful))
    }
}
