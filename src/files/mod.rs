//! Files on disk: finding those under a folder, and writing one without losing another.

#[cfg(feature = "net")]
mod content;
#[cfg(feature = "net")]
mod output;
#[cfg(feature = "net")]
pub(crate) mod part;
mod walk;

#[cfg(feature = "net")]
pub(crate) use content::Content;
#[cfg(feature = "net")]
pub(crate) use output::Output;
pub(crate) use walk::Walk;
