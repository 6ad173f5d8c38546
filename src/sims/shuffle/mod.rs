//! Shuffles: how well do they part cards that started next to each other?

mod method;
mod mixing;
mod riffle;
mod step;

pub(crate) use method::Method;
pub(crate) use mixing::{MATRICES, Mixing, simulate};
pub(crate) use riffle::distance_from_uniform;
pub(crate) use step::{Step, cut_depth, random_piles};

pub(crate) const MAX_CARDS: usize = 1000;
/// The deck that the study's packet sizes and shades were chosen for.
pub(crate) const USUAL_CARDS: usize = 52;
