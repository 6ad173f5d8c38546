//! For every pattern of one suit, how many tiles it lacks to hold each of ten goals.

/// Zero to four sets without the pair, then the same with it.
pub const GOALS: usize = 10;

/// Each goal's distance takes six bits of a word, so that all ten are worked on at once.
const WIDTH: usize = 6;
const ONES: u64 = 0o01_01_01_01_01_01_01_01_01_01;
const TOPS: u64 = ONES << (WIDTH - 1);
const UNREACHED: u64 = 20;

#[derive(Clone, Copy)]
pub struct SuitShape {
    pub kinds: usize,
    pub has_runs: bool,
}

impl SuitShape {
    pub const NUMBERS: Self = Self { kinds: 9, has_runs: true };
    pub const HONOURS: Self = Self { kinds: 7, has_runs: false };
}

/// Distances for all patterns, indexed by their counts read as a base-5 number.
pub struct Distances {
    pub shape: SuitShape,
    words: Vec<u64>,
}

/// What one more tile of `kind` adds to an index.
pub const fn stride(kind: usize) -> usize {
    [1, 5, 25, 125, 625, 3125, 15_625, 78_125, 390_625, 1_953_125][kind]
}

impl Distances {
    pub fn new(shape: SuitShape) -> Self {
        let mut table = Self { shape, words: vec![UNREACHED * ONES; stride(shape.kinds)] };
        table.mark_complete([0; 9], 0, 0);
        for kind in 0..shape.kinds {
            table.spread_along(kind);
        }
        table
    }

    /// Zeroes the distance of each pattern that is exactly some sets, with or without a pair.
    /// No target holds a fifth copy, which is what makes four of a kind come out right.
    fn mark_complete(&mut self, counts: [usize; 9], sets: usize, first_set: usize) {
        if counts.iter().any(|&count| count > 4) {
            return;
        }
        let kinds = self.shape.kinds;
        let index: usize = (0..kinds).map(|kind| counts[kind] * stride(kind)).sum();
        self.words[index] &= !(63 << (WIDTH * sets));
        for kind in (0..kinds).filter(|&kind| counts[kind] <= 2) {
            self.words[index + 2 * stride(kind)] &= !(63 << (WIDTH * (5 + sets)));
        }
        if sets == 4 {
            return;
        }
        let runs = if self.shape.has_runs { kinds - 2 } else { 0 };
        for set in first_set..kinds + runs {
            let mut more = counts;
            match set.checked_sub(kinds) {
                None => more[set] += 3,
                Some(start) => more[start..start + 3].iter_mut().for_each(|count| *count += 1),
            }
            self.mark_complete(more, sets + 1, set);
        }
    }

    /// A surplus copy costs nothing and a missing one costs one, kind by kind.
    fn spread_along(&mut self, kind: usize) {
        let step = stride(kind);
        for block in self.words.chunks_mut(5 * step) {
            for index in step..5 * step {
                block[index] = least(block[index], block[index - step]);
            }
            for index in (0..4 * step).rev() {
                block[index] = least(block[index], block[index + step] + ONES);
            }
        }
    }

    pub fn of(&self, index: usize) -> [u8; GOALS] {
        std::array::from_fn(|goal| (self.words[index] >> (WIDTH * goal) & 63) as u8)
    }

    /// For a pattern and the same with one more tile, the goals that the tile brings nearer.
    pub fn gained(&self, fewer: usize, more: usize) -> Goals {
        let flags = self.words[fewer] - self.words[more];
        Goals([flags, flags >> (5 * WIDTH)].map(|half| {
            let bit = |sets: usize| (half >> (WIDTH * sets) & 1) << (9 * sets);
            bit(0) | bit(1) | bit(2) | bit(3) | bit(4)
        }))
    }
}

/// A word without the pair and a word with it, each with nine bits for each number of sets.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Goals(pub [u64; 2]);

impl Goals {
    const ALL: u64 = 0o001_001_001_001_001;

    pub fn others(self) -> Self {
        Self([self.0[0] ^ Self::ALL, self.0[1] ^ Self::ALL])
    }

    /// Adds `kind` to the mask of each of `goals`.
    pub fn insert(&mut self, kind: usize, goals: Self) {
        self.0[0] |= goals.0[0] << kind;
        self.0[1] |= goals.0[1] << kind;
    }
}

/// The lesser of each pair of fields.
fn least(a: u64, b: u64) -> u64 {
    let b_is_less = ((a | TOPS) - b) & TOPS;
    let fields = b_is_less - (b_is_less >> (WIDTH - 1));
    b & fields | a & !fields
}
