//! What the verdicts of a game add up to.

use super::{Address, Grade, Timeline, Verdict};
use crate::analysis::{Baseline, Cost};
use crate::game::Prizes;
use crate::policy::PlayerSpec;
use crate::records::LogFault;
use crate::tiles::Seat;

/// How many mistakes a review singles out.
const WORST: usize = 5;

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
    /// The moves graded [`Grade::Judgement`].
    pub judgements: usize,
    /// The moves graded [`Grade::Slip`].
    pub slips: usize,
    /// The moves graded [`Grade::Mistake`].
    pub mistakes: usize,
    /// The moves graded [`Grade::Blunder`].
    pub blunders: usize,
    /// The differences that have no cost, and so are left out of it.
    pub unpriced: usize,
    /// What the slips and worse cost, if the player prices moves.
    pub cost: Option<Cost>,
    /// The percentage of phoenix-room players' games in which as much or more was given up for each
    /// decision. It takes the default player as judge, and 30 decisions.
    pub rating: Option<f64>,
    /// Each hand, in order.
    pub hands: Vec<HandCost>,
    /// The costliest mistakes, worst first.
    pub worst: Vec<Address>,
    /// Whether the log goes on to the end of the game.
    pub finished: bool,
    pub(crate) faults: Vec<LogFault>,
    pub(crate) warnings: Vec<String>,
}

/// What was given up in one hand.
#[derive(Debug, Clone, PartialEq, serde::Serialize)]
#[non_exhaustive]
pub struct HandCost {
    /// Its name, such as `E2.1`.
    pub hand: String,
    /// Its decisions with more than one move and a known choice.
    pub decisions: usize,
    /// What its slips and worse cost, if the player prices moves.
    pub cost: Option<Cost>,
}

impl Summary {
    pub(super) fn of(
        verdicts: &[Verdict],
        timeline: &Timeline,
        name: &str,
        player: &PlayerSpec,
    ) -> Self {
        let count = |grade| verdicts.iter().filter(|verdict| verdict.grade == grade).count();
        let judged =
            |verdicts: &[Verdict]| verdicts.iter().filter(|it| it.grade.is_judged()).count();
        let (decisions, agreed) = (judged(verdicts), count(Grade::Agreed));
        // A best move costs nothing, in each measure that the player has.
        let bests = verdicts.iter().map(Verdict::best);
        let nothing = bests.filter_map(|best| Cost::of(best, best)).reduce(Cost::plus);
        let total = |verdicts: &[Verdict]| {
            nothing
                .into_iter()
                .chain(verdicts.iter().filter_map(Verdict::charge))
                .reduce(Cost::plus)
        };
        let hands = timeline.by_hand(verdicts).map(|(hand, own)| HandCost {
            hand: hand.id().to_string(),
            decisions: judged(own),
            cost: total(own),
        });
        let mut mistakes = Vec::from_iter(verdicts.iter().filter(|it| it.grade.is_mistake()));
        let severity = |verdict: &Verdict| verdict.severity().unwrap_or(0.0);
        mistakes.sort_by(|a, b| severity(b).total_cmp(&severity(a)));
        let baseline = Baseline::under(player, timeline.players);
        Self {
            seat: timeline.seat,
            name: name.to_owned(),
            policy: player.to_string(),
            prizes: player
                .plays_for_placement()
                .then(|| player.prizes().unwrap_or_default().among(timeline.players)),
            decisions,
            agreed,
            agreement: (decisions > 0).then(|| agreed as f64 / decisions as f64),
            judgements: count(Grade::Judgement),
            slips: count(Grade::Slip),
            mistakes: count(Grade::Mistake),
            blunders: count(Grade::Blunder),
            unpriced: count(Grade::Differs),
            cost: total(verdicts),
            rating: baseline.and_then(|it| it.rating(Verdict::given_up(verdicts), decisions)),
            hands: hands.collect(),
            worst: mistakes.iter().take(WORST).map(|it| it.at).collect(),
            finished: timeline.is_finished,
            faults: Vec::new(),
            warnings: Vec::new(),
        }
    }
}
