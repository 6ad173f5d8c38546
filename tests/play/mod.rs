//! `oshihiki play` and `Client`, against our own server and against mock hosts on loopback.

mod forfeit;
mod length;
mod local;
mod proxy;
mod ragged;
mod sanma;
mod stdio;
mod support;
mod tcp;
pub(crate) mod websocket;
