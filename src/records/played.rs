//! A hand from a format that lists its moves, and leaves the reader to work out when each
//! indicator is turned and each riichi accepted.

use super::Record;
use super::error::{Cause, malformed};
use crate::game::{Deal, DrawReason, Event};
use crate::phrase::phrase;
use crate::tiles::{Kind, Meld, MeldKind, Seat, Tile};

/// Several times what 70 draws and all their calls come to.
const MAX_MOVES: usize = 1000;

pub(super) struct Played {
    pub(super) deal: Deal,
    /// Those of the kans.
    pub(super) indicators: Vec<Tile>,
    pub(super) ura: Vec<Tile>,
    /// The wins or the draw; nothing if the hand was not played out.
    pub(super) results: Vec<Event>,
    /// The line of the moves that are added next, and in the end that of the results.
    pub(super) line: usize,
    first_line: usize,
    moves: Vec<(Event, usize)>,
}

impl Played {
    pub(super) fn new(deal: Deal, line: usize) -> Self {
        let (indicators, ura, results, moves) = Default::default();
        Self { deal, indicators, ura, results, line, first_line: line, moves }
    }

    pub(super) fn push(&mut self, event: Event) -> Result<(), Cause> {
        if self.moves.len() == MAX_MOVES {
            return Err(malformed(phrase!("log-too-many-moves", most = MAX_MOVES)));
        }
        self.moves.push((event, self.line));
        Ok(())
    }

    pub(super) fn moves(&self) -> impl DoubleEndedIterator<Item = &Event> {
        self.moves.iter().map(|(event, _)| event)
    }

    /// Who moved last, and so gives up the tile of a win.
    pub(super) fn last_mover(&self) -> Seat {
        self.moves().rev().find_map(Event::mover).unwrap_or(self.deal.dealer)
    }

    /// Calls the last discard with these tiles from the hand.
    pub(super) fn call(&mut self, seat: Seat, consumed: &[Tile]) -> Result<(), Cause> {
        let (from, tile) = self.last_discard()?;
        let meld = Meld::call(tile, consumed, Some(from)).map_err(malformed)?;
        self.push(Event::Meld { seat, meld })
    }

    /// Calls the last discard with so many copies of it, where the log does not say which.
    pub(super) fn call_with_copies(&mut self, seat: Seat, copies: usize) -> Result<(), Cause> {
        let consumed = self.take(seat, self.last_discard()?.1.kind(), copies)?;
        self.call(seat, &consumed)
    }

    /// A kan of whichever sort `seat` can make with `kind` now.
    pub(super) fn kan(&mut self, seat: Seat, kind: Kind) -> Result<(), Cause> {
        if self.last_discard().is_ok() {
            let consumed = self.take(seat, kind, 3)?;
            return self.call(seat, &consumed);
        }
        let pon = self.moves().find_map(|event| match event {
            Event::Meld { seat: owner, meld } if *owner == seat && meld.kind() == MeldKind::Pon => {
                <[Tile; 3]>::try_from(meld.tiles()).ok().filter(|pon| pon[0].kind() == kind)
            }
            _ => None,
        });
        match (pon, &self.take(seat, kind, if pon.is_some() { 1 } else { 4 })?[..]) {
            (Some(pon), &[tile]) => self.push(Event::AddedKan { seat, tile, pon }),
            (_, &[a, b, c, d]) => {
                let meld = Meld::closed_kan([a, b, c, d]).map_err(malformed)?;
                self.push(Event::Meld { seat, meld })
            }
            _ => unreachable!("as many tiles are taken as were asked for"),
        }
    }

    fn last_discard(&self) -> Result<(Seat, Tile), Cause> {
        match self.moves().next_back() {
            Some(&Event::Discard { seat, tile, .. }) => Ok((seat, tile)),
            _ => Err(malformed(phrase!("log-call-without-discard"))),
        }
    }

    /// So many of the copies of `kind` that `seat` holds, plain ones first.
    fn take(&self, seat: Seat, kind: Kind, copies: usize) -> Result<Vec<Tile>, Cause> {
        let mut held: Vec<Tile> = self.deal.hands[seat].iter().flat_map(|it| it.tiles()).collect();
        for event in self.moves().filter(|event| event.mover() == Some(seat)) {
            let given_up = match event {
                Event::Draw { tile, .. } => {
                    held.extend(tile);
                    continue;
                }
                Event::Discard { tile, .. } | Event::AddedKan { tile, .. } => &[*tile][..],
                Event::Meld { meld, .. } => meld.consumed(),
                Event::North(_) => &[Kind::NORTH.into()][..],
                _ => continue,
            };
            for tile in given_up {
                held.iter().position(|it| it == tile).map(|at| held.swap_remove(at));
            }
        }
        held.retain(|tile| tile.kind() == kind);
        held.sort_unstable_by_key(|tile| tile.is_red());
        let too_few = || malformed(phrase!("log-melds-unheld", seat, kind, copies));
        held.get(..copies).map(<[Tile]>::to_vec).ok_or_else(too_few)
    }

    /// Adds the hand to `record`, from the deal to its end.
    pub(super) fn add_to(self, record: &mut Record) -> Result<(), Cause> {
        let Self { deal, indicators, ura, results, line: last_line, first_line, moves } = self;
        record.push(Event::StartHand(Box::new(deal)), first_line)?;
        let mut indicators = indicators.into_iter().map(Event::Indicator);
        let last_tile_passes = matches!(&results[..],
            [Event::DrawnHand(end)] if end.reason != Some(DrawReason::TripleRon));
        // Open kans whose indicator is still face down.
        let mut owed = 0;
        let (mut in_riichi, mut is_declaring) = (Vec::new(), false);
        let mut moves = moves.into_iter().peekable();
        while let Some((event, line)) = moves.next() {
            let (mut before, mut after, mut accepted) = (0, 0, None);
            match event {
                Event::Riichi(seat) => {
                    in_riichi.push(seat);
                    is_declaring = true;
                }
                Event::Discard { seat, .. } => {
                    before = std::mem::take(&mut owed);
                    let passes = moves.peek().is_some() || last_tile_passes;
                    accepted = (std::mem::take(&mut is_declaring) && passes).then_some(seat);
                }
                Event::Meld { meld, .. } if !meld.is_open() => {
                    after = std::mem::take(&mut owed) + 1;
                }
                Event::Meld { meld, .. } => owed += usize::from(meld.is_kan()),
                Event::AddedKan { .. } => after = std::mem::replace(&mut owed, 1),
                Event::North(_) => after = std::mem::take(&mut owed),
                _ => {}
            }
            indicators.by_ref().take(before).try_for_each(|it| record.push(it, line))?;
            record.push(event, line)?;
            let later = indicators.by_ref().take(after).chain(accepted.map(Event::RiichiAccepted));
            later.into_iter().try_for_each(|it| record.push(it, line))?;
        }
        let end = (!results.is_empty()).then_some(Event::EndHand);
        for mut event in indicators.chain(results).chain(end) {
            if let Event::Win(win) = &mut event {
                let shown = if in_riichi.contains(&win.seat) { &ura[..] } else { &[] };
                win.ura_indicators = Some(shown.to_vec());
            }
            record.push(event, last_line)?;
        }
        Ok(())
    }
}
