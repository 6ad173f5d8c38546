//! Five small games, each from a published study.
//!
//! A game has one implementation, in which the study's quirks are named switches.

pub(crate) mod koikoi;
pub(crate) mod ludo;
pub(crate) mod numeron;
pub(crate) mod old_maid;
mod runner;
pub(crate) mod shuffle;

pub(crate) use runner::{Run, Tally};

/// The positions of the set bits, lowest first.
fn bits(mut mask: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (mask != 0).then(|| mask.trailing_zeros() as usize);
        mask &= mask.wrapping_sub(1);
        lowest
    })
}
