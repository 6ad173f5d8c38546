//! Koi-koi players.

use rand::RngExt;

use super::card::Role;
use super::{Card, Cards, Choice, Rules, View};
use crate::stats::Generator;

/// What a point of a finished yaku is worth to the greedy agent, beside a card's own worth.
const POINT_WORTH: i32 = 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum Strategy {
    /// Any choice
    Random,
    /// Takes the best cards on offer, and stops at its first yaku
    Greedy,
    /// Deals the unseen cards at random many times, and plays each choice out greedily
    MonteCarlo,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Agent {
    pub(crate) strategy: Strategy,
    pub(crate) rules: Rules,
    /// How many deals the Monte Carlo agent imagines for a decision.
    pub(crate) deals: u32,
}

impl Agent {
    pub(crate) fn choose(&self, view: &View, choices: &[Choice], rng: &mut Generator) -> Choice {
        match self.strategy {
            _ if choices.len() == 1 => choices[0],
            Strategy::Random => choices[rng.random_range(0..choices.len())],
            Strategy::Greedy => greedy(view, choices, self.rules),
            Strategy::MonteCarlo => self.monte_carlo(view, choices, rng),
        }
    }

    /// Every choice meets the same deals, so that luck cancels out of the comparison.
    fn monte_carlo(&self, view: &View, choices: &[Choice], rng: &mut Generator) -> Choice {
        let mut margins = vec![0; choices.len()];
        for _ in 0..self.deals {
            let imagined = view.imagine(self.rules, rng);
            for (margin, &choice) in margins.iter_mut().zip(choices) {
                let mut round = imagined.clone();
                round.apply(choice);
                round.play_out(|view, choices| greedy(view, choices, self.rules));
                if let Some(win) = round.win() {
                    *margin += win.score as i64 * if win.player == view.player { 1 } else { -1 };
                }
            }
        }
        let best = choices.iter().zip(margins).max_by_key(|&(_, margin)| margin);
        best.map_or(choices[0], |(&choice, _)| choice)
    }
}

fn greedy(view: &View, choices: &[Choice], rules: Rules) -> Choice {
    let holding = view.holding(view.player);
    let points = holding.points(rules);
    let appeal = |choice: &&Choice| match **choice {
        Choice::Stop => 1,
        Choice::KoiKoi => 0,
        Choice::Lay { card, takes } if takes.is_empty() => -worth(card),
        Choice::Lay { card, takes } => {
            let won: Cards = takes.with(card);
            let gain = holding.with(won.iter()).points(rules) as i32 - points as i32;
            won.iter().map(worth).sum::<i32>() + POINT_WORTH * gain
        }
    };
    *choices.iter().max_by_key(appeal).unwrap_or(&choices[0])
}

/// Roughly how much a card adds to the chance and size of a yaku.
fn worth(card: Card) -> i32 {
    match card.role() {
        Role::Cup => 20,
        Role::Curtain | Role::Moon => 16,
        Role::OtherBright => 10,
        Role::BoarDeerButterfly | Role::RedRibbon | Role::BlueRibbon => 7,
        Role::RainMan => 5,
        Role::OtherAnimal | Role::PlainRibbon => 3,
        Role::Chaff => 2,
    }
}
