//! The mjai wire format, in every dialect.
//!
//! Reading goes line, [`Object`], then [`Message`], [`Hints`] or an action. Writing gives an
//! [`Outgoing`] object, to which a caller may add keys of its own.

mod brackets;
mod decode;
#[cfg(feature = "net")]
mod dialect;
mod encode;
#[cfg(feature = "net")]
mod hints;
mod names;
mod object;
mod remark;
mod reply;
mod seats;
#[cfg(test)]
mod tests;
mod values;

pub(crate) use brackets::Brackets;
pub(crate) use decode::Message;
#[cfg(feature = "net")]
pub(crate) use decode::Request;
#[cfg(any(feature = "arena", feature = "cli"))]
pub(crate) use decode::decode;
#[cfg(feature = "net")]
pub(crate) use dialect::Dialect;
pub(crate) use encode::Outgoing;
#[cfg(feature = "net")]
pub(crate) use hints::Hints;
#[cfg(feature = "net")]
pub(crate) use object::split_batch;
pub(crate) use object::{DecodeError, Object};
pub use remark::Remark;
pub(crate) use seats::{in_play, players_dealt};
