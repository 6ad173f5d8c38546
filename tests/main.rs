//! The product as its users meet it. These are one test program, because linking each is slow.

mod arena;
mod discard;
mod docs;
mod flags;
mod outputs;
mod play;
mod records;
mod review;
mod serve;
mod sims;
mod table;
mod train;
mod web;
