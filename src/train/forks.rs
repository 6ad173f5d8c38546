//! Whether the costs that `full` claims are real.
//!
//! Where a player's move differs from ours, both are played out from the true hands, on the same new walls,
//! by `fast` in every seat. What luck is left in the gap between them is then regressed out.

use std::sync::Arc;

use serde::Serialize;

use super::players::{fast, full, stakes};
use super::study::each_game;
use crate::analysis::{Grade, Timeline, Verdict};
use crate::game::{Action, Board, BoardError, Event, Table};
use crate::model::Weights;
use crate::policy::full::Full;
use crate::policy::{Candidate, Cost, Lead, Lucks, Stakes};
use crate::records::Record;
use crate::stats::{Generator, Mean, Z_95, generator, without_luck};
use crate::tiles::BySeat;

/// Placement points are written as this many points to an ordinary win, at every standing.
const POINTS_OF_UNIT: f32 = 6200.0;
/// The sizes of claim, each up to so many points.
const SIZES: [(&str, f32); 5] = [
    ("under 50", 50.0),
    ("50 to 250", 250.0),
    ("250 to 500", 500.0),
    ("500 to 1000", 1000.0),
    ("over 1000", f32::INFINITY),
];
const GRADES: [(&str, Grade); 6] = [
    ("near tie", Grade::Close),
    ("judgement", Grade::Judgement),
    ("charged elsewhere", Grade::Repeated),
    ("slip", Grade::Slip),
    ("mistake", Grade::Mistake),
    ("blunder", Grade::Blunder),
];
/// Large claims are few, so one is played on a wall more for each so many points, up to a limit.
const POINTS_OF_WALL: f32 = 150.0;
const MOST_WALLS: usize = 8;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Decision {
    Far,
    OneShanten,
    Wait,
    Threat,
    Riichi,
    Call,
    North,
    Ending,
}

const DECISIONS: [(&str, Decision); 8] = [
    ("far hand", Decision::Far),
    ("1-shanten", Decision::OneShanten),
    ("choice of wait", Decision::Wait),
    ("under threat", Decision::Threat),
    ("riichi or dama", Decision::Riichi),
    ("call or kan", Decision::Call),
    ("north", Decision::North),
    ("win or abort", Decision::Ending),
];

/// The mean of some pairs of play-outs. Each figure is our move's less the player's, in points.
struct Fork {
    decision: Decision,
    grade: Grade,
    claimed: f32,
    realised: f64,
    luck: Lucks,
}

#[derive(Default)]
pub(crate) struct Forks {
    forks: Vec<Fork>,
    /// Counted once for each player.
    hands: u64,
}

/// The costs of one group of forks, in points: for each fork, or in all for each hand played.
#[derive(Debug, Serialize)]
pub(crate) struct Costs {
    pub(crate) costs: &'static str,
    pub(crate) forks: u64,
    pub(crate) claimed: f64,
    pub(crate) realised: f64,
    /// Half of its 95% interval.
    pub(crate) margin: Option<f64>,
}

impl Decision {
    fn between(best: &Candidate, played: &Candidate, is_under_threat: bool) -> Self {
        let either = |test: fn(&Candidate) -> bool| test(best) || test(played);
        if either(|it| matches!(it.action, Action::Win | Action::NineTerminals)) {
            Self::Ending
        } else if either(|it| matches!(it.action, Action::Meld(_))) {
            Self::Call
        } else if either(|it| it.action == Action::North) {
            Self::North
        } else if best.is_riichi() != played.is_riichi() {
            Self::Riichi
        } else if is_under_threat {
            Self::Threat
        } else {
            match best.shanten.min(played.shanten) {
                Some(0) => Self::Wait,
                Some(1) => Self::OneShanten,
                _ => Self::Far,
            }
        }
    }
}

impl Forks {
    /// Adds saved games that show every hand. A fault names the place of its game.
    pub(crate) fn add_records(
        &mut self,
        weights: &Arc<Weights>,
        records: &[Record],
    ) -> Result<(), (usize, BoardError)> {
        let first = self.hands;
        let game =
            |place, record: &Record| Self::of_game(record, weights, &mut generator(first, place));
        for Self { forks, hands } in each_game(records, game)? {
            self.forks.extend(forks);
            self.hands += hands;
        }
        Ok(())
    }

    fn of_game(
        record: &Record,
        weights: &Arc<Weights>,
        dice: &mut Generator,
    ) -> Result<Self, BoardError> {
        let objectives = BySeat::from_fn(|seat| stakes(record, seat));
        let [mut advisers, mut players] =
            [full, fast].map(|player| BySeat::from_fn(|seat| player(weights, objectives[seat])));
        let mut verdicts = BySeat::from_fn(|seat| {
            let timeline = Timeline::of(&record.events, record.rules, seat);
            let verdicts = Verdict::on_all(&timeline, &mut advisers[seat], record.prizes(seat));
            let events = Vec::from_iter(timeline.moments().map(|moment| moment.event));
            events.into_iter().zip(verdicts).peekable()
        });
        let (mut boards, mut all) =
            (BySeat::from_fn(|seat| Board::new(seat, record.rules)), Self::default());
        for (index, event) in record.events.iter().enumerate() {
            boards.apply(event)?;
            all.hands += record.rules.players.count() as u64
                * u64::from(matches!(event, Event::StartHand(_)));
            for seat in record.rules.players.seats() {
                let Some((_, verdict)) = verdicts[seat].next_if(|it| it.0 == index) else {
                    continue;
                };
                if verdict.played > Some(0) {
                    let stakes = Stakes::of(&boards[seat], weights, objectives[seat]);
                    let is_under_threat =
                        advisers[seat].with_reading(&boards[seat], |it| it.is_threatening());
                    all.forks.extend(Fork::of(
                        &verdict,
                        is_under_threat,
                        (&boards, &stakes),
                        &mut players,
                        dice,
                    ));
                }
            }
        }
        Ok(all)
    }

    /// By size of claim, by grade, by kind of decision, and in all. Empty groups are left out.
    pub(crate) fn costs(&self) -> [Vec<Costs>; 4] {
        let realised = without_luck(self.forks.iter().map(|it| (it.realised, it.luck)));
        let group = |costs, holds: &dyn Fn(&Fork) -> bool| {
            let forks = || self.forks.iter().zip(&realised).filter(|(fork, _)| holds(fork));
            let claimed = Mean::from_iter(forks().map(|(fork, _)| f64::from(fork.claimed)));
            let realised = Mean::from_iter(forks().map(|(_, &realised)| realised));
            (claimed.count() > 0).then(|| Costs {
                costs,
                forks: claimed.count(),
                claimed: claimed.value(),
                realised: realised.value(),
                margin: realised.margin(),
            })
        };
        let size = |fork: &Fork| SIZES.iter().find(|size| fork.claimed < size.1).map(|size| size.0);
        let by_size =
            SIZES.iter().filter_map(|&(name, _)| group(name, &|it| size(it) == Some(name)));
        let by_grade =
            GRADES.iter().filter_map(|&(name, grade)| group(name, &|it| it.grade == grade));
        let by_decision =
            DECISIONS.iter().filter_map(|&(name, kind)| group(name, &|it| it.decision == kind));
        let in_all = group("each hand", &|_| true).map(
            |Costs { costs, forks, claimed, realised: mean, .. }| {
                let per_hand = forks as f64 / self.hands as f64;
                let spread = realised.iter().map(|it| it * it).sum::<f64>().sqrt();
                let margin = (forks > 1).then(|| Z_95 * spread / self.hands as f64);
                Costs {
                    costs,
                    forks,
                    claimed: claimed * per_hand,
                    realised: mean * per_hand,
                    margin,
                }
            },
        );
        [by_size.collect(), by_grade.collect(), by_decision.collect(), in_all.into_iter().collect()]
    }
}

impl Fork {
    /// Plays the best move of `verdict` and the one that was played, from the true `boards`.
    fn of(
        verdict: &Verdict,
        is_under_threat: bool,
        (boards, stakes): (&BySeat<Board>, &Stakes<'_>),
        players: &mut BySeat<Full>,
        dice: &mut Generator,
    ) -> Option<Self> {
        let moves @ [best, played] = [verdict.best(), verdict.played()?];
        let per_placement = POINTS_OF_UNIT / stakes.scale.unit;
        let claimed = Cost::of(played, best)?.placement? * per_placement;
        let walls = (1 + (claimed / POINTS_OF_WALL) as usize).min(MOST_WALLS);
        let pair = |_| {
            let table = Table::reshuffled(boards, dice)?;
            Some(moves.map(|of| stakes.play_move(table.clone(), of, players)))
        };
        let lead = Lead::of(&(0..walls).map(pair).collect::<Option<Vec<_>>>()?);
        Some(Self {
            decision: Decision::between(best, played, is_under_threat),
            grade: verdict.grade,
            claimed,
            realised: lead.placement * f64::from(per_placement),
            luck: lead.luck,
        })
    }
}
