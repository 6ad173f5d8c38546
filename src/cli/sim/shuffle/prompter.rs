//! Calling out a shuffle for a real deck.

use std::convert::Infallible;
use std::io::{self, IsTerminal};

use crate::cli::Outcome;
use crate::cli::sim::dialogue::{Talk, ask, hold, say};
use crate::cli::sim::options::refusal;
use crate::cli::ui::counted;
use crate::sims::shuffle::{Method, Step, cut_depth, random_piles};
use crate::stats::Generator;

/// A thousand piles in effect, which mixes as well as ten riffles.
const THOROUGH: [Step; 3] = [Step::Deal { piles: 10 }; 3];
const CALLS_AT_ONCE: usize = 10;

enum Instruction {
    Cut { depth: usize },
    Deal { piles: usize, calls: Vec<usize> },
}

pub(super) fn run(methods: &[Method], cards: usize, rng: &mut Generator) -> Outcome {
    let steps = match methods {
        [] => &THOROUGH,
        [method] => method.steps(),
        _ => return Err(refusal("--prompt takes one method")),
    };
    let instructions = steps.iter().map(|&step| match step {
        Step::Cut(depth) => Ok(Instruction::Cut { depth: cut_depth(depth, cards, rng) }),
        Step::Deal { piles } => {
            Ok(Instruction::Deal { piles, calls: random_piles(piles, rng).take(cards).collect() })
        }
        _ => Err(refusal("--prompt can call out only deal:K and cut, as in cut+deal:10+cut")),
    });
    let instructions = instructions.collect::<Result<Vec<_>, _>>()?;
    hold(|| {
        for (number, instruction) in (1..).zip(&instructions) {
            call_out(&format!("Step {number} of {}:", steps.len()), instruction)?;
        }
        say("The deck is shuffled.")
    })
}

fn call_out(step: &str, instruction: &Instruction) -> Talk {
    match instruction {
        Instruction::Cut { depth } => {
            let cards = counted(*depth as u64, "card");
            pause(&format!("{step} move the top {cards} to the bottom."))?;
        }
        Instruction::Deal { piles, calls } => {
            say(format!("{step} deal each card from the top onto its pile, 1 to {piles}."))?;
            for (first, calls) in (1..).step_by(CALLS_AT_ONCE).zip(calls.chunks(CALLS_AT_ONCE)) {
                let cards = format!("cards {first}-{}:", first + calls.len() - 1);
                let piles: Vec<_> = calls.iter().map(|pile| format!("{:>3}", pile + 1)).collect();
                pause(&format!("  {cards:<14}{}", piles.join(" ")))?;
            }
            pause(&format!("  Stack the piles in order, with pile {piles} on top."))?;
        }
    }
    say("")
}

/// Shows a line, and waits for Enter if someone is there to press it.
fn pause(line: &str) -> Talk {
    if io::stdin().is_terminal() && io::stdout().is_terminal() {
        ask(&format!("{line}  [Enter]"), |_| Ok::<_, Infallible>(()))
    } else {
        say(line)
    }
}
