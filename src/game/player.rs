//! What everyone can see of one player.

use arrayvec::ArrayVec;

use crate::scoring::Exposed;
use crate::tiles::{Kind, KindSet, Meld, MeldKind, Melds, Seat, Tile};

/// More discards than one player can make: one for each draw of the hand, and for each call.
pub(super) const RIVER_CAPACITY: usize = 74;

/// A tile in a river.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct Discard {
    /// The tile.
    pub tile: Tile,
    /// Whether it was the tile just drawn.
    pub tsumogiri: bool,
    /// Whether riichi was declared with it.
    pub riichi: bool,
    /// Whether another player called it.
    pub called: bool,
}

/// A tile thrown from the hand, and left where it lies.
impl From<Tile> for Discard {
    fn from(tile: Tile) -> Self {
        Self { tile, tsumogiri: false, riichi: false, called: false }
    }
}

/// How far a riichi has got.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Riichi {
    #[default]
    No,
    /// Announced, with the discard still to come.
    Announced,
    /// The discard is made, and the stick is not yet paid.
    Discarded,
    Accepted,
}

/// What a discard was to those who were in riichi as it was made.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Answer {
    Genbutsu,
    /// Suji, or an honour.
    Likely,
    Push,
}

impl Answer {
    /// How many of a player's are remembered.
    pub(crate) const KEPT: usize = 4;

    pub(super) fn to(threat: &Player, kind: Kind) -> Self {
        let safe = threat.safe_tiles();
        let mut far = [-3, 3].into_iter().filter_map(|step| kind.offset(step));
        match safe.contains(kind) {
            true => Self::Genbutsu,
            false if far.all(|far| safe.contains(far)) => Self::Likely,
            false => Self::Push,
        }
    }
}

/// One player's river, melds and riichi.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Player {
    pub(super) river: ArrayVec<Discard, RIVER_CAPACITY>,
    pub(super) melds: Melds,
    pub(super) norths: u8,
    pub(super) riichi: Riichi,
    pub(super) double_riichi: bool,
    pub(super) ippatsu: bool,
    /// The kinds in the river.
    pub(super) discarded: KindSet,
    /// The kinds that others have let go since this player's hand last changed.
    pub(super) passed: KindSet,
    /// The length of the river at the latest call.
    pub(super) last_call: Option<u8>,
    /// Those of the latest discards that were freely chosen, the last first.
    answers: [Option<Answer>; Answer::KEPT],
    /// Who fed the meld that made a yakuman certain.
    pub(super) liable: Option<Seat>,
}

impl Player {
    /// The discards in order, called ones included.
    pub fn river(&self) -> &[Discard] {
        &self.river
    }

    /// The melds in the order made.
    pub fn melds(&self) -> &[Meld] {
        &self.melds
    }

    /// The norths set aside, in a game of three.
    pub fn norths(&self) -> u8 {
        self.norths
    }

    /// The melds and norths.
    pub(crate) fn exposed(&self) -> Exposed {
        Exposed::of(&self.melds).with_norths(self.norths)
    }

    /// Whether the player has declared riichi.
    pub fn in_riichi(&self) -> bool {
        self.riichi != Riichi::No
    }

    /// Whether a win now would be ippatsu.
    pub fn has_ippatsu(&self) -> bool {
        self.ippatsu
    }

    /// Whether riichi is announced and its discard is still to come.
    pub(crate) fn is_declaring_riichi(&self) -> bool {
        self.riichi == Riichi::Announced
    }

    /// Whether the riichi discard is made, so that the hand can no longer change.
    pub(crate) fn is_locked(&self) -> bool {
        matches!(self.riichi, Riichi::Discarded | Riichi::Accepted)
    }

    /// Whether the riichi discard is made and the stick is not yet paid.
    pub(crate) fn owes_stick(&self) -> bool {
        self.riichi == Riichi::Discarded
    }

    pub(crate) fn is_open(&self) -> bool {
        self.melds.iter().any(Meld::is_open)
    }

    /// The kinds in the river.
    pub(crate) fn discarded(&self) -> KindSet {
        self.discarded
    }

    /// The kinds that this player cannot ron: their own discards, and what passed after riichi.
    pub fn safe_tiles(&self) -> KindSet {
        if self.in_riichi() { self.discarded | self.passed } else { self.discarded }
    }

    /// The kinds that this player let go by with the hand that they hold now.
    pub(crate) fn passed(&self) -> KindSet {
        self.passed
    }

    /// The place in the river of the discard that followed the latest call.
    pub(crate) fn last_call(&self) -> Option<usize> {
        self.last_call.map(usize::from)
    }

    pub(crate) fn answers(&self) -> [Option<Answer>; Answer::KEPT] {
        self.answers
    }

    pub(crate) fn liable(&self) -> Option<Seat> {
        self.liable
    }

    pub(super) fn kans(&self) -> usize {
        self.melds.iter().filter(|meld| meld.is_kan()).count()
    }

    /// Whether the river would earn nagashi mangan.
    pub(crate) fn has_nagashi(&self) -> bool {
        self.discarded.is_within(KindSet::ORPHANS) && self.river.iter().all(|tile| !tile.called)
    }

    /// The caller guarantees that there is room.
    pub(super) fn add_discard(&mut self, discard: Discard, answer: Option<Answer>) {
        if !self.is_locked() {
            self.answers.rotate_right(1);
            self.answers[0] = answer;
            if discard.riichi || !discard.tsumogiri {
                self.passed = KindSet::EMPTY;
            }
        }
        self.river.push(discard);
        self.discarded.insert(discard.tile.kind());
        self.ippatsu = false;
        if discard.riichi {
            self.riichi = Riichi::Discarded;
        }
    }

    /// Outside riichi, what was let go by with the old hand may be a wait of the new one.
    pub(super) fn may_have_changed_hand(&mut self) {
        if !self.in_riichi() {
            self.passed = KindSet::EMPTY;
        }
    }

    pub(super) fn note_call(&mut self) {
        self.last_call = Some(self.river.len() as u8);
    }

    /// The caller guarantees that there is room.
    pub(super) fn add_meld(&mut self, meld: Meld) {
        self.melds.push(meld);
        let sets = self.melds.iter().filter(|meld| meld.kind() != MeldKind::Chi);
        let triplets: KindSet = sets.map(Meld::lowest).collect();
        let completes =
            |family: KindSet| family.contains(meld.lowest()) && family.is_within(triplets);
        if completes(KindSet::DRAGONS) || completes(KindSet::WINDS) {
            self.liable = meld.from();
        }
    }
}
