//! Telling copies of one game from different games, whatever their formats.

#[cfg(feature = "app")]
use std::cmp::Ordering;
use std::collections::BTreeMap;

use arrayvec::ArrayVec;
use twox_hash::XxHash64;

use super::Record;
use crate::game::Event;
use crate::tiles::{BySeat, Kind, Points, Seat, Tile};

/// Room for a seat's deal and its draws in any real hand.
const FIRST_TILES: usize = 40;
#[cfg(feature = "app")]
const OPENING_MOVES: usize = 16;

/// The bytes of [`Fingerprint::play`] that are no discard.
#[derive(Clone, Copy)]
enum Mark {
    Deal = 4 * 34,
    Meld,
    AddedKan,
    Riichi,
    Win,
    DrawnHand,
    End,
    North,
}

/// Enough of a game to know its copies by, in under a kilobyte. It holds only what every format
/// gives alike, and no payments, so that a damaged copy is still a copy.
#[derive(Debug, Clone)]
pub(crate) struct Fingerprint {
    opening: u64,
    /// What everyone at the table saw. That of a cut-off copy is the start of the whole one's.
    play: Box<[u8]>,
    /// Each seat's deal and draws in the first hand, as far as they are shown. They tell short logs
    /// apart, such as an editor's problems.
    first_tiles: BySeat<ArrayVec<Tile, FIRST_TILES>>,
    first_scores: Option<BySeat<Points>>,
    /// The draws, by which a copy can go further without anything being played.
    draws: usize,
}

impl Fingerprint {
    pub(crate) fn is_same_game(&self, other: &Self) -> bool {
        fn agree<T: PartialEq>(a: &[T], b: &[T]) -> bool {
            a.starts_with(b) || b.starts_with(a)
        }
        self.opening == other.opening
            && agree(&self.play, &other.play)
            && self.first_scores.zip(other.first_scores).is_none_or(|(a, b)| a == b)
            && Seat::ALL
                .iter()
                .all(|&seat| agree(&self.first_tiles[seat], &other.first_tiles[seat]))
    }

    fn extent(&self) -> Extent {
        Extent { play: self.play.len(), draws: self.draws }
    }
}

/// How far a copy goes, beside others of the same game.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Extent {
    play: usize,
    draws: usize,
}

/// A value for each different game that has been met.
#[derive(Debug, Default)]
pub(crate) struct Copies<T> {
    /// By opening, each with the fingerprint of its furthest copy.
    games: BTreeMap<u64, Vec<(Fingerprint, T)>>,
    repeats: usize,
}

impl<T: Default> Copies<T> {
    /// The value of the game in `record`, which is the default if the game is new, and how far this
    /// copy goes.
    pub(crate) fn entry(&mut self, record: &Record) -> (&mut T, Extent) {
        let copy = record.fingerprint();
        let extent = copy.extent();
        let games = self.games.entry(copy.opening).or_insert_with(|| Vec::with_capacity(1));
        let known = games.iter().position(|(game, _)| game.is_same_game(&copy));
        self.repeats += usize::from(known.is_some());
        match known {
            Some(at) if games[at].0.extent() < extent => games[at].0 = copy,
            Some(_) => {}
            None => games.push((copy, T::default())),
        }
        let at = known.unwrap_or(games.len() - 1);
        (&mut games[at].1, extent)
    }

    /// How many records were of a game that had been met before.
    pub(crate) fn repeats(&self) -> usize {
        self.repeats
    }

    pub(crate) fn into_values(self) -> impl Iterator<Item = T> {
        self.games.into_values().flatten().map(|(_, value)| value)
    }
}

impl Record {
    /// A key to look for copies by, the same in every release: hex digits for the players' names and
    /// what the first deal shows to all, and then for the first moves. Of two copies' keys, one
    /// starts with the other. Different games seldom share one.
    #[cfg(feature = "app")]
    pub(crate) fn opening(&self) -> String {
        let moves = self.public_play().into_iter().take(OPENING_MOVES);
        let moves = String::from_iter(moves.map(|byte| format!("{byte:02x}")));
        format!("{:016x}{moves}", self.opening_hash())
    }

    pub(super) fn opening_hash(&self) -> u64 {
        let mut bytes = Vec::new();
        for name in &self.names.0 {
            bytes.extend(name.trim().bytes().chain([0xff]));
        }
        if let Some(deal) = self.deals().next() {
            let indicator = deal.indicator.kind().index() as u8;
            bytes.extend([deal.round.index() as u8, deal.counters, indicator]);
        }
        XxHash64::oneshot(0, &bytes)
    }

    pub(crate) fn fingerprint(&self) -> Fingerprint {
        let is_draw = |event: &&Event| matches!(event, Event::Draw { .. });
        Fingerprint {
            opening: self.opening_hash(),
            play: self.public_play().into(),
            first_tiles: BySeat::from_fn(|seat| self.first_tiles(seat)),
            first_scores: self.deals().next().and_then(|deal| deal.scores),
            draws: self.events.iter().filter(is_draw).count(),
        }
    }

    /// Tiles count by their kinds, since not every format says which fives are red.
    fn public_play(&self) -> Vec<u8> {
        let code = |seat: Seat, kind: Kind| (4 * kind.index() + seat.index()) as u8;
        let (mut play, mut has_result) = (Vec::new(), false);
        for event in &self.events {
            match *event {
                Event::StartHand(ref deal) => {
                    has_result = false;
                    play.extend([Mark::Deal as u8, code(deal.dealer, deal.indicator.kind())]);
                }
                Event::Discard { seat, tile, .. } => play.push(code(seat, tile.kind())),
                Event::Meld { seat, meld } => {
                    play.extend([Mark::Meld as u8, meld.kind() as u8, code(seat, meld.lowest())]);
                }
                Event::AddedKan { seat, tile, .. } => {
                    play.extend([Mark::AddedKan as u8, code(seat, tile.kind())]);
                }
                Event::North(_) => play.push(Mark::North as u8),
                Event::Riichi(_) => play.push(Mark::Riichi as u8),
                // Formats list the winners of a double ron in different orders.
                Event::Win(_) | Event::DrawnHand(_) if !has_result => {
                    has_result = true;
                    let is_win = matches!(event, Event::Win(_));
                    play.push(if is_win { Mark::Win } else { Mark::DrawnHand } as u8);
                }
                Event::EndGame(_) => play.push(Mark::End as u8),
                _ => {}
            }
        }
        play
    }

    fn first_tiles(&self, seat: Seat) -> ArrayVec<Tile, FIRST_TILES> {
        let Some(deal) = self.deals().next() else { return ArrayVec::new() };
        let Some(hand) = deal.hands[seat] else { return ArrayVec::new() };
        let is_deal = |event: &&Event| matches!(event, Event::StartHand(_));
        let later = self.events.iter().skip_while(|event| !is_deal(event)).skip(1);
        let draws = later.take_while(|event| !is_deal(event)).filter_map(|event| match *event {
            Event::Draw { seat: drawer, tile } if drawer == seat => Some(tile),
            _ => None,
        });
        let mut tiles: ArrayVec<_, FIRST_TILES> =
            hand.tiles().chain(draws.map_while(|tile| tile)).take(FIRST_TILES).collect();
        if seat == deal.dealer {
            // Mahjong Soul deals the dealer 14 tiles, and converters differ on which was drawn.
            match tiles.get_mut(..=hand.tiles().count()) {
                Some(dealt) => dealt.sort_unstable(),
                None => tiles.clear(),
            }
        }
        tiles
    }

    /// `Greater` if this is the better copy of the game in `other`: it goes further, or shows more
    /// hands, or has fewer faults, or knows more of the room, the date and the rules.
    ///
    /// `None` if neither can stand in for the other: they are different games, or each has play
    /// that the other lacks, as two seats' views of one game do.
    #[cfg(feature = "app")]
    pub(crate) fn compare_copy(&self, other: &Self) -> Option<Ordering> {
        let (ours, theirs) = (self.fingerprint(), other.fingerprint());
        if !ours.is_same_game(&theirs) {
            return None;
        }
        let views = Seat::ALL.map(|seat| self.shows(seat).cmp(&other.shows(seat)));
        let mut leads = views.into_iter().chain([ours.extent().cmp(&theirs.extent())]);
        match leads.by_ref().find(|lead| lead.is_ne()) {
            Some(lead) if leads.any(|later| later == lead.reverse()) => None,
            Some(lead) => Some(lead),
            None => {
                let faults = |record: &Self| record.clone().check().faults().count();
                Some(faults(other).cmp(&faults(self)).then(self.known().cmp(&other.known())))
            }
        }
    }

    /// Which facts it has, those that matter most to a review first.
    #[cfg(feature = "app")]
    fn known(&self) -> [bool; 5] {
        [
            self.ranks.is_some(),
            self.room.is_some(),
            self.states_rules,
            self.date.is_some(),
            self.placement_points.is_some(),
        ]
    }
}
