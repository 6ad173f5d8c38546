//! One row for each pattern of at most 14 tiles, and the perfect hash that finds it.

use std::collections::HashMap;

use crate::classes::Classes;
use crate::distances::{Distances, Goals, stride};

/// Kinds in the low part of a pattern. The rest are the high part.
const LOW_KINDS: usize = 4;

/// Distinct masks, each stored once.
#[derive(Default)]
pub struct Pool {
    pub bytes: Vec<u8>,
    ids: HashMap<Goals, u64>,
}

impl Pool {
    fn id(&mut self, masks: Goals) -> u64 {
        let next = self.ids.len() as u64;
        assert!(next < 1 << 19, "a mask id fits 19 bits");
        *self.ids.entry(masks).or_insert_with(|| {
            self.bytes.extend(masks.0.into_iter().flat_map(u64::to_le_bytes));
            next
        })
    }
}

#[derive(Default)]
pub struct Masks {
    pub useful: Pool,
    pub spare: Pool,
}

/// The counts of some adjacent kinds.
struct Part {
    counts: Vec<usize>,
    size: usize,
    /// The counts at three bits each.
    packed: usize,
}

/// Every part over this many kinds, smallest first.
fn parts(kinds: usize) -> Vec<Part> {
    let mut parts: Vec<_> = (0..stride(kinds))
        .map(|index| {
            let counts: Vec<_> = (0..kinds).map(|kind| index / stride(kind) % 5).collect();
            let packed = counts.iter().rev().fold(0, |packed, count| packed << 3 | count);
            Part { size: counts.iter().sum(), packed, counts }
        })
        .collect();
    parts.sort_by_key(|part| part.size);
    parts
}

pub struct SuitTable {
    pub offsets: Vec<u8>,
    pub ranks: Vec<u8>,
    pub rows: Vec<u8>,
}

impl SuitTable {
    /// Low parts are ranked by size, so those that fit beside any one high part come first, and
    /// offset plus rank leaves no gaps.
    pub fn new(distances: &Distances, classes: &mut Classes, masks: &mut Masks) -> Self {
        let lows = parts(LOW_KINDS);
        let mut ranks = vec![0_u16; 1 << (3 * LOW_KINDS)];
        for (rank, low) in (0..).zip(&lows) {
            ranks[low.packed] = rank;
        }
        let high_kinds = distances.shape.kinds - LOW_KINDS;
        let mut offsets = vec![0_u32; 1 << (3 * high_kinds)];
        let mut rows = Vec::new();
        for high in parts(high_kinds) {
            offsets[high.packed] = rows.len() as u32;
            for low in lows.iter().take_while(|low| low.size + high.size <= 14) {
                let counts = [low.counts.as_slice(), &high.counts].concat();
                rows.push(row(&counts, distances, classes, masks));
            }
        }
        Self {
            offsets: offsets.into_iter().flat_map(u32::to_le_bytes).collect(),
            ranks: ranks.into_iter().flat_map(u16::to_le_bytes).collect(),
            rows: rows.into_iter().flat_map(u64::to_le_bytes).collect(),
        }
    }
}

fn row(counts: &[usize], distances: &Distances, classes: &mut Classes, masks: &mut Masks) -> u64 {
    let index: usize = counts.iter().enumerate().map(|(kind, count)| count * stride(kind)).sum();
    let (mut useful, mut spare, mut tallies) = (Goals::default(), Goals::default(), 0);
    for (kind, &count) in counts.iter().enumerate() {
        if count < 4 {
            useful.insert(kind, distances.gained(index, index + stride(kind)));
        }
        if count > 0 {
            spare.insert(kind, distances.gained(index - stride(kind), index).others());
            let is_orphan = !distances.shape.has_runs || kind % 8 == 0;
            let tally = if count >= 2 { 0x11 } else { 0x01 };
            tallies += if is_orphan { tally * 0x101 } else { tally };
        }
    }
    let class = u64::from(classes.id(distances.of(index)));
    tallies | class << 16 | masks.useful.id(useful) << 24 | masks.spare.id(spare) << 43
}
