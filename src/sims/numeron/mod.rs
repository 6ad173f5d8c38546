//! Numer0n, also known as Bulls and Cows: find a code of distinct symbols from the replies to calls.

mod agent;
mod code;
mod evaluation;
mod knowledge;
mod splitter;

pub(crate) use agent::{Agent, Strategy};
pub(crate) use code::{Code, Game, Reply};
pub(crate) use evaluation::{Evaluation, evaluate};
pub(crate) use knowledge::Knowledge;
