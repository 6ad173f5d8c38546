//! What to discard, in sentences.

use super::{Language, percent, say, whole};
use crate::analysis::{Advice, Candidate, Cost};
use crate::game::Action;
use crate::search::Goal;
#[cfg(any(feature = "app", feature = "cli"))]
use crate::tiles::{Points, Wind};

/// The least margins that get a number: in points, placement points, and percentage points.
const LEAST_POINTS: f32 = 1.5;
const LEAST_PLACEMENT: f32 = 0.005;
const LEAST_CHANCE: f32 = 0.05;

impl Language {
    pub(super) fn advice_clauses(self, advice: &Advice) -> Vec<String> {
        let best = &advice.candidates[0];
        let declines = advice.is_for_placement() && best.action != Action::Win;
        if let Some(sheet) = advice.score.as_ref().filter(|_| !declines) {
            return vec![say!(self, "advice-tsumo", value = self.value(&sheet.score))];
        }
        let has_no_yaku = advice.shanten < 0 && advice.score.is_none() && !advice.setup.is_short();
        let mut clauses = Vec::from_iter(has_no_yaku.then(|| say!(self, "advice-no-yaku")));
        let equals = Vec::from_iter(
            advice.candidates[1..advice.tied].iter().map(|it| self.row_in_words(it)),
        );
        clauses.push(match (self.what_to_do(advice), equals.len()) {
            (advice, 0) => advice,
            (advice, count) => say!(
                self,
                "advice-tied",
                advice = advice,
                others = self.list(&equals),
                count = count
            ),
        });
        let is_hopeless = best.win == Some(0.0) && !advice.is_at_table();
        clauses.extend(is_hopeless.then(|| say!(self, "advice-hopeless")));
        if let Some((other, comparison)) = advice.rival().zip(advice.comparison.as_ref()) {
            let margin = self.margin(advice, best, other).filter(|_| !is_hopeless);
            let is_sure =
                best.action == Action::Win || Cost::of(other, best).is_none_or(Cost::is_sure);
            let message = if is_sure { "advice-beats" } else { "advice-edges" };
            clauses.extend(margin.map(|margin| {
                say!(self, message, other = self.subject(other, best), margin = margin)
            }));
            clauses.extend(self.comparison_clauses(comparison, best, other));
        } else if let Some((win, mean_win)) = best.win.zip(best.mean_win).filter(|_| !is_hopeless) {
            clauses.push(say!(self, "advice-wins", win = percent(win), points = whole(mean_win)));
        }
        clauses
    }

    fn what_to_do(self, advice: &Advice) -> String {
        let (best, offer) = (&advice.candidates[0], advice.setup.offer);
        match (best.action, best.discard.map(|tile| self.tile(tile)), offer) {
            (Action::Win, ..) => say!(self, "advice-ron"),
            (Action::North, ..) => say!(self, "advice-north"),
            (Action::NineTerminals, ..) => say!(self, "advice-abort"),
            (Action::Meld(meld), Some(tile), _) => {
                say!(self, "advice-call", meld = self.meld_in_words(&meld), tile = tile)
            }
            (Action::Meld(meld), None, _) => {
                say!(self, "advice-kan", meld = self.meld_in_words(&meld))
            }
            (Action::Riichi, Some(tile), _) => say!(self, "advice-riichi", tile = tile),
            (Action::Riichi, None, _) => say!(self, "advice-best-in-riichi"),
            (_, Some(tile), _) if best.dama => say!(self, "advice-dama", tile = tile),
            (_, Some(tile), _) if best.folding => say!(self, "advice-fold", tile = tile),
            (_, Some(tile), _) => say!(self, "advice-discard", tile = tile),
            (.., Some((_, offered))) if advice.candidates.len() == 1 => {
                say!(self, "advice-no-claim", tile = self.tile(offered.tile))
            }
            (.., Some(_)) => say!(self, "advice-pass"),
            _ if best.dama => say!(self, "advice-best-dama"),
            _ => {
                let (shanten, count) = best.shanten.zip(best.live_count()).unwrap_or_default();
                let message =
                    if best.wins.is_some() { "advice-standing-ready" } else { "advice-standing" };
                say!(self, message, shanten = self.shanten(shanten), count = count)
            }
        }
    }

    /// The lead in what is played for, if the two have figures that can be compared.
    fn margin(self, advice: &Advice, best: &Candidate, other: &Candidate) -> Option<String> {
        let (points, chance) = (best.points? - other.points?, 100.0 * (best.win? - other.win?));
        let placement = best.placement.zip(other.placement).map(|(best, other)| best - other);
        advice.are_comparable(best, other).then(|| match (placement, advice.settings.goal) {
            (Some(lead @ LEAST_PLACEMENT..), _) => {
                say!(self, "margin-placement", placement = format!("{lead:.2}"))
            }
            (None, Goal::Win) if chance >= LEAST_CHANCE => {
                say!(self, "margin-chance", chance = format!("{chance:.1}"))
            }
            (None, Goal::Points) if points >= LEAST_POINTS => {
                say!(self, "margin-points", points = whole(points))
            }
            _ => say!(self, "margin-hair"),
        })
    }

    /// Whether each gap between the moves that were played out is real.
    #[cfg(any(feature = "app", feature = "cli"))]
    pub(crate) fn simulation(self, advice: &Advice) -> String {
        let first = &advice.candidates[0];
        let clause = |other: &Candidate| {
            let message =
                super::key("simulated", crate::analysis::Finding::of(other.simulated?.gap?));
            Some(say!(
                self,
                message,
                first = self.subject(first, other),
                other = self.subject(other, first)
            ))
        };
        self.paragraph(advice.candidates.iter().filter_map(clause).collect())
    }

    /// What the figures assume, and where they fall short.
    #[cfg(any(feature = "app", feature = "cli"))]
    pub(crate) fn notes(self, advice: &Advice, names_flags: bool) -> Vec<String> {
        let (setup, any) =
            (&advice.setup, |test: fn(&Candidate) -> bool| advice.candidates.iter().any(test));
        let aim =
            say!(self, if advice.settings.goal == Goal::Win { "aim-win" } else { "aim-points" });
        let notes = match (advice.exchanges, &advice.board) {
            _ if setup.is_short() => vec![Some(say!(
                self,
                "note-short",
                count = 4 - setup.hand.len() / 3 - setup.melds.len(),
                place = if names_flags { "terminal" } else { "app" }
            ))],
            _ if advice.settings.goal == Goal::Tiles => Vec::new(),
            (Some(searched), _) => vec![
                Some(say!(self, "note-solo", aim = aim, count = searched)),
                (advice.settings.exchanges.filter(|&asked| asked > searched))
                    .map(|it| say!(self, "note-budget", count = it)),
                any(Candidate::is_narrowed).then(|| say!(self, "note-narrowed")),
                any(|row| row.points.is_none()).then(|| say!(self, "note-not-searched")),
            ],
            (None, board) => {
                let totals = board.as_ref().filter(|_| setup.scores.is_some()).map(|board| {
                    let situation = board.situation();
                    let sticks = Points::STICK * i32::from(situation.sticks);
                    (
                        situation.scores.0.into_iter().sum::<Points>() + sticks,
                        setup.rules.total_score(),
                    )
                });
                vec![
                    Some(say!(
                        self,
                        if advice.is_for_placement() { "note-placement" } else { "note-table" },
                        aim = aim,
                        players = setup.players().count()
                    )),
                    any(Candidate::is_narrowed).then(|| say!(self, "note-judged")),
                    (setup.seat_wind == Wind::East
                        && advice.needs.iter().flatten().any(|it| it.place > 1))
                    .then(|| say!(self, "note-dealer")),
                    totals
                        .filter(|it| it.0 != it.1)
                        .map(|it| say!(self, "note-total", total = it.0.0, due = it.1.0)),
                ]
            }
        };
        notes.into_iter().flatten().collect()
    }
}
