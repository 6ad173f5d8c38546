//! A table rebuilt from the log's events, and what can be counted on it. Scores come from the public
//! scorer, and counts over two draws from `useful_tiles`, which have checks of their own.

use super::naive::{Counts, changed};
use crate::analysis::Candidate;
use crate::game::{Action, Board, Event};
use crate::shanten::{shanten, useful_tiles};
use crate::tiles::{BySeat, Hand, Kind, KindSet, Meld, MeldKind, Seat, Tile};

pub(super) struct Table<'a> {
    pub(super) board: &'a Board,
    pub(super) unseen: Counts,
    /// Each seat's own discards, with what has passed its riichi; and what has passed since it
    /// last threw from its hand.
    pub(super) genbutsu: BySeat<Vec<usize>>,
    pub(super) passed: BySeat<Vec<usize>>,
    pub(super) riichi: BySeat<bool>,
    /// Whether our first discard came, or comes, before any meld.
    pub(super) is_uncalled: bool,
}

/// What a move leaves.
pub(super) struct After {
    pub(super) hand: Hand,
    pub(super) counts: Counts,
    pub(super) melds: Vec<Meld>,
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

impl<'a> Table<'a> {
    pub(super) fn of(events: &[Event], board: &'a Board) -> Self {
        let start = events.iter().rposition(|it| matches!(it, Event::StartHand(_))).unwrap();
        let (ours, mut seen, mut pending) = (board.seat(), Vec::new(), None);
        let (mut genbutsu, mut passed, mut riichi) =
            <(BySeat<Vec<_>>, BySeat<Vec<_>>, BySeat<_>)>::default();
        for event in &events[start..] {
            if let Some(kind) = pending.take_if(|_| !matches!(event, Event::Indicator(_))) {
                passed.0.iter_mut().for_each(|passed| passed.push(kind));
                Seat::ALL
                    .into_iter()
                    .filter(|&it| riichi[it])
                    .for_each(|it| genbutsu[it].push(kind));
            }
            match *event {
                Event::StartHand(ref deal) => {
                    seen.extend(deal.hands[ours].unwrap().tiles().chain([deal.indicator]));
                }
                Event::Draw { seat, tile } if seat == ours => seen.extend(tile),
                Event::Indicator(tile) => seen.push(tile),
                Event::Riichi(seat) => riichi[seat] = true,
                Event::Meld { seat, meld } if seat != ours => seen.extend(meld.consumed()),
                Event::AddedKan { seat, tile, .. } => {
                    seen.extend((seat != ours).then_some(tile));
                    pending = Some(index(tile));
                }
                Event::Discard { seat, tile, tsumogiri } => {
                    seen.extend((seat != ours).then_some(tile));
                    genbutsu[seat].push(index(tile));
                    passed[seat].retain(|_| tsumogiri);
                    pending = Some(index(tile));
                }
                _ => {}
            }
        }
        let unseen =
            seen.into_iter().fold([4; 34], |unseen, tile| changed(unseen, index(tile), -1));
        let mut opening = events[start..]
            .iter()
            .take_while(|it| !matches!(it, Event::Discard { seat, .. } if *seat == ours));
        let is_uncalled = !opening.any(|it| matches!(it, Event::Meld { .. }));
        Self { board, unseen, genbutsu, passed, riichi, is_uncalled }
    }

    pub(super) fn after(&self, view: &Candidate) -> After {
        let (mut tiles, mut melds) =
            (Vec::from_iter(self.board.hand().tiles()), self.board.me().melds().to_vec());
        let mut gone = Vec::from_iter(view.discard);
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
        After { hand: Hand::from_tiles(tiles).unwrap(), counts, melds }
    }

    pub(super) fn live(&self, kinds: &[usize]) -> u8 {
        kinds.iter().map(|&kind| self.unseen[kind]).sum()
    }

    pub(super) fn dora(&self) -> Vec<usize> {
        let next = |it| match it {
            8 | 17 | 26 => it - 8,
            30 => 27,
            33 => 31,
            _ => it + 1,
        };
        self.board.indicators().iter().map(|&it| next(index(it))).collect()
    }

    pub(super) fn dora_in(&self, After { hand, melds, .. }: &After) -> u8 {
        let all = hand.tiles().chain(melds.iter().flat_map(|it| it.tiles().to_vec()));
        all.map(|tile| {
            u8::from(tile.is_red())
                + self.dora().iter().filter(|&&it| it == index(tile)).count() as u8
        })
        .sum()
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
                let useful = indices(useful_tiles(left));
                is_wanted(shanten(left), self.live(&useful) - u8::from(useful.contains(&draw)))
            })
        };
        self.live(&Vec::from_iter(
            (0..34).filter(|it| self.unseen[*it] > 0 && !left_out.contains(it)).filter(leads),
        ))
    }

    pub(super) fn upgrades(&self, hand: Hand) -> u8 {
        let (now, useful) = (shanten(hand), indices(useful_tiles(hand)));
        self.draws_to(hand, &useful, |shanten, live| shanten == now && live > self.live(&useful))
    }
}
