//! Files on disk: finding those under a folder, and writing one without losing another.

#[cfg(feature = "cli")]
mod content;
#[cfg(feature = "cli")]
mod output;
#[cfg(any(feature = "cli", feature = "web"))]
pub(crate) mod part;
mod walk;

#[cfg(feature = "cli")]
pub(crate) use content::Content;
#[cfg(feature = "cli")]
pub(crate) use output::Output;
pub(crate) use walk::Walk;
