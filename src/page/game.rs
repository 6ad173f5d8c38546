//! A reviewed game as a page draws it.

use serde::Serialize;

use super::{Standing, Step, seated, shown_names};
use crate::analysis::{Address, Review};
use crate::locale::{Language, percent, say};

use crate::tiles::{Players, Points, Seat};

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "Game"))]
pub(crate) struct GameView<'a> {
    seat: Seat,
    names: Vec<String>,
    policy: &'a str,
    /// Each figure in the header, after its label.
    totals: Vec<(String, String)>,
    /// What those figures mean.
    about: Vec<String>,
    warnings: Vec<String>,
    hands: Vec<HandView>,
    steps: Vec<Step<'a>>,
    worst: &'a [Address],
    standings: Vec<Standing>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct HandView {
    id: String,
    before: Vec<Points>,
    after: Vec<Points>,
    /// What was given up in it, if anything.
    cost: Option<String>,
}

impl<'a> GameView<'a> {
    pub(crate) fn of(review: &'a Review, language: Language) -> Self {
        let timeline = &review.timeline;
        let players = timeline.hands.first().map(|hand| hand.start.players).unwrap_or_default();
        let names = shown_names(&review.names, players, language);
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
                let step = step.with_news(hand, since, until, &names, language);
                steps.push(Step { hand: index, event: until, ..step });
                since = until;
            }
            hands.push(HandView {
                id: hand.id().to_string(),
                before: seated(hand.start.scores, players),
                after: seated(hand.scores, players),
                cost: review.summary.hands[index]
                    .cost
                    .filter(|it| it.amount() > 0.0)
                    .map(|it| language.cost(it.bare())),
            });
        }
        let unfinished = (!timeline.is_finished).then(|| say!(language, "review-unfinished"));
        let faults = language.review_warnings(review);
        let summary = &review.summary;
        let about =
            [summary.prizes.and(Some("about-placement")), summary.rating.and(Some("about-rating"))];
        Self {
            seat: timeline.seat,
            names: seated(names, players),
            policy: &review.summary.policy,
            totals: totals(review, players, language),
            about: about.into_iter().flatten().map(|key| say!(language, key)).collect(),
            warnings: unfinished.into_iter().chain(faults).collect(),
            hands,
            steps,
            worst: &review.summary.worst,
            standings: Standing::all(timeline),
        }
    }
}

fn totals(review: &Review, players: Players, language: Language) -> Vec<(String, String)> {
    let (summary, timeline) = (&review.summary, &review.timeline);
    let agreement = summary.agreement.map(|share| {
        (
            say!(language, "total-agreed", agreed = summary.agreed, decisions = summary.decisions),
            percent(share),
        )
    });
    let grades = [summary.blunders, summary.mistakes, summary.slips].map(|count| count.to_string());
    let grades = (say!(language, "total-grades"), grades.join(" / "));
    let cost = summary.cost.map(|cost| (say!(language, "total-cost"), language.cost(cost.bare())));
    let rating = summary.rating.map(|it| (say!(language, "total-rating"), format!("{it:.0}")));
    let place = language.place(players.places(timeline.scores)[timeline.seat] + 1);
    let place = timeline.is_finished.then(|| (say!(language, "column-place"), place));
    [rating, agreement, Some(grades), cost, place].into_iter().flatten().collect()
}
