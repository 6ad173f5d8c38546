//! A player whose moves are overruled by tactics that a user has written.

mod measure;
mod rule;

use super::{Candidate, Decision, Policy};
use crate::game::{Action, Board};
use crate::stats::Rate;
use measure::{Measure, OfMove};
pub(crate) use rule::Tactic;
use rule::{Condition, Deed};

pub(super) struct Tactician {
    inner: Box<dyn Policy>,
    tactics: Vec<Tactic>,
    changed: Rate,
}

impl Tactician {
    pub(super) fn new(inner: Box<dyn Policy>, tactics: Vec<Tactic>) -> Self {
        Self { inner, tactics, changed: Rate::default() }
    }

    fn count(&mut self, board: &Board, is_changed: bool) {
        if board.actions().len() > 1 {
            self.changed.record(is_changed);
        }
    }
}

impl Policy for Tactician {
    fn decide(&mut self, board: &Board) -> Decision {
        let mut ranked = self.inner.decide(board).candidates().to_vec();
        let may_change = ranked[0].action != Action::Win && !board.me().in_riichi();
        let mut picks = self.tactics.iter().filter_map(|tactic| tactic.pick(board, &ranked));
        let pick = picks.next().filter(|_| may_change).unwrap_or(0);
        self.count(board, pick > 0);
        ranked[..=pick].rotate_right(1);
        Decision::completing(ranked, &[])
    }

    fn choose(&mut self, board: &Board) -> Action {
        if self.tactics.iter().any(|tactic| tactic.concerns(board)) {
            return self.decide(board).action();
        }
        self.count(board, false);
        self.inner.choose(board)
    }

    fn overruled(&self) -> Option<(u64, u64)> {
        Some((self.changed.hits, self.changed.trials))
    }
}

fn is_call(action: Action) -> bool {
    matches!(action, Action::Meld(meld) if !meld.is_kan())
}

impl Tactic {
    pub(super) fn looks_across(&self) -> bool {
        self.conditions.iter().any(|condition| condition.measure.looks_across())
    }

    /// False where it cannot change the move, which spares working out every figure.
    pub(crate) fn concerns(&self, board: &Board) -> bool {
        let is_possible = match self.deed {
            Deed::Riichi => board.can_riichi(),
            Deed::Call => board.legal_actions().any(is_call),
            Deed::Fold => true,
        };
        is_possible && self.conditions.iter().all(|it| it.may_hold(board, self.deed))
    }

    /// Whether the opponents threaten as it asks; `None` if it asks for no threat.
    #[cfg(feature = "arena")]
    pub(crate) fn is_threatened(&self, board: &Board) -> Option<bool> {
        use measure::OfTable::{Melds, Riichi};
        let threats = self.conditions.iter().filter_map(|it| match it.measure {
            Measure::Table(threat @ (Riichi(_) | Melds(_))) if !it.admits(0) => {
                Some(it.admits(threat.on(board)))
            }
            _ => None,
        });
        threats.reduce(|one, other| one && other)
    }

    /// The place of the move that it wants, if it has a say.
    fn pick(&self, board: &Board, ranked: &[Candidate]) -> Option<usize> {
        let holds = |of: &Candidate| self.conditions.iter().all(|it| it.holds(board, of));
        let is_meant = |of: &Candidate| match self.deed {
            Deed::Riichi => of.action == Action::Riichi && holds(of),
            _ => is_call(of.action) && holds(of),
        };
        if self.deed != Deed::Fold {
            let has_say = self.always || is_meant(&ranked[0]);
            // Without its riichi a hand stays ready, though a step back may rank above dama.
            let stays_ready = self.deed == Deed::Riichi && !self.always;
            let is_wanted = |it: &Candidate| {
                is_meant(it) == self.always && (!stays_ready || it.shanten == Some(0))
            };
            return ranked.iter().position(is_wanted).filter(|_| has_say);
        }
        // The conditions are on the hand as it would be pushed: at its nearest, with no call.
        let plain = ranked.iter().enumerate().filter(|it| !matches!(it.1.action, Action::Meld(_)));
        let plain = plain.filter(|it| it.1.shanten.is_some());
        let (push, _) = plain.clone().min_by_key(|it| it.1.shanten).filter(|it| holds(it.1))?;
        if !self.always {
            return ranked[0]
                .discard
                .filter(|_| ranked[0].shanten > ranked[push].shanten)
                .map(|_| push);
        }
        let danger = |of: &Candidate| of.total_danger().unwrap_or(0.0);
        let quiet = plain.filter(|it| it.1.action != Action::Riichi);
        quiet.min_by(|a, b| danger(a.1).total_cmp(&danger(b.1))).map(|it| it.0)
    }
}

impl Condition {
    fn admits(&self, value: i32) -> bool {
        self.range.contains(&value) != self.is_negated
    }

    /// A hand that is not ready has no wait, and meets no condition on one.
    fn holds(&self, board: &Board, of: &Candidate) -> bool {
        match self.measure {
            Measure::Table(measure) => self.admits(measure.on(board)),
            Measure::Move(measure) => measure.on(board, of).is_some_and(|value| self.admits(value)),
        }
    }

    /// False if it is plain, before any move is valued, that it does not hold.
    fn may_hold(&self, board: &Board, deed: Deed) -> bool {
        // After a call, the discard that would leave the hand nearest may be forbidden.
        let is_free = board.drawn().is_some() || board.offered().is_some();
        let pushed = || {
            (deed == Deed::Fold && is_free).then(|| board.distance(board.hand()).shanten().max(0))
        };
        match self.measure {
            Measure::Table(measure) => self.admits(measure.on(board)),
            Measure::Move(OfMove::Shanten) => pushed().is_none_or(|it| self.admits(it.into())),
            Measure::Move(OfMove::Ready(_)) => pushed().is_none_or(|it| it == 0),
            Measure::Move(_) => true,
        }
    }
}

#[cfg(test)]
mod tests {
    use crate::game::testing::dealt;
    use crate::game::{Action, Board};
    use crate::policy::PlayerSpec;

    /// The move, and whether the tactic changed it.
    fn played(tactic: &str, board: &Board) -> (String, bool) {
        let mut player = format!("full:tactic={tactic}").parse::<PlayerSpec>().unwrap().build();
        let action: Action = player.choose(board);
        let changed = player.overruled().unwrap();
        assert_eq!((action, changed.1), (player.decide(board).action(), 1));
        (action.to_string(), changed.0 == 1)
    }

    #[test]
    fn a_tactic_changes_a_move_only_where_its_conditions_hold() {
        let mut board = dealt("123789m456p2399s", "4z", 3);
        board.they_discard(3, "4z");
        board.we_draw("3z");
        for (tactic, action, is_changed) in [
            ("never riichi on a bad wait after turn 12", "riichi", false),
            ("never riichi if good-wait and turn < 2", "discard W", true),
            ("dama if not dealer and dora=0", "discard W", true),
            ("dama if dealer", "riichi", false),
            ("always fold under threat", "riichi", false),
        ] {
            assert_eq!(played(tactic, &board), (action.into(), is_changed), "{tactic}");
        }
    }

    #[test]
    fn conditions_see_who_threatens_and_what_the_hand_waits_on() {
        // Tanyao and a red five on a closed 7s, against the dealer on our left.
        let mut board = dealt("234m406p22345s68s", "4z", 3);
        board.they_discard(3, "9m!");
        board.we_draw("9m");
        for (conditions, holds) in [
            ("a dealer's riichi on a closed wait", true),
            ("left-riichi and kanchan", true),
            ("right-riichi", false),
            ("a riichi on a two sided wait", false),
            ("with tanyao and han=2", true),
            ("han>2", false),
            ("with no yaku", false),
            ("pinfu", false),
            ("closed wait<5 genbutsu danger<5%", true),
            ("open", false),
            ("furiten", false),
            ("honour wait", false),
            ("dealer-melds", false),
            ("opponent-melds<2", true),
        ] {
            let [declared, quiet] =
                ["always", "never"].map(|it| played(&format!("{it} chase {conditions}"), &board).0);
            assert_eq!(declared != quiet, holds, "{conditions}");
        }
    }

    #[test]
    fn folding_and_calling_can_be_forced() {
        let mut board = dealt("23406m234p23488s", "4z", 3);
        board.they_discard(3, "8s!");
        assert_eq!(played("always call", &board), ("pon 888s".into(), true));
        board.we_draw("6p");
        assert_eq!(played("fold if threat and wait<12", &board), ("discard 8s".into(), true));
        assert_eq!(played("fold if shanten>0", &board).0, played("never fold", &board).0);
    }
}
