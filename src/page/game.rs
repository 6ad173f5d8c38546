//! A reviewed game as a page draws it.

use serde::Serialize;

use super::Step;
use crate::analysis::{Address, Cost, Review};
use crate::locale::{Language, percent, say};
use crate::text::Safe;
use crate::tiles::{BySeat, Points, Seat};

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "Game"))]
pub(crate) struct GameView<'a> {
    seat: Seat,
    names: BySeat<String>,
    policy: &'a str,
    /// Each figure in the header, after its label.
    totals: Vec<(String, String)>,
    /// What those figures mean.
    about: Vec<String>,
    warnings: Vec<String>,
    hands: Vec<HandView>,
    steps: Vec<Step<'a>>,
    worst: &'a [Address],
    standings: Vec<(Seat, Points)>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct HandView {
    id: String,
    before: BySeat<Points>,
    after: BySeat<Points>,
    /// What was given up in it, if anything.
    cost: Option<String>,
}

impl<'a> GameView<'a> {
    pub(crate) fn of(review: &'a Review, language: Language) -> Self {
        let (timeline, names) = (&review.timeline, language.names(&review.names));
        let (mut steps, mut hands) = (Vec::new(), Vec::new());
        for (index, (hand, verdicts)) in review.hands().enumerate() {
            let decisions = hand.moments.iter().zip(verdicts);
            let decisions = decisions.map(|(moment, verdict)| {
                (moment.event, Step::judged(&moment.scene, verdict, language))
            });
            let (deal, end) = (Step::deal(hand, language), Step::end(hand, &names, language));
            let mut since = hand.events.start;
            for (until, step) in
                [(since, deal)].into_iter().chain(decisions).chain([(hand.events.end, end)])
            {
                steps.push(step.with_news(hand, since, until, &names, language));
                steps.last_mut().into_iter().for_each(|step| step.hand = index);
                since = until;
            }
            hands.push(HandView {
                id: hand.id().to_string(),
                before: hand.start.scores,
                after: hand.scores,
                cost: review.summary.hands[index]
                    .cost
                    .filter(|it| it.amount() > 0.0)
                    .map(|it| bare(it, language)),
            });
        }
        let mut standings = Seat::ALL.map(|seat| (seat, timeline.scores[seat])).to_vec();
        standings
            .sort_by_key(|&(seat, _)| crate::tiles::Players::Four.places(timeline.scores)[seat]);
        let unfinished = (!timeline.is_finished).then(|| say!(language, "review-unfinished"));
        let faults = review
            .fault
            .iter()
            .map(ToString::to_string)
            .chain(review.warnings.iter().map(|it| Safe(it).to_string()));
        let summary = &review.summary;
        let about =
            [summary.prizes.and(Some("about-placement")), summary.rating.and(Some("about-rating"))];
        Self {
            seat: timeline.seat,
            names,
            policy: &review.summary.policy,
            totals: totals(review, language),
            about: about.into_iter().flatten().map(|key| say!(language, key)).collect(),
            warnings: unfinished.into_iter().chain(faults).collect(),
            hands,
            steps,
            worst: &review.summary.worst,
            standings,
        }
    }
}

fn totals(review: &Review, language: Language) -> Vec<(String, String)> {
    let (summary, timeline) = (&review.summary, &review.timeline);
    let agreement = summary.agreement.map(|share| {
        (
            say!(language, "total-agreed", agreed = summary.agreed, decisions = summary.decisions),
            percent(share),
        )
    });
    let grades = [summary.blunders, summary.mistakes, summary.slips].map(|count| count.to_string());
    let grades = (say!(language, "total-grades"), grades.join(" / "));
    let cost = summary.cost.map(|cost| (say!(language, "total-cost"), bare(cost, language)));
    let rating = summary.rating.map(|it| (say!(language, "total-rating"), format!("{it:.0}")));
    let place =
        language.place(crate::tiles::Players::Four.places(timeline.scores)[timeline.seat] + 1);
    let place = timeline.is_finished.then(|| (say!(language, "column-place"), place));
    [rating, agreement, Some(grades), cost, place].into_iter().flatten().collect()
}

/// Without its margin, where there is no room for that.
fn bare(cost: Cost, language: Language) -> String {
    language.cost(Cost { margin: None, ..cost })
}
