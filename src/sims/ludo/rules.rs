//! The board in use, and the study's quirks.

use super::Layout;

/// A way in which the study's program departs from the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum Quirk {
    /// In seats 1 to 3, the priority agent takes pieces that have just set out to be near home
    GoalTest,
    /// Goal pieces can move backwards, and a piece that cannot move can be chosen
    WastedMoves,
    /// Entering never captures, and a shared square moves its oldest piece, whoever owns it
    SharedStart,
    /// A square's oldest piece decides a capture, which then clears the square
    OldestDecides,
    /// The priority agent breaks ties by the oldest piece, not at random
    OldestFirst,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Rules {
    pub(crate) layout: Layout,
    /// A bit for each quirk.
    quirks: u8,
}

impl Rules {
    pub(crate) fn new(layout: Layout, quirks: &[Quirk]) -> Self {
        Self { layout, quirks: quirks.iter().fold(0, |set, &quirk| set | 1 << quirk as u8) }
    }

    pub(super) fn has(self, quirk: Quirk) -> bool {
        self.quirks & 1 << quirk as u8 != 0
    }
}
