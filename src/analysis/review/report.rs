//! A verdict on every moment of a game.

#[cfg(feature = "cli")]
use super::Moment;
#[cfg(feature = "page")]
use super::PlayedHand;
use super::{ReviewError, Study, Summary, Timeline, Verdict, lasting};
use crate::analysis::Stop;
use crate::analysis::work::in_parallel;
use crate::phrase::Phrase;
use crate::policy::{PlayerSpec, Policy};
use crate::records::Record;
use crate::tiles::{BySeat, Seat};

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
    /// With the prizes that it judged by.
    #[serde(skip)]
    pub(crate) judge: PlayerSpec,
    #[serde(skip)]
    pub(crate) names: BySeat<String>,
    /// What is odd or wrong in the log.
    #[serde(skip)]
    #[cfg_attr(not(any(feature = "page", feature = "python")), expect(dead_code))]
    pub(crate) warnings: Vec<Phrase>,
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
        review.summary.warnings = self.record.warnings.iter().map(Phrase::to_string).collect();
        let faults = self.faults.iter().map(Phrase::from);
        let warnings = self.record.warnings.iter().cloned().chain(faults).collect();
        Some(Review { fault: self.fault(), warnings, ..review })
    }

    /// `player`, playing for what was at stake in this game unless it has been given prizes that fit it.
    pub(crate) fn judge(&self, player: &PlayerSpec) -> PlayerSpec {
        let has_prizes = player.prizes().is_some_and(|prizes| prizes.fit(self.timeline.players));
        let at_stake = self.record.prizes(self.timeline.seat).filter(|_| !has_prizes);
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
        lasting::charge_once(&mut verdicts);
        let summary = Summary::of(&verdicts, &timeline, &names[timeline.seat], player);
        Some(Self {
            verdicts,
            summary,
            fault: None,
            timeline,
            judge: player.clone(),
            names: names.clone(),
            warnings: Vec::new(),
        })
    }

    /// Each hand, with the verdicts on its moments.
    #[cfg(feature = "page")]
    pub(crate) fn hands(&self) -> impl Iterator<Item = (&PlayedHand, &[Verdict])> {
        self.timeline.by_hand(&self.verdicts)
    }

    /// The costliest mistakes, worst first.
    #[cfg(feature = "cli")]
    pub(crate) fn worst(&self) -> impl Iterator<Item = (&Moment, &Verdict)> {
        let decisions = || self.timeline.moments().zip(&self.verdicts);
        self.summary.worst.iter().filter_map(move |&at| decisions().find(|it| it.1.at == at))
    }
}
