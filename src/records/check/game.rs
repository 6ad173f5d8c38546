//! The check of a whole game: the ledger, and how each hand follows from the last.

use ahash::HashSet;

use super::hand::HandCheck;
use super::{Amounts, Doubt, Finding, Objections, Report, Severity, Subject, listed};
use crate::game::{Deal, DrawReason, DrawnHand, Ending, Event, Length, Rules, Situation, Win};
use crate::phrase::{Phrase, phrase};
use crate::records::Record;
use crate::tiles::{BySeat, Points, Seat};

pub(super) fn check(record: &Record, rules: Rules) -> Report {
    let mut game = GameCheck {
        record,
        rules,
        situation: Situation::starting(&rules),
        hand: None,
        progress: Progress::NotStarted,
        is_exact: true,
        objections: Objections::default(),
        said: HashSet::default(),
        report: Report::default(),
    };
    for (index, event) in record.events.iter().enumerate() {
        game.see(index, event);
        while !game.objections.0.is_empty() {
            let (severity, subject, message) = game.objections.0.remove(0);
            game.enter(index, severity, subject, message);
        }
    }
    Report { is_over: game.is_over(), ..game.report }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Progress {
    NotStarted,
    Playing,
    /// With how the hand ended, if that can be told.
    Settled(Option<Ending>),
    /// By nagashi mangan, after which hosts differ on who deals.
    SettledByNagashi(Option<Ending>),
}

struct GameCheck<'a> {
    record: &'a Record,
    rules: Rules,
    situation: Situation,
    /// None if the hand cannot be followed.
    hand: Option<HandCheck>,
    progress: Progress,
    /// Whether `situation` can be trusted to judge the next hand's start.
    is_exact: bool,
    objections: Objections,
    /// Each message so far, with the number of its hand unless it is about the whole game.
    said: HashSet<(Option<u64>, Phrase)>,
    report: Report,
}

impl GameCheck<'_> {
    fn enter(&mut self, event: usize, severity: Severity, subject: Subject, message: Phrase) {
        let (line, situation) = (self.record.lines[event], self.situation);
        // One fault should not be reported again at every later score.
        self.is_exact &= severity == Severity::Note;
        let hand = (subject != Subject::Rule).then_some(self.report.hands);
        let mut finding = None;
        if !message.is_empty() && self.said.insert((hand, message.clone())) {
            finding = Some(self.report.findings.len());
            self.report.findings.push(Finding { severity, line, situation, message });
        }
        if severity == Severity::Fault || subject != Subject::Event {
            self.report.doubts.push(Doubt { event, situation, severity, subject, finding });
        }
    }

    fn listed(&self, amounts: Amounts) -> String {
        listed(amounts, self.rules.players)
    }

    /// Notes that the game ends earlier or later than it should.
    fn other_ending(&mut self, would: &str) {
        let is_tenhous = self.rules
            == Rules::TENHOU.for_players(self.rules.players).with_length(self.rules.length);
        let whose = if is_tenhous { "Tenhou's present" } else { "its" };
        let message = format!("under {whose} rules the game would {would}");
        self.objections.other_rule(Severity::Note, Phrase::untranslated(message));
    }

    fn see(&mut self, index: usize, event: &Event) {
        let filled = match event {
            Event::StartGame(_) | Event::EndHand => None,
            Event::StartHand(deal) => Some(self.deal(deal)),
            Event::EndGame(scores) => Some(Event::EndGame(self.end(*scores))),
            Event::Win(win) => Some(Event::Win(Box::new(self.win(index, win)))),
            Event::DrawnHand(drawn) => Some(Event::DrawnHand(Box::new(self.draw(index, drawn)))),
            _ => return self.play(event),
        };
        self.report.filled.extend(filled.map(|event| (index, event)));
    }

    fn deal(&mut self, deal: &Deal) -> Event {
        let Deal { round, dealer, counters: honba, .. } = *deal;
        let before = self.situation;
        let (sticks, scores) =
            (deal.sticks.unwrap_or(before.sticks), deal.scores.unwrap_or(before.scores));
        self.situation = Situation { round, dealer, counters: honba, sticks, scores, ..before };
        self.check_succession(before);
        let filled = Deal { sticks: Some(sticks), scores: Some(scores), ..deal.clone() };
        self.report.hands += 1;
        (self.progress, self.is_exact) = (Progress::Playing, true);
        let red_fives = self.record.start().and_then(|start| start.red_fives);
        self.hand = HandCheck::new(&filled, self.rules, red_fives, &mut self.objections);
        Event::StartHand(Box::new(filled))
    }

    fn ending(&self) -> Option<Ending> {
        match self.progress {
            Progress::Settled(ending) | Progress::SettledByNagashi(ending) => ending,
            Progress::NotStarted | Progress::Playing => None,
        }
    }

    /// The length of the game, if the log gives it.
    fn stated_length(&self) -> Option<Length> {
        self.record.start()?.length
    }

    fn is_over(&self) -> bool {
        let rules = &self.rules;
        self.ending().is_some_and(|ending| self.situation.next_under(ending, rules).is_none())
    }

    fn check_succession(&mut self, before: Situation) {
        if self.progress == Progress::Playing {
            return self.objections.note("the hand before has no result");
        }
        let Some(ending) = self.ending().filter(|_| self.is_exact) else { return };
        let now = self.situation;
        let place = |it: &Situation| (it.round, it.dealer, it.counters);
        let rules = self.rules.with_length(self.stated_length().unwrap_or_default());
        match before.next_under(ending, &rules) {
            Some(due) if place(&due) != place(&now) => {
                let message = phrase!(
                    "fault-hand-due",
                    round = due.round,
                    counters = due.counters,
                    dealer = due.dealer
                );
                if self.record.may_skip_hands && place(&due) < place(&now) {
                    // Tenhou's editor saves a selection of hands.
                    return self.objections.note(format_args!("hands are missing: {message}"));
                } else if matches!(self.progress, Progress::SettledByNagashi(_)) {
                    self.objections.note(format_args!("{message}; hosts differ after nagashi"));
                } else {
                    self.objections.fault(message);
                }
            }
            None if self.stated_length().is_some() => self.other_ending("be over"),
            // It may be a longer game, so there is nothing to say, but a house rule may explain it.
            None => self.objections.other_rule(Severity::Note, Phrase::untranslated("")),
            _ => {}
        }
        if now.scores != before.scores {
            let (now, due) = (self.listed(now.scores), self.listed(before.scores));
            self.objections.wrong_amounts(phrase!("fault-scores", now, due));
        } else if now.sticks != before.sticks {
            let (now, due) = (now.sticks, before.sticks);
            self.objections.wrong_amounts(phrase!("fault-sticks", now, due));
        }
    }

    fn play(&mut self, event: &Event) {
        if let Event::RiichiAccepted(seat) = *event {
            self.take_stick(seat);
        }
        let Some(hand) = &mut self.hand else { return };
        if self.progress != Progress::Playing {
            self.objections.fault(phrase!("fault-after-result"));
            self.hand = None;
        } else if !hand.play(event, &mut self.objections) {
            self.hand = None;
        }
    }

    fn take_stick(&mut self, seat: Seat) {
        self.situation.scores[seat] -= Points::STICK;
        self.situation.sticks = self.situation.sticks.saturating_add(1);
    }

    /// What the result at `index` pays according to the log: by its own word, or failing that by
    /// the scores that come next.
    fn logged_payments(
        &mut self,
        index: usize,
        deltas: Option<Amounts>,
        scores: Option<Amounts>,
    ) -> Option<Amounts> {
        let before = self.situation.scores;
        let change = |after: Amounts| BySeat::from_fn(|seat| after[seat] - before[seat]);
        if let (Some(deltas), Some(scores)) = (deltas, scores)
            && self.is_exact
            && deltas != change(scores)
        {
            let (deltas, before, scores) =
                (self.listed(deltas), self.listed(before), self.listed(scores));
            self.objections.wrong_amounts(phrase!("fault-sum", deltas, before, scores));
        }
        let mut later = self.record.events[index + 1..].iter();
        let next_scores = match later.find(|event| **event != Event::EndHand) {
            Some(Event::StartHand(deal)) if self.progress == Progress::Playing => deal.scores,
            _ => None,
        };
        deltas.or(scores.or(next_scores).map(change))
    }

    /// Pays, and gives the scores afterwards if they are known.
    fn pay(&mut self, deltas: Option<Amounts>, scores: Option<Amounts>) -> Option<Amounts> {
        self.is_exact &= deltas.is_some();
        self.situation.pay(deltas.unwrap_or_default());
        self.situation.scores = scores.unwrap_or(self.situation.scores);
        deltas.map(|_| self.situation.scores)
    }

    fn win(&mut self, index: usize, win: &Win) -> Win {
        let deltas = self.logged_payments(index, win.deltas, win.scores);
        let mut win = Win { deltas, ..win.clone() };
        let later = self.record.events[index + 1..].iter().take(3);
        let later_winners = later.map_while(|event| match event {
            Event::Win(later) => Some(later.seat),
            _ => None,
        });
        if let Some(hand) = &mut self.hand {
            win = hand.win(win, later_winners, &mut self.objections);
        }
        self.report.wins += 1;
        self.report.unscored_wins += u64::from(win.score.is_none());
        win.scores = self.pay(win.deltas, win.scores);
        self.situation.sticks = 0;
        let dealer_won = self.ending() == Some(Ending::Won { by_dealer: true });
        let by_dealer = dealer_won || win.seat == self.situation.dealer;
        self.progress = Progress::Settled(Some(Ending::Won { by_dealer }));
        win
    }

    fn draw(&mut self, index: usize, drawn: &DrawnHand) -> DrawnHand {
        if self.progress != Progress::Playing && self.hand.take().is_some() {
            self.objections.fault(phrase!("fault-second-result"));
        }
        if let Some(seat) = self.hand.as_ref().and_then(HandCheck::unpaid_fourth_riichi) {
            self.take_stick(seat);
        }
        let deltas = self.logged_payments(index, drawn.deltas, drawn.scores);
        let mut drawn = DrawnHand { deltas, ..drawn.clone() };
        if let Some(hand) = self.hand.take() {
            drawn = hand.draw(drawn, &mut self.objections);
        }
        drawn.scores = self.pay(drawn.deltas, drawn.scores);
        let dealer = self.situation.dealer;
        let exhausted = drawn.tenpai.map(|it| Ending::Exhausted { dealer_tenpai: it[dealer] });
        self.progress = match drawn.reason {
            Some(DrawReason::Exhaustive) => Progress::Settled(exhausted),
            Some(DrawReason::Nagashi) => Progress::SettledByNagashi(exhausted),
            Some(DrawReason::Penalty) | None => Progress::Settled(None),
            Some(_) => Progress::Settled(Some(Ending::Aborted)),
        };
        drawn
    }

    fn end(&mut self, logged: Option<Amounts>) -> Option<Amounts> {
        if self.progress == Progress::Playing {
            self.objections.note("the last hand has no result");
            return logged;
        }
        let due = self.situation.final_scores_under(&self.rules);
        if !self.is_exact {
            return logged;
        }
        if self.ending().is_some() && self.stated_length().is_some() && !self.is_over() {
            self.other_ending("go on");
        }
        match logged.filter(|&logged| logged != due) {
            Some(logged) if logged == self.situation.scores => {
                self.objections.note("the riichi sticks left at the end go to nobody");
            }
            Some(logged) => {
                let (logged, due) = (self.listed(logged), self.listed(due));
                let message = phrase!("fault-final-scores", logged, due);
                self.objections.wrong_amounts(message);
            }
            None => {}
        }
        logged.or(Some(due))
    }
}
