//! The games that training plays, and what each decision in them teaches the judge.

mod agent;
pub(super) mod critic;
mod explore;
mod fate;
mod returns;
mod shadow;
mod typed;
mod weighing;

use rand::RngExt;

use super::rare::{self, Rare};
use crate::game::{Event, Rules, Step, Table};
use crate::model::Weights;
use crate::model::net::Net;
use crate::policy::HandResult;
use crate::policy::luck::Oracle;
use crate::stats::Generator;
use crate::tiles::{BySeat, Players, Seat};
use agent::Agent;
use explore::Style;
pub(super) use fate::Fate;
pub(super) use returns::Experience;
pub(super) use shadow::Contrast;
pub(super) use typed::{Typed, as_typed};
pub(super) use weighing::{Shared, Tried};

/// What the games of one batch are played with.
pub(super) struct Field<'a> {
    pub(super) weights: &'a Weights,
    pub(super) critic: &'a Net,
}

/// One game, and the rare positions that are played beside it.
pub(super) struct Game {
    pub(super) events: Vec<Event>,
    /// Those of another game, which began at its last hand.
    pub(super) last_hands: Vec<Event>,
    pub(super) rules: Rules,
    pub(super) experiences: Vec<Experience>,
}

impl Field<'_> {
    /// In a `quiet` game the seats stray far less.
    pub(super) fn play(&self, quiet: bool, dice: &mut Generator) -> Game {
        let (rules, mut experiences) = (rare::rules(self.weights.players, dice), Vec::new());
        let styles = |quiet, dice: &mut Generator| {
            BySeat::from_fn(|_| Style::draw(self.weights.age.in_all(), quiet, dice))
        };
        let mut play =
            |table, styles, rare, dice: &mut Generator, watch: &mut dyn FnMut(&Table, Seat)| {
                let is_one_hand = !matches!(rare, None | Some(Rare::LastHand));
                self.play_on(table, (styles, is_one_hand), &mut experiences, dice, watch)
            };

        let (table, mut met) = (Table::new(rules, dice.random()), rare::Met::default());
        let events =
            play(table, styles(quiet, dice), None, dice, &mut |table, seat| met.watch(table, seat));
        let mut last_hands = Vec::new();
        for (rare, table, seat) in met.with_deals(rules, dice) {
            let mut styles = styles(false, dice);
            if rare == Rare::Yakuman {
                styles[seat].traces_whole = true;
                // The others would learn that yakuman are common.
                seat.others().into_iter().for_each(|other| styles[other].teaches = false);
            }
            let events = play(table, styles, Some(rare), dice, &mut |_, _| ());
            if rare == Rare::LastHand {
                last_hands = events;
            }
        }
        Game { events, last_hands, rules, experiences }
    }

    /// Plays to the end of the game, or of the hand. `watch` sees each seat as it is asked.
    fn play_on(
        &self,
        mut table: Table,
        (styles, is_one_hand): (BySeat<Style>, bool),
        experiences: &mut Vec<Experience>,
        dice: &mut Generator,
        watch: &mut dyn FnMut(&Table, Seat),
    ) -> Vec<Event> {
        let (mut agents, mut events) = (BySeat(styles.0.map(Agent::new)), Vec::new());
        let (mut oracle, mut hand) = (Oracle::of(&table), HandResult::default());
        let players = self.weights.players;
        loop {
            match table.step() {
                Step::Ask(seat) => {
                    watch(&table, seat);
                    let views = BySeat::from_fn(|seat| agents[seat].view);
                    let hidden = critic::Hidden { table: &table, oracle: &oracle, views };
                    let action = agents[seat].act(self, table.board(seat), &hidden, dice);
                    take_back_stray(&mut agents, players, seat);
                    table.act(seat, action).expect("only legal moves are judged");
                }
                Step::Event(event) => {
                    hand.follow(&event, &table);
                    let draw = oracle.follow(&event, &table);
                    for (seat, agent) in players.seats().zip(&mut agents.0) {
                        let board = table.board(seat);
                        draw.iter().for_each(|draw| agent.see_luck(draw, self.weights, board));
                        agent.follow(&event, self.weights, board);
                        if event == Event::EndHand {
                            agent.finish(self.weights, board, &hand, experiences);
                        }
                    }
                    if is_one_hand && event == Event::EndHand {
                        return events;
                    }
                    events.push(event);
                }
                Step::Over(_) => return events,
            }
        }
    }
}

/// What `seat` gave up by straying is no merit of the others, and real opponents would not do it.
/// Each gives back what its own chances gained, and they share the rest alike.
fn take_back_stray(agents: &mut BySeat<Agent>, players: Players, seat: Seat) {
    let stray = std::mem::take(&mut agents[seat].strayed);
    if stray.value > 0.0 {
        let others = players.others(seat);
        let gains = Vec::from_iter(
            others.clone().map(|it| agents[it].unstray(players.rival(seat, it), stray)),
        );
        let rest = (stray.value - gains.iter().sum::<f32>()) / gains.len() as f32;
        others.zip(gains).for_each(|(it, gain)| agents[it].discount(gain + rest));
    }
}
