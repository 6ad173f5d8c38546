//! The mjai wire format, in every dialect.
//!
//! Reading goes line, [`Object`], then [`Message`], [`Hints`] or an action. Writing gives an
//! [`Outgoing`] object, to which a caller may add keys of its own.

mod brackets;
mod decode;
mod encode;
mod hints;
mod names;
mod object;
mod remark;
mod reply;
#[cfg(test)]
mod tests;
mod values;

pub(crate) use brackets::Brackets;
pub(crate) use decode::{Message, Request, decode};
pub(crate) use encode::Outgoing;
pub(crate) use hints::Hints;
pub(crate) use object::{DecodeError, Object, split_batch};
pub use remark::Remark;
