//! The discards that a typed position leaves out, so that a play-out starts from a possible table.

use rand::RngExt;
use rand::seq::{IndexedRandom, IteratorRandom};

use crate::game::{Board, Discard, Setup, SetupError};
use crate::shanten::waits;
use crate::stats::Generator;
use crate::tiles::{Hand, Kind, KindSet, Meld, MeldKind, Players, Tile, Who};

/// A turn says how long the wall is only to within a go-around.
const MOST_EXTRA_DISCARDS: usize = 3;
/// A discard is the least use of so many tiles: in the first row of a river, and later on.
const FIRST_ROW: usize = 6;
const EARLY_CHOICE: usize = 3;
const LATE_CHOICE: usize = 2;

/// A position, and how long its rivers must be. Lists of four go by [`Who`], and among three
/// the river across stays empty.
pub(super) struct Rivers {
    /// With the wall that those lengths leave.
    setup: Setup,
    /// As given, and with the discard that each open meld took.
    known: [Vec<Discard>; 4],
    lengths: [usize; 4],
    /// The board with only those discards.
    pub(super) board: Board,
    /// The kinds that would make us furiten, which nobody said that we are.
    wanted: KindSet,
    /// Whether we are furiten as given, or by the tile that a chi took from us.
    pub(super) may_be_furiten: bool,
}

impl Rivers {
    /// `given` is the board of `setup`. The moves to be played out are after the `wanted` kinds.
    pub(super) fn of(setup: &Setup, given: &Board, wanted: KindSet) -> Result<Self, SetupError> {
        let wanted = wanted | given.waits();
        let mut known = Who::ALL.map(|who| setup.river_of(who).to_vec());
        add_called_discards(setup, &mut known, wanted);
        let (lengths, wall) =
            lengths_and_wall(setup, &known, given.draws_left()).ok_or(SetupError::NoDeal)?;
        let setup = Setup { wall: Some(wall), ..setup.clone() };
        let board = Board::from_setup(&with_rivers(&setup, known.clone()))?;
        let may_be_furiten = given.is_furiten() || board.waits().intersects(board.me().discarded());
        let rivers = Self { setup, known, lengths, board, wanted, may_be_furiten };
        rivers.hidden_furiten().map_or(Ok(rivers), |tile| Err(SetupError::SeenIsFuriten(tile)))
    }

    /// A tile that we wait on and have seen, for which only our own river has room.
    fn hidden_furiten(&self) -> Option<Tile> {
        let room = |who: Who| self.lengths[who as usize] - self.known[who as usize].len();
        // An opponent's last discard would leave us furiten for this go-around.
        let theirs = Who::ALL[1..].iter().map(|&who| room(who).saturating_sub(1)).sum();
        let waits = self.board.waits();
        let mut seen = self.setup.seen.iter().copied().filter(|tile| waits.contains(tile.kind()));
        seen.nth(theirs).filter(|_| room(Who::Own) > 0)
    }

    /// Our board once the rivers are full, given the opponents' `hands`. The tiles that were only
    /// said to be seen go in first, and the rest are taken out of `unseen`.
    pub(super) fn filled(
        &self,
        hands: [Hand; 3],
        unseen: &mut Vec<Tile>,
        dice: &mut Generator,
    ) -> Option<Board> {
        let (players, ours) = (self.board.players(), self.board.seat());
        let hands = Who::ALL.map(|who| match who {
            Who::Own => self.board.hand_before_draw(),
            _ => hands[players.rival(self.board.seat_of(who), ours)],
        });
        let waits = hands.map(|hand| if hand.is_empty() { KindSet::EMPTY } else { waits(hand) });
        let gaps = Who::ALL.into_iter().flat_map(|who| {
            let places = self.known[who as usize].len()..self.lengths[who as usize];
            places.map(move |place| Gap {
                who,
                place,
                banned: self.banned(who, place, waits),
                tile: None,
            })
        });
        let mut gaps: Vec<_> = gaps.collect();

        let mut seen = self.setup.seen.clone();
        seen.sort_by_cached_key(|&tile| gaps.iter().filter(|gap| gap.takes(tile)).count());
        for tile in seen {
            gaps.iter_mut().filter(|gap| gap.takes(tile)).choose(dice)?.tile = Some(tile);
        }

        let mut rivers = self.known.clone();
        for Gap { who, place, mut banned, tile } in gaps {
            let river = &mut rivers[who as usize];
            let is_locked = river.iter().any(|discard| discard.riichi);
            // Nobody is given a start on nagashi mangan.
            if place + 1 == self.lengths[who as usize]
                && river.iter().all(|discard| discard.tile.kind().is_orphan())
            {
                banned |= KindSet::ORPHANS;
            }
            // A north is set aside, and hardly ever thrown.
            if players == Players::Three {
                banned.insert(Kind::NORTH);
            }
            let choice = match place {
                _ if is_locked => 1,
                ..FIRST_ROW => EARLY_CHOICE,
                _ => LATE_CHOICE,
            };
            let tile = match tile {
                Some(tile) => tile,
                None => take_spare(unseen, hands[who as usize], banned, choice, dice)?,
            };
            // Later in a hand, more and more discards are the tile just drawn.
            let tsumogiri =
                is_locked || dice.random_range(0..Setup::MAX_DRAWS + 6) < place as u8 + 3;
            river.push(Discard { tsumogiri, ..tile.into() });
        }
        let setup = Setup { seen: Vec::new(), ..with_rivers(&self.setup, rivers) };
        Board::from_setup(&setup).ok()
    }

    /// The kinds that cannot lie at this `place` of a river without making somebody furiten.
    fn banned(&self, who: Who, place: usize, waits: [KindSet; 4]) -> KindSet {
        let mut banned = waits[who as usize];
        if who == Who::Own {
            banned |= self.wanted;
        } else if place + 1 == self.lengths[who as usize] {
            banned |= waits[Who::Own as usize];
        }
        for (river, waits) in self.known.iter().zip(waits) {
            if river.iter().take(place + 2).any(|discard| discard.riichi) {
                banned |= waits;
            }
        }
        banned
    }
}

/// A place in a river, and the tile that it is to hold if that is settled.
struct Gap {
    who: Who,
    place: usize,
    banned: KindSet,
    tile: Option<Tile>,
}

impl Gap {
    fn takes(&self, tile: Tile) -> bool {
        self.tile.is_none() && !self.banned.contains(tile.kind())
    }
}

fn with_rivers(setup: &Setup, rivers: [Vec<Discard>; 4]) -> Setup {
    let rivers = Who::ALL.into_iter().zip(rivers);
    Setup {
        rivers: rivers.filter(|(who, _)| setup.players().around().contains(who)).collect(),
        ..setup.clone()
    }
}

/// Takes out whichever of `choice` random tiles is of least use to `hand`.
fn take_spare(
    unseen: &mut Vec<Tile>,
    hand: Hand,
    banned: KindSet,
    choice: usize,
    dice: &mut Generator,
) -> Option<Tile> {
    let allowed: Vec<_> =
        (0..unseen.len()).filter(|&index| !banned.contains(unseen[index].kind())).collect();
    let near = hand.kinds() | (hand.kinds() - KindSet::HONOURS).widened();
    let usefulness = |kind: Kind| (near.contains(kind), kind.centrality());
    let &index =
        allowed.sample(dice, choice).min_by_key(|&&index| usefulness(unseen[index].kind()))?;
    Some(unseen.swap_remove(index))
}

/// Gives each open meld the discard that it took, where no river marks one.
fn add_called_discards(setup: &Setup, rivers: &mut [Vec<Discard>; 4], wanted: KindSet) {
    let called_in = |who: Who| {
        let called = setup.river_of(who).iter().filter(|discard| discard.called);
        called.map(move |discard| (who, discard.tile))
    };
    let mut marked: Vec<_> = Who::ALL.into_iter().flat_map(called_in).collect();
    let mut melds: Vec<_> = all_melds(setup).filter(|(_, meld)| meld.is_open()).collect();
    // A chi has only one river to come from, so it chooses first.
    melds.sort_by_key(|(_, meld)| meld.kind() != MeldKind::Chi);
    for (caller, meld) in melds {
        let can_give = |who: Who| match meld.kind() {
            MeldKind::Chi => (who as usize + 1) % 4 == caller as usize,
            _ => who != caller,
        };
        let fitting = (0..marked.len())
            .filter(|&index| can_give(marked[index].0) && meld.tiles().contains(&marked[index].1));
        if let Some(index) = fitting.min_by_key(|&index| Some(marked[index].1) != meld.called()) {
            marked.swap_remove(index);
            continue;
        }
        let givers = setup.players().around().iter().copied().filter(|&who| can_give(who));
        let giver = givers.min_by_key(|&who| (who == Who::Own, rivers[who as usize].len()));
        let tile = meld.tiles().iter().min_by_key(|tile| wanted.contains(tile.kind()));
        if let Some((giver, &tile)) = giver.zip(tile) {
            rivers[giver as usize].insert(0, Discard { called: true, ..tile.into() });
        }
    }
}

fn all_melds(setup: &Setup) -> impl Iterator<Item = (Who, Meld)> {
    setup.melds.iter().map(|&meld| (Who::Own, meld)).chain(setup.others_melds.iter().copied())
}

/// How many discards each player has made, the one on offer aside, and the wall that this leaves.
/// `None` if the tiles in view are more than a wall of about `wall` allows.
fn lengths_and_wall(
    setup: &Setup,
    known: &[Vec<Discard>; 4],
    wall: u8,
) -> Option<([usize; 4], u8)> {
    let (players, order) = (setup.players(), |who: Who| setup.wind_of(who));
    let is_seated = |who: Who| players.around().contains(&who);
    let on_turn = setup.offer.map_or(Who::Own, |(who, _)| who);
    let ahead = Who::ALL.map(|who| usize::from(order(who) < order(on_turn)));
    let known = known.each_ref().map(Vec::len);
    let total = |lengths: [usize; 4]| lengths.iter().sum::<usize>();

    // A chi or pon is a discard with no draw, and a closed kan or a north a draw with no discard.
    let calls = all_melds(setup).filter(|(_, meld)| !meld.is_kan()).count();
    let closed_kans = all_melds(setup).filter(|(_, meld)| !meld.is_open()).count();
    let norths: usize = setup.norths.iter().map(|it| usize::from(it.1)).sum();
    // A turn does not count the norths' replacements, which an early wall has yet to lose.
    let drawn = usize::from(players.draws() - wall) + calls;
    let owed = if setup.wall.is_some() {
        0
    } else {
        (1 + closed_kans + norths).saturating_sub(drawn).min(norths)
    };
    let (due, wall) = (
        (drawn + owed).checked_sub(1 + closed_kans + norths)?,
        usize::from(wall).checked_sub(owed)?,
    );
    let in_view = total(known) + setup.seen.len();
    let with_wall = |lengths: [usize; 4]| {
        let most = due + if setup.wall.is_some() { 0 } else { MOST_EXTRA_DISCARDS + norths - owed };
        let wall = (wall + due).checked_sub(total(lengths))?;
        (total(lengths) <= most).then_some((lengths, wall as u8))
    };

    // With no calls, everybody has had the same turns. The wall gives way to that, and two tiles
    // more (one among three) or one less leave our own draws as they are.
    let has_calls = all_melds(setup).any(|(_, meld)| meld.is_open());
    if !has_calls && setup.wall.is_none() {
        let is_first_turn = setup.draws + 1 >= Setup::MAX_DRAWS + u8::from(setup.offer.is_some());
        let is_enough = |lengths: &[usize; 4]| {
            total(*lengths) >= in_view.max(due.saturating_sub(players.count() - 2))
                && lengths.iter().zip(known).all(|(&length, known)| length >= known)
                && (is_first_turn || lengths[Who::Own as usize] > 0)
        };
        let after = |turns| {
            Who::ALL.map(|who| if is_seated(who) { turns + ahead[who as usize] } else { 0 })
        };
        let even = (0..).map(after).find(is_enough);
        if let Some(answer) = even.and_then(with_wall) {
            return Some(answer);
        }
    }

    let is_past_first_turn = known.iter().zip(ahead).any(|(&known, ahead)| known > ahead);
    let mut lengths = Who::ALL.map(|who| match (who as usize, has_calls || !is_seated(who)) {
        (who, true) => known[who],
        (who, false) => known[who].max(if is_past_first_turn { 1 } else { ahead[who] }),
    });
    while total(lengths) < due.max(in_view) {
        let behind = |&who: &Who| (lengths[who as usize] + 1 - ahead[who as usize], order(who));
        lengths[players.around().iter().copied().min_by_key(behind)? as usize] += 1;
    }
    with_wall(lengths)
}
