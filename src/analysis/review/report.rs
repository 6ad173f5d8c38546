//! A verdict on every moment of a game, and what they add up to.

#[cfg(feature = "cli")]
use super::Moment;
#[cfg(feature = "page")]
use super::PlayedHand;
use super::{Address, Grade, ReviewError, Study, Timeline, Verdict};
use crate::analysis::work::in_parallel;
use crate::analysis::{Cost, Stop};
use crate::game::Prizes;
use crate::policy::{PlayerSpec, Policy};
use crate::records::{LogFault, Record};
use crate::tiles::{BySeat, Seat};

/// How many mistakes a review singles out.
const WORST: usize = 5;

/// The answer of [`review`]: one seat's game, judged by one player.
#[derive(Debug, Clone, serde::Serialize)]
#[non_exhaustive]
pub struct Review {
    /// A verdict on each decision, in order.
    pub verdicts: Vec<Verdict>,
    /// What they add up to.
    pub summary: Summary,
    /// The log's first impossible event. A hand is judged up to such an event, and the game goes on
    /// from the next deal.
    #[serde(skip)]
    pub fault: Option<ReviewError>,
    /// It has a moment for each verdict.
    #[serde(skip)]
    pub(crate) timeline: Timeline,
    #[serde(skip)]
    pub(crate) names: BySeat<String>,
    /// What is odd or wrong in the log.
    #[serde(skip)]
    #[cfg_attr(not(any(feature = "page", feature = "python")), expect(dead_code))]
    pub(crate) warnings: Vec<String>,
}

/// The totals of a review. As JSON it is the last line of `oshihiki review --json`.
#[derive(Debug, Clone, PartialEq, serde::Serialize)]
#[serde(tag = "type", rename = "summary")]
#[non_exhaustive]
pub struct Summary {
    /// The seat that is judged.
    pub seat: Seat,
    /// Its player's name, as the log gives it.
    pub name: String,
    /// The player that judges, with its settings.
    pub policy: String,
    /// What the places were taken to pay, if that player minds.
    pub prizes: Option<Prizes>,
    /// The decisions with more than one move and a known choice.
    pub decisions: usize,
    /// Those in which the best move was played.
    pub agreed: usize,
    /// Their share, if there are any decisions.
    pub agreement: Option<f64>,
    /// The moves graded [`Grade::Slip`].
    pub slips: usize,
    /// The moves graded [`Grade::Mistake`].
    pub mistakes: usize,
    /// The moves graded [`Grade::Blunder`].
    pub blunders: usize,
    /// The differences that have no cost, and so are left out of it.
    pub unpriced: usize,
    /// All that was given up.
    pub cost: Option<Cost>,
    /// The costliest mistakes, worst first.
    pub worst: Vec<Address>,
    /// Whether the log goes on to the end of the game.
    pub finished: bool,
    pub(crate) faults: Vec<LogFault>,
    pub(crate) warnings: Vec<String>,
}

/// Has `player` judge every decision of one seat, seeing only what that seat could see.
///
/// With no `seat`, it is the one that the log singles out, or else the first whose tiles it shows.
/// Unless `player` has [prizes](PlayerSpec::with_prizes), they are those of the log's room and rank.
///
/// # Errors
/// If the log hides that seat's tiles, or has no hand that can be followed.
pub fn review(
    record: Record,
    seat: Option<Seat>,
    player: &PlayerSpec,
) -> Result<Review, ReviewError> {
    Ok(Study::of(record, seat)?.review(player))
}

impl Study {
    pub(crate) fn review(&self, player: &PlayerSpec) -> Review {
        self.review_until(player, &Stop::default()).expect("nobody else holds that stop")
    }

    /// The review, unless `stop` is requested before its last decision is judged.
    pub(crate) fn review_until(&self, player: &PlayerSpec, stop: &Stop) -> Option<Review> {
        let (timeline, judge) = (self.timeline.clone(), self.judge(player));
        let mut review = Review::until(timeline, &self.record.names, &judge, stop)?;
        review.summary.policy = player.to_string();
        review.summary.faults.clone_from(&self.faults);
        review.summary.warnings.clone_from(&self.record.warnings);
        let faults = self.faults.iter().map(ToString::to_string);
        let warnings = self.record.warnings.iter().cloned().chain(faults).collect();
        Some(Review { fault: self.fault(), warnings, ..review })
    }

    /// `player`, playing for what was at stake in this game unless it has been told otherwise.
    pub(crate) fn judge(&self, player: &PlayerSpec) -> PlayerSpec {
        let at_stake = self.record.prizes(self.timeline.seat).filter(|_| player.prizes().is_none());
        at_stake.into_iter().fold(player.clone(), PlayerSpec::with_prizes)
    }
}

impl Review {
    #[cfg(all(feature = "arena", feature = "cli"))]
    pub(crate) fn of(timeline: Timeline, names: &BySeat<String>, player: &PlayerSpec) -> Self {
        Self::until(timeline, names, player, &Stop::default()).expect("nobody else holds that stop")
    }

    fn until(
        timeline: Timeline,
        names: &BySeat<String>,
        player: &PlayerSpec,
        stop: &Stop,
    ) -> Option<Self> {
        let judge = |policy: &mut Box<dyn Policy>, moment| {
            (!stop.is_requested()).then(|| Verdict::of(moment, policy, player.prizes()))
        };
        let verdicts = in_parallel(timeline.moments().collect(), || player.build(), judge);
        let mut verdicts: Vec<_> = verdicts.into_iter().collect::<Option<_>>()?;
        verdicts.chunk_by_mut(|a, b| a.at.hand == b.at.hand).for_each(Verdict::charge_once);
        let summary = Summary::of(&verdicts, &timeline, &names[timeline.seat], player);
        Some(Self {
            verdicts,
            summary,
            fault: None,
            timeline,
            names: names.clone(),
            warnings: Vec::new(),
        })
    }

    /// Each hand, with the verdicts on its moments.
    #[cfg(feature = "page")]
    pub(crate) fn hands(&self) -> impl Iterator<Item = (&PlayedHand, &[Verdict])> {
        self.timeline.hands.iter().scan(&self.verdicts[..], |rest, hand| {
            Some((hand, rest.split_off(..hand.moments.len())?))
        })
    }

    /// The costliest mistakes, worst first.
    #[cfg(feature = "cli")]
    pub(crate) fn worst(&self) -> impl Iterator<Item = (&Moment, &Verdict)> {
        let moments: Vec<_> = self.timeline.moments().collect();
        worst(&self.verdicts).into_iter().map(move |index| (moments[index], &self.verdicts[index]))
    }
}

/// The places of the costliest mistakes, worst first.
fn worst(verdicts: &[Verdict]) -> Vec<usize> {
    let severity = |index: usize| verdicts[index].severity().unwrap_or(0.0);
    let mut mistakes: Vec<_> =
        (0..verdicts.len()).filter(|&index| verdicts[index].grade.is_mistake()).collect();
    mistakes.sort_by(|&a, &b| severity(b).total_cmp(&severity(a)));
    mistakes.truncate(WORST);
    mistakes
}

impl Summary {
    fn of(verdicts: &[Verdict], timeline: &Timeline, name: &str, player: &PlayerSpec) -> Self {
        let count = |grade| verdicts.iter().filter(|verdict| verdict.grade == grade).count();
        let total = |figure: fn(Cost) -> Option<f32>| {
            verdicts.iter().filter_map(|verdict| figure(verdict.cost?)).reduce(|a, b| a + b)
        };
        let (placement, points) = (total(|cost| cost.placement), total(|cost| cost.points));
        let decisions = verdicts.iter().filter(|verdict| verdict.grade.is_judged()).count();
        let agreed = count(Grade::Agreed);
        Self {
            seat: timeline.seat,
            name: name.to_owned(),
            policy: player.to_string(),
            prizes: player.plays_for_placement().then(|| player.prizes().unwrap_or_default()),
            decisions,
            agreed,
            agreement: (decisions > 0).then(|| agreed as f64 / decisions as f64),
            slips: count(Grade::Slip),
            mistakes: count(Grade::Mistake),
            blunders: count(Grade::Blunder),
            unpriced: count(Grade::Differs),
            cost: placement.or(points).map(|_| Cost { placement, points, margin: None }),
            worst: worst(verdicts).into_iter().map(|index| verdicts[index].at).collect(),
            finished: timeline.is_finished,
            faults: Vec::new(),
            warnings: Vec::new(),
        }
    }
}
