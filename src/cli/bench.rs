//! `oshihiki bench`.

use std::fmt::Display;
use std::io::{self, Write};
use std::time::Instant;

use flate2::Crc;
use serde::Serialize;

use super::Outcome;
use super::ui::{Cell, Table, write_json_line};
use crate::game::{self, Length, Rules, Setup, Step};
use crate::policy::PlayerSpec;
use crate::search::{Analyser, AnalysisSettings};
use crate::tiles::{BySeat, Wind, compact, parse_tiles};

const HANDS: &str = include_str!("../../fixtures/hands.tsv");
/// Every so many of those hands is analysed.
const STRIDE: usize = 8;
/// Each player, and how many one-hand games it plays against itself.
const PLAYERS: [(&str, u64); 4] = [("greedy", 200), ("simple", 8), ("full", 8), ("fast", 40)];

/// Time a fixed workload, and print a signature of its decisions
#[derive(Debug, clap::Args)]
#[command(after_help = "The work runs on one thread. The signature changes when play does.

Examples:
  oshihiki bench
  oshihiki bench --json")]
pub(super) struct Args {
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Totals {
    parts: Vec<Part>,
    /// The same players in a game of three, which the whole signature leaves out.
    sanma: Vec<Part>,
    nodes: usize,
    nodes_per_second: f64,
    signature: String,
}

#[derive(Serialize)]
struct Part {
    name: &'static str,
    decisions: usize,
    seconds: f64,
    signature: String,
}

/// Decisions are signed by their text, which depends on neither word size nor byte order.
#[derive(Default)]
struct Signer {
    checksum: Crc,
    decisions: usize,
}

impl Signer {
    fn sign(&mut self, decision: impl Display) {
        self.checksum.update(format!("{decision}\n").as_bytes());
        self.decisions += 1;
    }

    fn signature(&self) -> String {
        format!("{:08x}", self.checksum.sum())
    }
}

pub(super) fn run(args: &Args) -> Outcome {
    let (solo, nodes) = timed("solo analysis", analyse)?;
    let nodes_per_second = nodes as f64 / solo.seconds;
    let mut parts = vec![solo];
    let mut sanma = Vec::new();
    for (name, games) in PLAYERS {
        parts.push(timed(name, |signer| play(name, Rules::TENHOU, games, signer))?.0);
        sanma.push(timed(name, |signer| play(name, Rules::TENHOU_SANMA, games, signer))?.0);
    }
    let mut whole = Signer::default();
    parts.iter().for_each(|part| whole.sign(&part.signature));
    let totals = Totals { parts, sanma, nodes, nodes_per_second, signature: whole.signature() };
    let out = &mut io::stdout().lock();
    Ok(if args.json { write_json_line(out, &totals) } else { totals.write(out) }?)
}

fn timed<T>(
    name: &'static str,
    work: impl FnOnce(&mut Signer) -> anyhow::Result<T>,
) -> anyhow::Result<(Part, T)> {
    let (mut signer, start) = (Signer::default(), Instant::now());
    let result = work(&mut signer)?;
    let seconds = start.elapsed().as_secs_f64();
    Ok((Part { name, decisions: signer.decisions, seconds, signature: signer.signature() }, result))
}

/// Signs each hand's ranking of its choices, and returns the nodes searched.
fn analyse(signer: &mut Signer) -> anyhow::Result<usize> {
    let (mut analyser, mut nodes) = (Analyser::default(), 0);
    for line in HANDS.lines().skip(1).step_by(STRIDE) {
        let fields: Vec<_> = line.split('\t').collect();
        let position = Setup {
            indicators: parse_tiles(fields[1])?,
            draws: fields[2].parse()?,
            seat_wind: Wind::South,
            ..Setup::new(fields[0].parse()?)
        };
        let analysis = analyser.analyse(&position, &AnalysisSettings::default())?;
        let ranking = analysis
            .choices
            .iter()
            .map(|choice| compact(choice.discard) + if choice.riichi { "!" } else { "" });
        signer.sign(ranking.collect::<String>());
        nodes += analysis.nodes;
    }
    Ok(nodes)
}

fn play(name: &str, rules: Rules, games: u64, signer: &mut Signer) -> anyhow::Result<()> {
    let spec: PlayerSpec = name.parse()?;
    let mut players = BySeat::from_fn(|_| spec.build());
    for seed in 0..games {
        let mut table = game::Table::new(rules.with_length(Length::OneHand), seed);
        loop {
            match table.step() {
                Step::Event(_) => {}
                Step::Ask(seat) => {
                    let action = players[seat].choose(table.board(seat));
                    signer.sign(action);
                    table.act(seat, action)?;
                }
                Step::Over(_) => break,
            }
        }
    }
    Ok(())
}

impl Totals {
    fn write(&self, out: &mut impl Write) -> io::Result<()> {
        let mut table = Table::new(["part", "decisions", "seconds", "decisions/s", "signature"]);
        let sanma = self.sanma.iter().map(|part| (part, ", sanma"));
        for (part, game) in self.parts.iter().map(|part| (part, "")).chain(sanma) {
            table.row([
                format!("{}{game}", part.name).into(),
                part.decisions.into(),
                Cell::fixed(part.seconds, 3),
                Cell::fixed(part.decisions as f64 / part.seconds, 0),
                part.signature.as_str().into(),
            ]);
        }
        table.write(out)?;
        writeln!(out, "\nnodes      {}", self.nodes)?;
        writeln!(out, "nodes/s    {:.0}", self.nodes_per_second)?;
        writeln!(out, "signature  {}", self.signature)
    }
}
