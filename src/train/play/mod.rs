//! The games that training plays, and what each decision in them teaches the judge.

mod agent;
pub(super) mod critic;
mod explore;
mod luck;
mod returns;
mod shadow;
mod weighing;

use std::sync::Arc;

use rand::RngExt;

use crate::game::{Ending, Event, Length, Rules, Step, Table};
use crate::model::net::Net;
use crate::model::{Judgement, Weights};
use crate::stats::Generator;
use crate::tiles::{BySeat, Seat};
use agent::Agent;
use explore::Style;
use luck::Oracle;
pub(super) use returns::Experience;
pub(super) use shadow::Contrast;

/// East games supply more last hands, where the standing matters most.
const EAST_GAMES: f64 = 0.25;

/// What the games of one batch are played with.
pub(super) struct Field<'a> {
    pub(super) weights: &'a Arc<Weights>,
    pub(super) critic: &'a Net,
}

pub(super) struct Game {
    pub(super) events: Vec<Event>,
    pub(super) rules: Rules,
    pub(super) experiences: Vec<Experience>,
}

impl Field<'_> {
    /// In a `quiet` game the seats stray far less.
    pub(super) fn play(&self, quiet: bool, dice: &mut Generator) -> Game {
        let length = if dice.random_bool(EAST_GAMES) { Length::East } else { Length::EastSouth };
        let rules = Rules::TENHOU.with_length(length);
        let mut table = Table::new(rules, dice.random());
        let mut agents = BySeat::from_fn(|_| {
            Agent::new(Style::draw(self.weights.games, quiet, dice), self.weights)
        });
        let mut game = Game { events: Vec::new(), rules, experiences: Vec::new() };
        let (mut oracle, mut hand) = (Oracle::default(), HandResult::default());
        loop {
            match table.step() {
                Step::Ask(seat) => {
                    let views = BySeat::from_fn(|seat| agents[seat].view);
                    let hidden = critic::Hidden { table: &table, oracle: &oracle, views };
                    let action = agents[seat].act(self, table.board(seat), &hidden, dice);
                    let strayed = std::mem::take(&mut agents[seat].strayed);
                    seat.others().into_iter().for_each(|other| agents[other].discount(strayed));
                    table.act(seat, action).expect("only legal moves are judged");
                }
                Step::Event(event) => {
                    oracle.follow(&event, &table, self.weights, &mut agents);
                    hand.follow(&event, &table);
                    for (seat, agent) in Seat::ALL.into_iter().zip(&mut agents.0) {
                        agent.follow(&event, self.weights, table.board(seat));
                    }
                    if event == Event::EndHand {
                        for (seat, agent) in Seat::ALL.into_iter().zip(&mut agents.0) {
                            agent.finish(
                                self.weights,
                                table.board(seat),
                                &hand,
                                &mut game.experiences,
                            );
                            agent.view = Judgement::default();
                        }
                    }
                    game.events.push(event);
                }
                Step::Over(_) => return game,
            }
        }
    }
}

/// How the present hand has ended, if it has.
#[derive(Default)]
struct HandResult {
    ending: Option<Ending>,
    winners: BySeat<bool>,
    dealt_in: Option<Seat>,
}

impl HandResult {
    fn follow(&mut self, event: &Event, table: &Table) {
        let dealer = table.board(Seat::default()).situation().dealer;
        match event {
            Event::StartHand(_) => *self = Self::default(),
            Event::Win(win) => {
                self.winners[win.seat] = true;
                self.dealt_in = Some(win.from).filter(|&from| from != win.seat);
                self.ending = Some(Ending::Won { by_dealer: self.winners[dealer] });
            }
            Event::DrawnHand(drawn) => {
                let exhausted =
                    |tenpai: BySeat<bool>| Ending::Exhausted { dealer_tenpai: tenpai[dealer] };
                self.ending = Some(drawn.tenpai.map_or(Ending::Aborted, exhausted));
            }
            _ => {}
        }
    }
}
