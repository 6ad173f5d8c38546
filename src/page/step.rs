//! One moment as a page draws it.

use std::borrow::Cow;

use serde::Serialize;

#[cfg(feature = "app")]
use crate::analysis::Advice;
use crate::analysis::{Candidate, Grade, PlayedHand, Question, Scene, Verdict};
#[cfg(feature = "app")]
use crate::game::{Action, Board};
use crate::game::{Event, Win};
use crate::locale::{Language, say};
use crate::text::Safe;
use crate::tiles::{BySeat, Points, Seat, Tile};

/// A deal, a move, a decision, or the end of a hand.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Step<'a> {
    pub(super) id: String,
    /// Its hand's place in the game.
    pub(super) hand: usize,
    /// The place of the last event before it, by which steps are put in order.
    pub(super) event: usize,
    pub(super) title: String,
    pub(super) round: String,
    #[cfg_attr(test, ts(as = "crate::analysis::SceneView<'a>"))]
    pub(super) scene: &'a Scene,
    /// The riichi and calls since the step before.
    pub(super) news: Vec<String>,
    /// For a step that only shows someone's move: that move.
    pub(super) moved: Option<String>,
    pub(super) decision: Option<DecisionView<'a>>,
    pub(super) ending: Option<Ending>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "Decision"))]
pub(crate) struct DecisionView<'a> {
    #[cfg_attr(test, ts(as = "Vec<Candidate>"))]
    candidates: Cow<'a, [Candidate]>,
    by_placement: bool,
    played: Option<usize>,
    grade: Option<Grade>,
    label: Option<String>,
    severity: Option<f32>,
    mistake: bool,
    reason: Option<String>,
    second_opinion: Option<String>,
    remark: Option<String>,
    question: Option<&'a Question>,
    command: Option<String>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Ending {
    wins: Vec<WinView>,
    /// Why it was drawn, and what a winner takes besides the hand's value.
    notes: Vec<String>,
    /// The seats that show their tiles.
    shown: Vec<Seat>,
    /// The scores at the deal and after the payments. The scene has those in between.
    before: BySeat<Points>,
    after: BySeat<Points>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "Win"))]
struct WinView {
    seat: Seat,
    title: String,
    tile: Option<Tile>,
    ura: Vec<Tile>,
    value: Option<String>,
    yaku: Vec<(String, u8)>,
}

impl<'a> Step<'a> {
    /// The table alone, under the name of its hand.
    pub(crate) fn of(scene: &'a Scene, language: Language) -> Self {
        let situation = scene.board.situation();
        let (title, round) = (language.hand_title(situation), language.round(situation.round));
        Self {
            id: String::new(),
            hand: 0,
            event: 0,
            title,
            round,
            scene,
            news: Vec::new(),
            moved: None,
            decision: None,
            ending: None,
        }
    }

    pub(crate) fn deciding(self, decision: DecisionView<'a>) -> Self {
        Self { decision: Some(decision), ..self }
    }

    pub(crate) fn judged(scene: &'a Scene, verdict: &'a Verdict, language: Language) -> Self {
        let step = Self::of(scene, language).deciding(DecisionView::of_verdict(verdict, language));
        let title = say!(language, "step-turn", hand = &step.title, turn = verdict.at.turn);
        Self { id: verdict.at.to_string(), title, ..step }
    }

    pub(super) fn deal(hand: &'a PlayedHand, language: Language) -> Self {
        let step = Self::of(&hand.dealt, language);
        Self {
            id: format!("{}:deal", hand.id()),
            title: say!(language, "step-deal", hand = &step.title),
            ..step
        }
    }

    pub(crate) fn end(hand: &'a PlayedHand, names: &BySeat<String>, language: Language) -> Self {
        let step = Self::of(&hand.last, language);
        let ending = Some(Ending::of(hand, names, language));
        Self {
            id: format!("{}:end", hand.id()),
            title: say!(language, "step-end", hand = &step.title),
            ending,
            ..step
        }
    }

    /// Tells of what the other seats declared in `hand` after the event at `since`, up to `until`.
    pub(crate) fn with_news(
        self,
        hand: &PlayedHand,
        since: usize,
        until: usize,
        names: &BySeat<String>,
        language: Language,
    ) -> Self {
        let declared = hand.declarations.iter().filter(|it| (since + 1..=until).contains(&it.0));
        let news = declared.filter_map(|(_, event)| {
            let (seat, what) = declaration(event, language)?;
            (seat != self.scene.board.seat())
                .then(|| say!(language, "step-news", name = &names[seat], what = what))
        });
        Self { news: news.collect(), ..self }
    }
}

/// Who declared something with `event`, and what.
pub(super) fn declaration(event: &Event, language: Language) -> Option<(Seat, String)> {
    Some(match event {
        Event::Riichi(seat) => (*seat, say!(language, "move-riichi")),
        Event::Meld { seat, meld } => (*seat, language.meld_in_words(meld)),
        Event::AddedKan { seat, tile, .. } => {
            (*seat, say!(language, "meld-added-kan", tiles = language.tile(*tile)))
        }
        Event::North(seat) => (*seat, say!(language, "moved-north")),
        _ => return None,
    })
}

impl<'a> DecisionView<'a> {
    fn of(candidates: &'a [Candidate], reason: Option<String>) -> Self {
        Self {
            candidates: candidates.into(),
            by_placement: candidates[0].placement.is_some(),
            played: None,
            grade: None,
            label: None,
            severity: None,
            mistake: false,
            reason,
            second_opinion: None,
            remark: None,
            question: None,
            command: None,
        }
    }

    #[cfg(feature = "app")]
    pub(crate) fn of_advice(advice: &'a Advice, language: Language) -> Self {
        let mut view = Self::of(&advice.candidates, Some(language.advice(advice)));
        // Without scores only discards are ranked, and a win in hand is better than any.
        if let Some(sheet) = advice.score.as_ref().filter(|_| !advice.is_for_placement()) {
            let points = Some(sheet.total.0 as f32);
            let (name, win) = (Action::Win.to_string(), Some(1.0));
            let best = Candidate { name, win, points, ..Candidate::new(Action::Win) };
            let rest = advice.candidates.iter().filter(|it| it.action != Action::Win);
            let rest = rest.map(|it| Candidate { cost: None, ..it.clone() });
            view.candidates = [best].into_iter().chain(rest).collect();
        }
        view
    }

    /// With a reason even where the best move was played, or none has been yet.
    #[cfg(feature = "app")]
    pub(crate) fn explained(verdict: &'a Verdict, board: &Board, language: Language) -> Self {
        let lead = || {
            verdict
                .runner_up(board)
                .map(|(other, why)| language.comparison(&why, verdict.best(), other))
        };
        let view = Self::of_verdict(verdict, language);
        let reason = view.reason.clone().or_else(lead);
        if verdict.played.is_some() {
            Self { reason, ..view }
        } else {
            Self::of(&verdict.candidates, reason)
        }
    }

    fn of_verdict(verdict: &'a Verdict, language: Language) -> Self {
        let remark = verdict.remark.as_ref().map(|remark| {
            Vec::from_iter(remark.text().lines().map(|line| Safe(line).to_string())).join("\n")
        });
        Self {
            played: verdict.played,
            grade: Some(verdict.grade),
            label: Some(language.label(verdict)),
            severity: verdict.severity(),
            mistake: verdict.grade.is_mistake(),
            second_opinion: language.second_opinion(verdict),
            remark,
            question: Some(&verdict.question),
            command: Some(verdict.command()),
            ..Self::of(&verdict.candidates, language.verdict(verdict))
        }
    }
}

impl Ending {
    fn of(hand: &PlayedHand, names: &BySeat<String>, language: Language) -> Self {
        let name = |seat: Seat| names[seat].clone();
        let shows = |&seat: &Seat| {
            let ready = hand.drawn.as_ref().and_then(|drawn| drawn.tenpai);
            hand.wins.iter().any(|win| win.seat == seat) || ready.is_some_and(|ready| ready[seat])
        };
        let (situation, rules) = (hand.last.board.situation(), hand.last.board.rules());
        let stakes = [
            ("ending-counters", situation.counters, rules.honba_points),
            ("ending-sticks", situation.sticks, Points::STICK),
        ];
        let stakes = stakes.into_iter().filter(|stake| stake.1 > 0);
        let notes = match &hand.drawn {
            Some(drawn) => vec![language.drawn_hand(drawn, name)],
            None if hand.wins.is_empty() => vec![say!(language, "ending-cut-short")],
            None => stakes
                .map(|(key, count, each): (&str, u8, Points)| {
                    say!(language, key, count = count, points = i32::from(count) * each.0)
                })
                .collect(),
        };
        Self {
            wins: hand.wins.iter().map(|win| WinView::of(win, names, language)).collect(),
            notes,
            shown: Seat::ALL.into_iter().filter(shows).collect(),
            before: hand.start.scores,
            after: hand.scores,
        }
    }
}

impl WinView {
    fn of(win: &Win, names: &BySeat<String>, language: Language) -> Self {
        let key = if win.seat == win.from { "ending-tsumo" } else { "ending-ron" };
        let tile = win.tile.map_or("?".into(), |tile| language.tile(tile));
        let (name, loser) = (&names[win.seat], &names[win.from]);
        let title = say!(language, key, name = name, tile = tile, loser = loser);
        let announced =
            win.han_and_fu.map(|(han, fu)| say!(language, "size-han-fu", han = han, fu = fu));
        let yaku = win.score.iter().flat_map(|score| language.han_lines(score));
        Self {
            seat: win.seat,
            title,
            tile: win.tile,
            ura: win.ura_indicators.clone().unwrap_or_default(),
            value: win.score.map(|score| language.value(&score)).or(announced),
            yaku: yaku.map(|(name, han, _)| (name, han)).collect(),
        }
    }
}
