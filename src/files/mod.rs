//! Files on disk: finding those under a folder, and writing one without losing another.

mod content;
mod output;
mod part;
mod walk;

pub(crate) use content::Content;
pub(crate) use output::Output;
pub(crate) use walk::Walk;
