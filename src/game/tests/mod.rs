//! Tests of whole hands and games.

mod agreement;
mod differential;
mod draws;
mod house;
mod kans;
mod lawless;
mod legality;
mod lively;
mod sanma;
mod script;
mod wins;
