//! What `play` prints: each hand of a single game, or a line for each game of a series.

use std::collections::BTreeMap;
use std::io::{self, Write};

use serde_json::json;

use crate::cli::ui::{Cell, Results, Table, write_json_line};
use crate::client::GameResult;
use crate::game::{Board, Event};
use crate::locale::Language;
use crate::mjai::in_play;
use crate::server::Seed;
use crate::stats::Mean;
use crate::text::Safe;
use crate::tiles::{BySeat, Players};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Form {
    Hands,
    Games,
    Json,
}

#[derive(Debug, Clone, Copy, Default)]
struct Series {
    places: [u64; 4],
    placement: Mean,
    score: Mean,
}

pub(super) struct Report {
    form: Form,
    seed: Option<Seed>,
    /// Those of the game in progress.
    names: BySeat<String>,
    /// A place among three is not one among four.
    series: BTreeMap<Players, Series>,
    /// A failure to print, held until the game is over: walking out would forfeit it.
    broken: Option<io::Error>,
}

impl Report {
    pub(super) fn new(json: bool, single_game: bool) -> Self {
        Self {
            form: match (json, single_game) {
                (true, _) => Form::Json,
                (false, true) => Form::Hands,
                (false, false) => Form::Games,
            },
            seed: None,
            names: names(None),
            series: BTreeMap::new(),
            broken: None,
        }
    }

    pub(super) fn games(&self) -> u64 {
        self.series.values().map(|series| series.placement.count()).sum()
    }

    /// For its transcript.
    pub(super) fn seed_of_next_game(&self) -> Option<String> {
        self.seed?.of_game(self.games() + 1).for_log()
    }

    pub(super) fn set_seed(&mut self, seed: Seed) {
        self.seed = Some(seed);
        if self.form != Form::Json {
            self.broken = writeln!(io::stdout(), "Seed {seed}\n").err();
        }
    }

    pub(super) fn watch(&mut self, event: &Event, board: &Board) {
        match event {
            Event::StartGame(start) => self.names = names(start.names.as_ref()),
            Event::Win(_) | Event::DrawnHand(_) if self.form == Form::Hands => {
                let (out, ours) = (&mut io::stdout().lock(), Some(board.seat()));
                let written = Results { names: &self.names, ours, language: Language::English }
                    .write_hand(out, event, board);
                self.broken = self.broken.take().or(written.and_then(|()| writeln!(out)).err());
            }
            _ => {}
        }
    }

    pub(super) fn game(&mut self, result: &GameResult) -> io::Result<()> {
        let score = result.scores[result.seat];
        let series = self.series.entry(result.players).or_default();
        series.places[result.place() - 1] += 1;
        series.placement.push(result.place() as f64);
        series.score.push(score.0.into());
        let series = *series;
        self.broken.take().map_or(Ok(()), Err)?;

        let out = &mut io::stdout().lock();
        match self.form {
            Form::Json => return write_json_line(out, &self.json(result, &series)),
            Form::Hands => {
                let results = Results {
                    names: &self.names,
                    ours: Some(result.seat),
                    language: Language::English,
                };
                results.write_standings(out, result.scores, result.players)?;
                if let Some(path) = &result.transcript {
                    writeln!(out, "\nTranscript: {}", Safe(path.display()))?;
                }
            }
            Form::Games => writeln!(
                out,
                "Game {}: {} with {score}; mean place {:.2}",
                self.games(),
                PLACES[result.place() - 1],
                series.placement.value(),
            )?,
        }
        if result.validated { writeln!(out, "Validation passed") } else { Ok(()) }
    }

    fn json(&self, result: &GameResult, series: &Series) -> serde_json::Value {
        json!({
            "game": self.games(),
            "seed": self.seed,
            "seat": result.seat,
            "place": result.place(),
            "names": in_play(&self.names, result.players),
            "scores": in_play(&result.scores, result.players),
            "fallbacks": result.fallbacks,
            "validated": result.validated,
            "transcript": result.transcript.as_ref().map(|path| path.to_string_lossy()),
            "places": series.places[..result.players.count()],
            "placement": series.placement.value(),
            "length": result.length.name(),
            "length_from": result.length_from,
        })
    }

    /// The standings of a series, however it ended.
    pub(super) fn summary(&self) -> io::Result<()> {
        if self.form != Form::Games {
            return Ok(());
        }
        let out = &mut io::stdout().lock();
        for (&players, series) in &self.series {
            writeln!(out)?;
            series.table(players).write(out)?;
        }
        Ok(())
    }
}

impl Series {
    fn table(&self, players: Players) -> Table {
        let headings = PLACES.into_iter().take(players.count());
        let mut table =
            Table::new(["games"].into_iter().chain(headings).chain(["mean place", "mean score"]));
        let mean = self.placement.value();
        let margin = self.placement.margin().map(|margin| format!(" ± {margin:.2}"));
        let means = [
            Cell::number(mean, format!("{mean:.2}{}", margin.unwrap_or_default())),
            Cell::fixed(self.score.value(), 0),
        ];
        let places = self.places.into_iter().take(players.count());
        table.row([self.placement.count()].into_iter().chain(places).map(Cell::from).chain(means));
        table
    }
}

const PLACES: [&str; 4] = ["1st", "2nd", "3rd", "4th"];

fn names(given: Option<&BySeat<String>>) -> BySeat<String> {
    given.cloned().unwrap_or_else(|| BySeat::from_fn(|seat| format!("seat {seat}")))
}
