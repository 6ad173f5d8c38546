//! A bot of your own, in the arena or on a server.
//!
//! ```text
//! cargo run --release --example custom_policy
//! cargo run --release --example custom_policy -- mjsonp://localhost:11600/default
//! ```

use std::error::Error;
use std::io::{self, Write};

use oshihiki::{Action, Arena, Board, Client, Decision, PlayerSpec, Policy};

/// Plays as `greedy` does, but throws safe tiles when someone else has declared riichi.
struct Timid(Box<dyn Policy>);

impl Policy for Timid {
    fn decide(&mut self, board: &Board) -> Decision {
        let usual = self.0.decide(board);
        let opponents = board.seat().others().map(|seat| board.player(seat));
        let is_safe = |action: &Action| match action {
            Action::Win => true,
            Action::Discard { tile, .. } => (opponents.iter())
                .all(|player| !player.in_riichi() || player.safe_tiles().contains(tile.kind())),
            _ => opponents.iter().all(|player| !player.in_riichi()) || *action == Action::Pass,
        };
        let best_safe = usual.candidates().iter().map(|candidate| candidate.action).find(is_safe);
        best_safe.map_or(usual, Decision::from)
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let greedy: PlayerSpec = "greedy".parse()?;
    let base = greedy.clone();
    let timid = move || Timid(base.build());
    if let Some(url) = std::env::args().nth(1) {
        let result = Client::new(timid()).name("timid").play(&url)?;
        writeln!(io::stdout(), "Place {} with {}", result.place(), result.scores[result.seat])?;
    } else {
        writeln!(io::stdout(), "{}", Arena::new(timid, greedy).play(2000)?)?;
    }
    Ok(())
}
