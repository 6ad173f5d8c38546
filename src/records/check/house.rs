//! Finding the house rules of a log that does not state them.

use super::{Finding, Report, Severity, game};
use crate::game::{Rules, Setting};
use crate::records::Record;
use crate::tiles::Points;

/// What leagues change, the more usual first.
const HOUSE_RULES: [fn(&mut Rules); 19] = [
    |rules| rules.kiriage_mangan = true,
    |rules| rules.riichi_under_1000 = true,
    |rules| rules.late_riichi = true,
    |rules| rules.kan_dora = false,
    |rules| rules.ippatsu = false,
    |rules| rules.four_red_fives = true,
    |rules| rules.four_winds_aborts = false,
    |rules| rules.four_kans_aborts = false,
    |rules| rules.four_riichi_aborts = false,
    |rules| rules.nagashi_mangan = false,
    |rules| rules.honba_to_all_winners = true,
    |rules| rules.honba_points = Points(1500),
    |rules| rules.counted_yakuman = false,
    |rules| rules.double_wind_4_fu = false,
    |rules| rules.bust_ends_game = false,
    |rules| rules.sudden_death = false,
    |rules| rules.last_dealer_stops = false,
    |rules| rules.dealer_stays_on_tenpai = false,
    |rules| rules.ura_dora = false,
];

impl Record {
    /// Takes on one switch after another, for as long as one leaves fewer things unexplained.
    pub(super) fn explain(&mut self, mut report: Report) -> Report {
        let (assumed, first) = (self.rules, report.doubts.clone());
        while !report.doubts.is_empty() {
            let others = HOUSE_RULES.into_iter().filter_map(|change| {
                let mut rules = self.rules;
                change(&mut rules);
                let is_open = rules != self.rules && self.asked.switched(rules) == rules;
                is_open.then(|| (game::check(self, rules), rules))
            });
            match others.min_by_key(|(other, _)| other.doubts.len()) {
                Some((better, rules)) if better.doubts.len() < report.doubts.len() => {
                    report = better;
                    self.set_rules(rules);
                }
                _ => break,
            }
        }
        let settings: Vec<_> =
            Setting::between(assumed, self.rules).map(|it| it.to_string()).collect();
        let explained =
            first.iter().find(|doubt| !report.doubts.contains(doubt)).or(first.first()).copied();
        if let Some((line, situation)) = explained.filter(|_| !settings.is_empty()) {
            let message = format!(
                "the log does not state its rules, and is read as with --rules {}",
                settings.join(",")
            );
            self.warn_after_check(message.clone());
            report.findings.push(Finding { severity: Severity::Note, line, situation, message });
            report.findings.sort_by_key(|finding| finding.line);
        }
        report
    }
}
