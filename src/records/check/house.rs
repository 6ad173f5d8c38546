//! Finding the house rules of a log that does not state them.

use super::{Doubt, Finding, Report, Severity, Subject, game};
use crate::game::{Event, Rules, Setting};
use crate::phrase::phrase;
use crate::records::Record;
use crate::tiles::Points;

type Switch = fn(&mut Rules);

/// What leagues change and a log can show, by a tile, an exact payment or the order of its hands.
/// The more usual come first.
const SHOWN: [Switch; 15] = [
    |rules| rules.kiriage_mangan = true,
    |rules| rules.kan_dora = false,
    |rules| rules.ippatsu = false,
    |rules| rules.four_red_fives = true,
    |rules| rules.double_yakuman = true,
    |rules| rules.liable_for_whole_hand = false,
    |rules| rules.nagashi_mangan = false,
    |rules| rules.honba_to_all_winners = true,
    |rules| rules.honba_points = Points(500) * (rules.players.count() as i32 - 1),
    |rules| rules.counted_yakuman = false,
    |rules| rules.double_wind_4_fu = false,
    |rules| rules.bust_ends_game = false,
    |rules| rules.sudden_death = false,
    |rules| rules.last_dealer_stops = false,
    |rules| rules.dealer_stays_on_tenpai = false,
];

/// What leagues change too, but whose only trace is the very fault that it would excuse. These are
/// suggested, and never assumed.
const EXCUSES: [Switch; 7] = [
    |rules| rules.riichi_under_1000 = true,
    |rules| rules.late_riichi = true,
    |rules| rules.four_winds_aborts = false,
    |rules| rules.four_kans_aborts = false,
    |rules| rules.four_riichi_aborts = false,
    |rules| rules.ura_dora = false,
    |rules| rules.kan_dora = false,
];

impl Record {
    /// Takes on one switch after another, for as long as one explains something.
    pub(super) fn explain(&mut self, mut report: Report) -> Report {
        let (assumed, first) = (self.rules, report.doubts.clone());
        loop {
            let shown = SHOWN.into_iter().filter_map(|switch| self.try_switch(switch, &report));
            let best = shown
                .filter(|(rules, _)| {
                    rules.kan_dora == self.rules.kan_dora || self.has_no_kan_dora()
                })
                .min_by_key(|(_, better)| better.doubts.len());
            let Some((rules, better)) = best else { break };
            report = better;
            self.set_rules(rules);
        }
        for switch in EXCUSES {
            let Some((rules, better)) = self.try_switch(switch, &report) else { continue };
            let excused = report.doubts.iter().filter(|doubt| !better.has(doubt));
            for finding in excused.filter_map(|doubt| doubt.finding) {
                let (fault, rules) =
                    (&mut report.findings[finding].message, named(self.rules, rules));
                *fault = phrase!("fault-or-house-rule", fault = *fault, rules);
            }
        }
        if let Some(&Doubt { event, situation, .. }) = first.iter().find(|old| !report.has(old)) {
            let message = phrase!("log-guessed-rules", rules = named(assumed, self.rules));
            self.warn_after_check(message.clone());
            let line = self.lines[event];
            report.findings.push(Finding { severity: Severity::Note, line, situation, message });
            report.findings.sort_by_key(|finding| finding.line);
        }
        report
    }

    /// The rules with `switch` and the check under them, if that removes a doubt of `report` and
    /// adds none. Counting would not do: one new fault can end the check of a hand that has many.
    fn try_switch(&self, switch: Switch, report: &Report) -> Option<(Rules, Report)> {
        let mut rules = self.rules;
        switch(&mut rules);
        if report.doubts.is_empty() || rules == self.rules || self.asked.switched(rules) != rules {
            return None;
        }
        let other = game::check(self, rules);
        let removed = || report.doubts.iter().filter(|doubt| !other.has(doubt));
        let mends_fault = removed().any(|doubt| doubt.severity == Severity::Fault);
        // A fault keeps the end of its hand from being judged, so mending one may bring that up.
        let is_uncovered = |doubt: &Doubt| {
            mends_fault && (doubt.severity, doubt.subject) == (Severity::Note, Subject::Rule)
        };
        let adds = other.doubts.iter().any(|doubt| !report.has(doubt) && !is_uncovered(doubt));
        (removed().next().is_some() && !adds).then_some((rules, other))
    }

    /// Whether there is more than one missing indicator to go by: a second kan, or a riichi that wins
    /// with no under-dora, which the rules without kan dora lack too.
    fn has_no_kan_dora(&self) -> bool {
        let (mut kans, mut in_riichi) = (0, Vec::new());
        self.events.iter().any(|event| {
            match event {
                Event::StartHand(_) => in_riichi.clear(),
                Event::Riichi(seat) => in_riichi.push(*seat),
                Event::Meld { meld, .. } => kans += usize::from(meld.is_kan()),
                Event::AddedKan { .. } => kans += 1,
                Event::Win(win) if in_riichi.contains(&win.seat) => {
                    return win.ura_indicators.as_ref().is_some_and(Vec::is_empty);
                }
                _ => {}
            }
            kans > 1
        })
    }
}

impl Report {
    fn has(&self, doubt: &Doubt) -> bool {
        let start = self.doubts.partition_point(|own| own.event < doubt.event);
        let mut at_event = self.doubts[start..].iter().take_while(|own| own.event == doubt.event);
        at_event.any(|own| (own.severity, own.subject) == (doubt.severity, doubt.subject))
    }
}

/// The switches that make `to` of `from`, as `--rules` takes them.
fn named(from: Rules, to: Rules) -> String {
    Vec::from_iter(Setting::between(from, to).map(|setting| setting.to_string())).join(",")
}
