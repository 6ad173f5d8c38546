//! Sets what the weights say in a game against what happened in it.

use std::sync::Arc;

use rand::RngExt;
use rayon::prelude::*;

use super::calibration::{Calibration, Forecasts, WIN_UNIT};
use super::players::{fast, full, play_game, stakes};
use super::rare::Met;
use super::rare_audit;
use super::standings::Standings;
use super::study::{Play, each_game, study};
use crate::game::{Action, Board, BoardError, Event, Rules};
use crate::model::net::Activations;
use crate::model::{Model, Objective, Weights, placement};
use crate::policy::full::Full;
use crate::policy::{Candidate, Decision, Policy};
use crate::records::Record;
use crate::stats::{Rate, generator};
use crate::tiles::{BySeat, Points, Seat, Tile};

/// Where a tile's danger against a riichi starts to count as high.
const DANGEROUS: f32 = 0.03;
/// The shanten from which a hand counts as far.
const FAR: i8 = 2;

/// How often the players did as `full` would, at one kind of choice.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Agreement {
    pub(crate) same: Rate,
    /// For a choice of yes or no, how often each side said yes.
    pub(crate) ours: Rate,
    pub(crate) theirs: Rate,
}

#[derive(Debug, Default)]
pub(crate) struct Audit {
    forecasts: Forecasts,
    /// After a player's own draw, outside riichi, with red and plain fives alike.
    pub(crate) discards: Agreement,
    pub(crate) calls: Agreement,
    pub(crate) riichi: Agreement,
}

/// One game under audit.
struct Auditor {
    audit: Audit,
    players: BySeat<Full>,
    boards: BySeat<Board>,
    /// What was expected of each discard made in this hand, and the score then.
    played: BySeat<Vec<(Candidate, Points)>>,
    /// The score of each winner, once paid.
    won: BySeat<Option<Points>>,
    /// Whether `full` would take the tile on offer, for each seat that could.
    would_call: BySeat<Option<bool>>,
}

impl Agreement {
    fn record(&mut self, ours: bool, theirs: bool) {
        self.same.record(ours == theirs);
        self.ours.record(ours);
        self.theirs.record(theirs);
    }

    fn merge(&mut self, other: Self) {
        self.same.merge(other.same);
        self.ours.merge(other.ours);
        self.theirs.merge(other.theirs);
    }
}

impl Audit {
    /// Adds games of `fast` against itself, numbered from `first`, on walls that training never deals.
    pub(crate) fn add_self_play(
        &mut self,
        weights: &Arc<Weights>,
        seed: u64,
        first: u64,
        games: u64,
    ) {
        let game = |index: usize| {
            let (seed, index) = (seed.rotate_left(32) ^ 2, first + index as u64);
            let (dice, mut met) = (&mut generator(seed, index), Met::default());
            let fast = |_| fast(weights, Objective::default());
            let players = BySeat::from_fn(fast);
            let (events, _) = play_game(weights.players, dice.random(), players, |table, seat| {
                met.watch(table, seat);
            });
            let rules = Rules::TENHOU.for_players(weights.players);
            let mut audit = Self::of_game(&events, rules, weights, fast, index)
                .expect("the table deals only possible events");
            for (rare, table, seat) in met.with_deals(rules, dice) {
                rare_audit::add(&mut audit.forecasts, rare, table, seat, weights, dice);
            }
            audit
        };
        let audits: Vec<_> = (0..games as usize).into_par_iter().map(game).collect();
        audits.into_iter().for_each(|audit| self.merge(audit));
    }

    /// Adds saved games that show every hand. A fault names the place of its game.
    pub(crate) fn add_records(
        &mut self,
        weights: &Arc<Weights>,
        records: &[Record],
    ) -> Result<(), (usize, BoardError)> {
        let game = |place, record: &Record| {
            // Each player is set against `full` playing for the same stakes.
            let full = |seat| full(weights, stakes(record, seat));
            Self::of_game(&record.events, record.rules, weights, full, place)
        };
        each_game(records, game)?.into_iter().for_each(|audit| self.merge(audit));
        Ok(())
    }

    pub(crate) fn calibration(&self) -> Vec<Calibration> {
        self.forecasts.calibration()
    }

    fn merge(&mut self, other: Self) {
        self.forecasts.merge(other.forecasts);
        self.discards.merge(other.discards);
        self.calls.merge(other.calls);
        self.riichi.merge(other.riichi);
    }

    fn of_game(
        events: &[Event],
        rules: Rules,
        weights: &Weights,
        player: impl Fn(Seat) -> Full,
        index: u64,
    ) -> Result<Self, BoardError> {
        let mut auditor = Auditor {
            audit: Self::default(),
            players: BySeat::from_fn(player),
            boards: BySeat::from_fn(|seat| Board::new(seat, rules)),
            played: BySeat::default(),
            won: BySeat::default(),
            would_call: BySeat::default(),
        };
        let lessons = study(events, rules, weights, Play::Audited, generator(0, index))?;
        for (&model, samples) in Model::READERS.iter().zip(&lessons.0) {
            let net = weights[model].prime(&[]);
            for sample in samples {
                let predicted =
                    net.predict_from(&sample.inputs, sample.prior, &mut Activations::default());
                for ((name, predicted), actual) in
                    predictions(model).iter().zip(predicted).zip(sample.targets)
                {
                    auditor.audit.forecasts.add(name, predicted, actual);
                }
            }
        }
        Standings::of(events, rules)
            .inspect(|standings| auditor.audit.add_places(standings, weights));
        events.iter().try_for_each(|event| auditor.follow(event))?;
        Ok(auditor.audit)
    }

    fn add_places(&mut self, standings: &Standings, weights: &Weights) {
        let players = weights.players;
        for (start, seat) in
            standings.starts.iter().flat_map(|start| players.seats().map(move |seat| (start, seat)))
        {
            let chances = placement::places_from(weights, start, standings.length, seat);
            let is_late = start.hands_after(standings.length) <= 1;
            for (place, name) in predictions(Model::Placement)[..players.count()].iter().enumerate()
            {
                let actual = f32::from(standings.places[seat] == place);
                self.forecasts.add(name, chances[place], actual);
                match place {
                    0 if is_late => {
                        self.forecasts.add("first, last two hands", chances[place], actual);
                    }
                    2 if is_late && players.count() == 3 => {
                        self.forecasts.add("third, last two hands", chances[place], actual);
                    }
                    3 if is_late => {
                        self.forecasts.add("fourth, last two hands", chances[place], actual);
                    }
                    _ => {}
                }
            }
        }
    }
}

/// The name of each output of a reader.
fn predictions(model: Model) -> &'static [&'static str] {
    match model {
        Model::Tenpai => &["can ron", "ready at the draw"],
        Model::Wait => &["waits on a tile"],
        Model::Size => &[
            "ron of 1000",
            "ron of 2000",
            "ron of 3900",
            "mangan ron",
            "haneman ron",
            "larger ron",
        ],
        Model::Wall => &["tile is in the wall"],
        Model::Release => &["tile's discard rate"],
        Model::Placement => &["first place", "second place", "third place", "fourth place"],
        Model::Judge => &[],
    }
}

impl Auditor {
    fn follow(&mut self, event: &Event) -> Result<(), BoardError> {
        self.see_claim(event);
        match event {
            &Event::Riichi(seat) => {
                let ours = self.players[seat].choose(&self.boards[seat]);
                self.audit.riichi.record(ours == Action::Riichi, true);
            }
            &Event::Discard { seat, tile, .. } if self.boards[seat].forced_discard().is_none() => {
                let decision = self.players[seat].decide(&self.boards[seat]);
                self.see_discard(seat, tile, &decision);
                self.see_dangers(seat, &decision);
            }
            Event::Win(win) => {
                let gain = win.deltas.unwrap_or_default()[win.seat];
                self.won[win.seat] = Some(self.score(win.seat) + gain);
            }
            Event::EndHand => self.finish_hand(),
            _ => {}
        }
        self.boards.apply(event)?;
        if let Event::Discard { .. } = event {
            self.would_call = BySeat::from_fn(|seat| {
                let board = &self.boards[seat];
                (board.must_act() && !board.can_win())
                    .then(|| self.players[seat].choose(board) != Action::Pass)
            });
        }
        Ok(())
    }

    fn score(&self, seat: Seat) -> Points {
        self.boards[seat].situation().scores[seat]
    }

    /// Another player's claim hides what the rest would have done.
    fn see_claim(&mut self, event: &Event) {
        let caller = match *event {
            Event::RiichiAccepted(_) | Event::Indicator(_) => return,
            Event::Meld { seat, .. } => Some(seat),
            Event::Draw { .. } => None,
            _ => return self.would_call = BySeat::default(),
        };
        for (seat, ours) in std::mem::take(&mut self.would_call).iter() {
            if let Some(ours) = ours.filter(|_| caller.is_none_or(|caller| caller == seat)) {
                self.audit.calls.record(ours, caller.is_some());
            }
        }
    }

    fn see_discard(&mut self, seat: Seat, tile: Tile, decision: &Decision) {
        let (board, candidates) = (&self.boards[seat], decision.candidates());
        if let Some(best) = candidates
            .iter()
            .find_map(|candidate| candidate.discard)
            .filter(|_| board.drawn().is_some())
        {
            self.audit.discards.same.record(best.kind() == tile.kind());
        }
        if board.can_riichi() {
            self.audit.riichi.record(decision.action() == Action::Riichi, false);
        }
        let played = candidates.iter().find(|it| it.action.discarded() == Some(tile));
        let score = self.score(seat);
        self.played[seat].extend(played.map(|played| (played.clone(), score)));
    }

    /// Each tile in hand, against each riichi.
    fn see_dangers(&mut self, seat: Seat, decision: &Decision) {
        let discards =
            decision.candidates().iter().filter_map(|it| it.action.discarded().zip(it.danger));
        for (tile, dangers) in discards {
            for other in
                seat.others().into_iter().filter(|&other| self.boards[other].me().in_riichi())
            {
                let name = match (tile.kind().is_honour(), dangers[other]) {
                    (_, 0.0) => continue,
                    (false, ..DANGEROUS) => "riichi waits on a suit, under 3%",
                    (false, _) => "riichi waits on a suit, over 3%",
                    (true, ..DANGEROUS) => "riichi waits on an honour, under 3%",
                    (true, _) => "riichi waits on an honour, over 3%",
                };
                let deals_in = self.boards[other].score_ron(tile, &[]).is_some();
                self.audit.forecasts.add(name, dangers[other], deals_in.into());
            }
        }
    }

    fn finish_hand(&mut self) {
        for (played, won) in
            std::mem::take(&mut self.played).0.into_iter().zip(std::mem::take(&mut self.won).0)
        {
            let mut gets_ready = won.is_some();
            for (Candidate { shanten, win, tenpai, mean_win, .. }, before) in
                played.into_iter().rev()
            {
                gets_ready |= shanten == Some(0);
                let [wins, readies, size] = match shanten {
                    Some(FAR..) => ["far hand wins", "far hand gets ready", "far hand's win"],
                    Some(1) => {
                        ["1-shanten hand wins", "1-shanten hand gets ready", "1-shanten hand's win"]
                    }
                    _ => ["ready hand wins", "", "ready hand's win"],
                };
                let mut add = |name, predicted: Option<f32>, actual: Option<f32>| {
                    predicted.zip(actual).inspect(|&(predicted, actual)| {
                        self.audit.forecasts.add(name, predicted, actual);
                    });
                };
                add(wins, win, Some(won.is_some().into()));
                add(readies, tenpai.filter(|_| shanten > Some(0)), Some(gets_ready.into()));
                add(
                    size,
                    mean_win.map(|points| points / WIN_UNIT),
                    won.map(|after| (after - before).0 as f32 / WIN_UNIT),
                );
            }
        }
    }
}
