//! The slot of each hand met so far, in a table that is kept between searches.

use crate::tiles::Hand;

/// The place of a node's value.
pub(super) type Slot = u32;

/// A hand, and whatever else tells a search's nodes apart.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Key {
    pub(super) hand: Hand,
    pub(super) tag: u32,
}

/// Zero if empty. Otherwise the low bits are a place in [`Memo::entries`], counted from one, and the
/// rest are from the key's hash. Four bytes a cell let the table be sparse and still stay in cache.
type Cell = u32;
const PLACE: Cell = (1 << 23) - 1;
/// The fewest cells for each key.
const SPARSENESS: usize = 4;

/// Where a key that was not found belongs, until another is inserted or the table grows.
#[derive(Debug, Clone, Copy)]
pub(super) struct Vacancy {
    cell: usize,
    hash: u32,
}

#[derive(Debug, Default)]
pub(super) struct Memo {
    /// A power of two in length, probed in a line.
    cells: Vec<Cell>,
    entries: Vec<(Key, Slot)>,
}

impl Memo {
    /// Empties the table and sizes it for about `keys`, so that a small search has little to clear.
    pub(super) fn reset(&mut self, keys: usize) {
        self.entries.clear();
        self.cells.clear();
        self.cells.resize((SPARSENESS * keys).next_power_of_two(), 0);
    }

    /// Makes room for `more` keys.
    #[inline(always)]
    pub(super) fn reserve(&mut self, more: usize) {
        if SPARSENESS * (self.entries.len() + more) > self.cells.len() {
            self.grow(self.entries.len() + more);
        }
    }

    #[cold]
    fn grow(&mut self, keys: usize) {
        assert!(keys < PLACE as usize, "no budget allows so many nodes");
        let cells = (SPARSENESS * keys).next_power_of_two();
        self.cells.clear();
        self.cells.resize(cells, 0);
        for (place, (key, _)) in (1..).zip(&self.entries) {
            let hash = hash(key);
            let mut cell = hash as usize & (cells - 1);
            while self.cells[cell] != 0 {
                cell = (cell + 1) & (cells - 1);
            }
            self.cells[cell] = hash & !PLACE | place;
        }
    }

    #[inline(always)]
    pub(super) fn find(&self, key: Key) -> Result<Slot, Vacancy> {
        let (hash, mask) = (hash(&key), self.cells.len() - 1);
        let mut cell = hash as usize & mask;
        loop {
            let held = self.cells[cell];
            if held == 0 {
                return Err(Vacancy { cell, hash });
            }
            // If the hashes differ, this is too large to be a place.
            let place = (held ^ hash & !PLACE).wrapping_sub(1);
            if let Some(&(known, slot)) = self.entries.get(place as usize)
                && known == key
            {
                return Ok(slot);
            }
            cell = (cell + 1) & mask;
        }
    }

    /// Takes the vacancy for `key`. Returns the entry's place, for [`Memo::set`].
    #[inline(always)]
    pub(super) fn insert(&mut self, vacancy: Vacancy, key: Key, slot: Slot) -> usize {
        self.entries.push((key, slot));
        self.cells[vacancy.cell] = vacancy.hash & !PLACE | self.entries.len() as Cell;
        self.entries.len() - 1
    }

    #[inline(always)]
    pub(super) fn set(&mut self, place: usize, slot: Slot) {
        self.entries[place].1 = slot;
    }
}

/// Keys come from our own search, never from outside, so two multiplications will do. Under
/// callgrind, `ahash` in their place adds 0.7% to the instructions of a solo search.
#[inline(always)]
fn hash(key: &Key) -> u32 {
    // Odd, with their bits well mixed.
    const FIRST: u64 = 0x9e37_79b9_7f4a_7c15;
    const SECOND: u64 = 0xd6e8_feb8_6659_fd93;
    let packed = key.hand.packed();
    let mixed = (packed as u64).wrapping_mul(FIRST) ^ (packed >> 64) as u64;
    let mixed = mixed ^ mixed >> 32 ^ u64::from(key.tag) << 32;
    (mixed.wrapping_mul(SECOND) >> 32) as u32
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::tiles::Kind;

    #[test]
    fn keys_survive_growth_but_not_a_reset() {
        let key = |slot: Slot| Key {
            hand: Hand::default().with(Kind::from_index(slot as usize % Kind::COUNT).into()),
            tag: slot / Kind::COUNT as u32,
        };
        let mut memo = Memo::default();
        memo.reset(2);
        for slot in 0..5000 {
            memo.reserve(1);
            memo.insert(memo.find(key(slot)).unwrap_err(), key(slot), slot);
        }
        assert!((0..5000).all(|slot| memo.find(key(slot)).ok() == Some(slot)));
        memo.reset(2);
        assert!(memo.find(key(1)).is_err());
    }
}
