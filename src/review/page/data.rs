//! What the page's script is given. `game.js` describes the same shapes.

use serde::Serialize;

use crate::game::{Action, Win, placements};
use crate::policy::{Candidate, Cost};
use crate::review::{Address, Grade, PlayedHand, Review, Scene, Verdict};
use crate::tiles::{BySeat, Points, Seat, Tile};

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Game<'a> {
    seat: Seat,
    names: &'a BySeat<String>,
    pub(super) by_placement: bool,
    hands: Vec<HandView>,
    steps: Vec<Step<'a>>,
    worst: Vec<Address>,
    standings: Vec<(Seat, Points)>,
}

#[derive(Serialize)]
struct HandView {
    id: String,
    before: BySeat<Points>,
    after: BySeat<Points>,
    outcome: String,
    wins: Vec<WinView>,
    shown: Vec<Seat>,
}

#[derive(Serialize)]
struct WinView {
    seat: Seat,
    from: Seat,
    tile: Option<Tile>,
    ura: Vec<Tile>,
    value: Option<String>,
    yaku: Vec<(String, u8)>,
}

#[derive(Serialize)]
struct Step<'a> {
    id: String,
    hand: usize,
    scene: &'a Scene,
    decision: Option<DecisionView>,
}

#[derive(Serialize)]
struct DecisionView {
    turn: usize,
    candidates: Vec<CandidateView>,
    played: Option<usize>,
    grade: Grade,
    label: String,
    severity: Option<f32>,
    mistake: bool,
    reason: Option<String>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct CandidateView {
    verb: String,
    meld: Vec<Tile>,
    discard: Option<Tile>,
    cost: Option<f32>,
    shanten: Option<i8>,
    useful: Vec<Tile>,
    useful_count: u8,
    tenpai: Option<f32>,
    win: Option<f32>,
    mean_win: Option<f32>,
    points: Option<f32>,
    danger: Option<BySeat<f32>>,
    folding: bool,
}

impl<'a> Game<'a> {
    pub(super) fn of(review: &'a Review, names: &'a BySeat<String>) -> Self {
        let by_placement = review.decisions.iter().any(|it| it.verdict.best().placement.is_some());
        let worst: Vec<_> = review.worst().iter().map(|it| it.moment.address).collect();
        let mut steps = Vec::new();
        for (index, (hand, decisions)) in review.hands().enumerate() {
            steps.extend(decisions.iter().map(|it| Step {
                id: it.moment.address.to_string(),
                hand: index,
                scene: &it.moment.scene,
                decision: Some(DecisionView::of(&it.verdict, it.moment.address.turn, by_placement)),
            }));
            let id = format!("{}:end", hand.id());
            steps.push(Step { id, hand: index, scene: &hand.last, decision: None });
        }
        let scores = review.timeline.scores;
        let mut standings = Seat::ALL.map(|seat| (seat, scores[seat])).to_vec();
        standings.sort_by_key(|&(seat, _)| placements(scores)[seat]);
        let hands = review.timeline.hands.iter().map(HandView::of).collect();
        Self { seat: review.timeline.seat, names, by_placement, hands, steps, worst, standings }
    }
}

impl HandView {
    fn of(hand: &PlayedHand) -> Self {
        let shows = |&seat: &Seat| {
            let ready = hand.drawn.as_ref().and_then(|drawn| drawn.tenpai);
            hand.wins.iter().any(|win| win.seat == seat) || ready.is_some_and(|ready| ready[seat])
        };
        Self {
            id: hand.id().to_string(),
            before: hand.start.scores,
            after: hand.scores,
            outcome: hand.outcome(),
            wins: hand.wins.iter().map(WinView::of).collect(),
            shown: Seat::ALL.into_iter().filter(shows).collect(),
        }
    }
}

impl WinView {
    fn of(win: &Win) -> Self {
        let announced = win.han_and_fu.map(|(han, fu)| format!("{han} han {fu} fu"));
        let value = win.score.map(|score| format!("{}, {}", score.size(), score.payment()));
        let yaku = win.score.iter().flat_map(|score| {
            let dora = score.bonuses().map(|(name, han)| (name.into(), han));
            score.yaku().map(|(yaku, han)| (yaku.to_string(), han)).chain(dora)
        });
        Self {
            seat: win.seat,
            from: win.from,
            tile: win.tile,
            ura: win.ura_indicators.clone().unwrap_or_default(),
            value: value.or(announced),
            yaku: yaku.collect(),
        }
    }
}

impl DecisionView {
    fn of(verdict: &Verdict, turn: usize, by_placement: bool) -> Self {
        let view = |candidate| {
            let cost = Cost::of(candidate, verdict.best());
            CandidateView::of(
                candidate,
                cost.and_then(|it| if by_placement { it.placement } else { it.points }),
            )
        };
        Self {
            turn,
            candidates: verdict.candidates.iter().map(view).collect(),
            played: verdict.played,
            grade: verdict.grade(),
            label: verdict.label(),
            severity: verdict.severity(),
            mistake: verdict.grade().is_mistake(),
            reason: verdict.reason(),
        }
    }
}

impl CandidateView {
    fn of(candidate: &Candidate, cost: Option<f32>) -> Self {
        let (verb, mut meld) = match candidate.action {
            Action::Discard { .. } => ("discard".into(), Vec::new()),
            Action::Meld(meld) => (meld.kind().to_string(), meld.tiles().to_vec()),
            action => (action.to_string(), Vec::new()),
        };
        meld.sort_unstable();
        Self {
            verb,
            meld,
            discard: candidate.discard(),
            cost,
            shanten: candidate.shanten.filter(|&shanten| shanten >= 0),
            useful: candidate.useful.map(Tile::from).collect(),
            useful_count: candidate.useful_count,
            tenpai: candidate.tenpai,
            win: candidate.win,
            mean_win: candidate.mean_win,
            points: candidate.points,
            danger: candidate.danger,
            folding: candidate.folding,
        }
    }
}
