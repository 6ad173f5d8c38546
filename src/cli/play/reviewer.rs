//! `MORTAL_REVIEW_MODE=1 oshihiki SEAT`, as mjai-reviewer starts its engine.

use std::io::{self, Write};

use serde_json::json;

use super::stdio_failure;
use crate::cli::Outcome;
use crate::client::{Client, Meta, Replies, Settings};
use crate::game::{Board, Event};
use crate::locale::Language;
use crate::mjai::Dialect;
use crate::model::Weights;
use crate::model::placement::places_from;
use crate::policy::PlayerSpec;
use crate::records::transcript::PROGRAM;
use crate::tiles::Seat;

/// The reviewer's default.
const TEMPERATURE: f32 = 0.1;

/// The seat to review, if the program was started that way.
pub(in crate::cli) fn seat() -> Option<Seat> {
    let [_, seat] = &Vec::from_iter(std::env::args_os())[..] else { return None };
    if std::env::var_os("MORTAL_REVIEW_MODE")? != "1" {
        return None;
    }
    Seat::new(seat.to_str()?.parse().ok()?)
}

/// Answers every line, and ends with each seat's chance of each place at every deal.
pub(in crate::cli) fn run(seat: Seat) -> Outcome {
    let meta = Some(Meta { temperature: TEMPERATURE, language: Language::English });
    let mut client = Client::built_in(
        PlayerSpec::default(),
        // The reviewer gives this engine only east-south games.
        Settings {
            seat: Some(seat),
            meta,
            is_length_given: true,
            dialect: Dialect::MORTAL,
            ..Settings::default()
        },
    );
    let mut places = Vec::new();
    let mut watch = |event: &Event, before: &Board| {
        if matches!(event, Event::StartHand(_)) {
            let mut board = before.clone();
            // The client reports a deal that cannot be followed.
            let _ = board.apply(event);
            let (players, length) = (board.players(), board.rules().length);
            let weights = Weights::shipped(players);
            let chances = |seat| {
                places_from(&weights, board.situation(), length, seat)[..players.count()].to_vec()
            };
            places.push(Vec::from_iter(players.seats().map(chances)));
        }
    };
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    let outcome = runtime.block_on(client.play_stdio(Replies::All, &mut watch));
    runtime.shutdown_background();
    outcome.map_err(stdio_failure)?;
    Ok(writeln!(io::stdout(), "{}", json!({"model_tag": PROGRAM, "phi_matrix": places}))?)
}
