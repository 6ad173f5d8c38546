//! Seeded generators.

use rand::{Rng, SeedableRng};
use rand_xoshiro::{SplitMix64, Xoshiro256PlusPlus};

/// The generator behind every seeded run. Its output is the same on every platform.
pub(crate) type Generator = Xoshiro256PlusPlus;

/// The generator for job `index` of a run, independent of every other pair of arguments.
pub(crate) fn generator(seed: u64, index: u64) -> Generator {
    // The second word fixes the seed and the others then fix the index, so no two pairs share a
    // state.
    let mut from_seed = SplitMix64::seed_from_u64(seed);
    let mut from_both = SplitMix64::seed_from_u64(from_seed.next_u64() ^ index);
    let words =
        [from_both.next_u64(), from_seed.next_u64(), from_both.next_u64(), from_both.next_u64()];
    Generator::from_seed(std::array::from_fn(|byte| words[byte / 8].to_le_bytes()[byte % 8]))
}

#[cfg(test)]
mod tests {
    use ahash::HashSet;

    use super::*;

    #[test]
    fn neighbouring_seeds_and_indices_share_no_output() {
        let mut seen = HashSet::default();
        for (seed, index) in (0..40).flat_map(|seed| (0..40).map(move |index| (seed, index))) {
            let mut rng = generator(seed, index);
            assert_eq!(rng, generator(seed, index));
            assert!((0..8).all(|_| seen.insert(rng.next_u64())));
        }
    }
}
