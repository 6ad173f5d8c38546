//! Passing over a win: whether a better one can still come, and the most that passing is worth.
//!
//! The judge seldom meets a large hand that lets its win go, so there its figures can be anything.
//! These limits are counted from the rules instead.

use super::evaluation::{Evaluator, ending_value};
use crate::game::{Action, Ending, placements, ready_discards, win_payments};
use crate::model::{Move, Objective};
use crate::policy::Candidate;
use crate::scoring::{self, BasePoints, Circumstances, Limit, Score, Valuation};
use crate::search::table::Payoff;
use crate::shanten::waits;
use crate::tiles::{ByKind, Hand, Kind, KindSet, Points, Seat, Tile};

/// The win that we could take now.
pub(super) struct WinOnOffer<'a> {
    evaluator: &'a Evaluator<'a>,
    score: Score,
    from: Seat,
    payoff: Payoff,
}

/// What the figures of a move that passes a win cannot go beyond.
#[derive(Clone, Copy)]
pub(super) struct Limits {
    pub(super) placement: f32,
    points: f32,
    least_win: f32,
    most_win: f32,
}

/// A win that can still come.
struct LaterWin {
    valuation: Valuation,
    from: Seat,
    dora: u8,
    /// The most han that indicators not yet turned can give.
    hidden_dora: u8,
}

/// What a win does to the game.
struct Outcome {
    base: BasePoints,
    gain: Points,
    /// From 0 for first.
    place: usize,
    ends_game: bool,
}

impl<'a> WinOnOffer<'a> {
    pub(super) fn of(evaluator: &'a Evaluator<'a>) -> Option<Self> {
        let Evaluator { board, weights, outcomes, .. } = *evaluator;
        if !board.can_win() {
            return None;
        }
        let payoff = ending_value(Action::Win, board, weights, outcomes)?;
        Some(Self {
            evaluator,
            score: board.score_win(&[]).ok()?,
            from: board.winning_tile()?.0,
            payoff,
        })
    }

    /// What can still come of a move that passes this win, if it wins with this `chance`. Where no
    /// better win can come, that is at most this win.
    pub(super) fn limits(&self, of: &Move, chance: f32) -> Limits {
        let Evaluator { board, weights, outcomes, .. } = *self.evaluator;
        let (as_it_stands, after_a_draw) = self.later_wins(of);
        let later = || as_it_stands.iter().chain(&after_a_draw);
        let largest = Seat::ALL.into_iter().filter_map(|from| {
            let bases = later().filter(|win| win.from == from).map(|win| win.base(win.hidden_dora));
            Some(outcomes.winning(weights, from, bases.max()?))
        });
        let can_do_better = later().any(|win| self.is_beaten_by(win));
        let best = if can_do_better { largest.fold(self.payoff, highest) } else { self.payoff };
        // The best that can happen without a win is to be the only one ready at the draw.
        let draw_payment = board.rules().noten_payment.0 as f32;
        let no_win = outcomes.aborted + Payoff::ending(outcomes.per_point(), 1.0) * draw_payment;
        let most = best * chance + no_win * (1.0 - chance);
        let (mut placement, mut points) = (most.placement(), most.points());
        if !can_do_better {
            (placement, points) = (placement.min(best.placement()), points.min(best.points()));
        }
        let gains = as_it_stands.iter().map(|win| self.outcome(win.from, win.base(0)).gain);
        let least_win = gains.min().map_or(0.0, |gain| gain.0 as f32);
        Limits { placement, points, least_win, most_win: best.points() }
    }

    /// What it is worth, in placement points.
    pub(super) fn placement(&self) -> f32 {
        self.payoff.placement()
    }

    fn is_beaten_by(&self, later: &LaterWin) -> bool {
        // In riichi, the same ura dora lie under both wins.
        let shares_ura = self.evaluator.board.me().in_riichi();
        (0..=later.hidden_dora).any(|han| {
            let now = self
                .outcome(self.from, self.score.base_points_with(if shares_ura { han } else { 0 }));
            self.outcome(later.from, later.base(han))
                .is_better_than(&now, self.evaluator.settings.objective)
        })
    }

    fn outcome(&self, from: Seat, base: BasePoints) -> Outcome {
        let board = self.evaluator.board;
        let (ours, situation) = (board.seat(), board.situation());
        let deltas = win_payments(situation, board.rules(), ours, from, base);
        let ending = Ending::Won { by_dealer: ours == situation.dealer };
        let after = situation.settled(deltas, ending);
        let ends_game = after.next_under(ending, board.rules()).is_none();
        Outcome { base, gain: deltas[ours], place: placements(after.scores)[ours], ends_game }
    }

    /// The wins of the hand that a move leaves, and those after one more draw, which may change it
    /// or declare riichi.
    fn later_wins(&self, of: &Move) -> (Vec<LaterWin>, Vec<LaterWin>) {
        let Evaluator { board, root, .. } = *self.evaluator;
        let (me, rules) = (board.me(), board.rules());
        let ready = ReadyHand {
            hand: of.hand,
            thrown: me.discarded() | of.discard().map(Tile::kind).into_iter().collect(),
            live: root.unseen,
            // A win that is let go forbids ron until our next discard, and in riichi for good.
            is_furiten: me.in_riichi() || of.action == Action::Pass,
            riichi: of.riichi,
            ippatsu: of.action == Action::Riichi || of.action == Action::Pass && me.has_ippatsu(),
            wall: board.draws_left(),
            ahead: of.ahead,
        };
        let mut after_a_draw = Vec::new();
        if !of.riichi && ready.wall > of.ahead {
            let wall = ready.wall - of.ahead - 1;
            let score = board.situation().scores[board.seat()];
            let riichi = !of.exposed.is_open && rules.allow_riichi(score, wall);
            for drawn in Kind::all().filter(|&kind| root.unseen[kind] > 0) {
                let (hand, mut live) = (self.with_best_copy(of.hand, drawn), root.unseen);
                live[drawn] -= 1;
                for discard in ready_discards(hand) {
                    let changed = ReadyHand {
                        hand: hand.without(hand.plainest(discard)),
                        thrown: ready.thrown | KindSet::of(discard),
                        live,
                        is_furiten: false,
                        riichi,
                        ippatsu: riichi,
                        wall,
                        ahead: 3,
                    };
                    after_a_draw.extend(self.wins(of, &changed));
                }
            }
        }
        (self.wins(of, &ready), after_a_draw)
    }

    fn wins(&self, of: &Move, ready: &ReadyHand) -> Vec<LaterWin> {
        let Evaluator { board, root, .. } = *self.evaluator;
        let (ours, rules, waits) = (board.seat(), board.rules(), waits(ready.hand));
        let can_ron = ready.wall > 0 && !ready.is_furiten && !waits.intersects(ready.thrown);
        let can_draw = ready.wall > ready.ahead;
        let kan_indicators = u8::from(of.is_kan() && rules.kan_dora);
        let counted = rules.counted_ura(board.indicators()).len() as u8;
        let under_kan = kan_indicators * u8::from(rules.ura_dora && rules.kan_ura_dora);
        let ura_indicators = if ready.riichi { counted + under_kan } else { 0 };
        let mut wins = Vec::new();
        for wait in waits.filter(|&wait| ready.live[wait] > 0) {
            let hand = self.with_best_copy(ready.hand, wait);
            let can_be_dora = Kind::all().filter(|kind| ready.live[kind.indicator()] > 0);
            let most_copies =
                can_be_dora.map(|kind| hand.count(kind) + of.exposed.count(kind)).max();
            let hidden_dora = most_copies.unwrap_or(0) * (kan_indicators + ura_indicators);
            let dora = root.dora_han(&hand, &of.exposed);
            for from in
                Seat::ALL.into_iter().filter(|&from| if from == ours { can_draw } else { can_ron })
            {
                let self_draw = from == ours;
                let how = Circumstances {
                    self_draw,
                    riichi: ready.riichi,
                    ippatsu: ready.ippatsu && rules.ippatsu,
                    last_tile: self_draw && ready.wall == ready.ahead + 1,
                    from_kan: self_draw && of.is_kan() && ready.ahead == 0,
                    ..board.circumstances_of(ours)
                };
                let valuation =
                    scoring::value(hand, &of.exposed, wait, &how).filter(Valuation::has_yaku);
                wins.extend(valuation.map(|valuation| LaterWin {
                    valuation,
                    from,
                    dora,
                    hidden_dora,
                }));
            }
        }
        wins
    }

    /// `hand` with the red five of `kind` if that is still to be had, or else a plain one.
    fn with_best_copy(&self, hand: Hand, kind: Kind) -> Hand {
        let is_red = self.evaluator.root.unseen_reds.contains(kind) && !hand.has_red(kind);
        match Tile::red_of(kind) {
            Some(red) if is_red => hand.with(red),
            _ => hand.with(kind.into()),
        }
    }
}

/// A hand of 13 tiles just after our move, and what it may win on.
struct ReadyHand {
    hand: Hand,
    thrown: KindSet,
    live: ByKind<u8>,
    is_furiten: bool,
    riichi: bool,
    ippatsu: bool,
    wall: u8,
    /// The opponents who draw before we do.
    ahead: u8,
}

impl Limits {
    pub(super) fn hold(&self, candidate: Candidate) -> Candidate {
        Candidate {
            placement: candidate.placement.map(|placement| placement.min(self.placement)),
            points: candidate.points.map(|points| points.min(self.points)),
            mean_win: candidate.mean_win.map(|mean| mean.max(self.least_win).min(self.most_win)),
            ..candidate
        }
    }
}

impl LaterWin {
    fn base(&self, hidden_dora: u8) -> BasePoints {
        self.valuation.base_points(self.dora + hidden_dora)
    }
}

impl Outcome {
    fn is_better_than(&self, now: &Self, objective: Objective) -> bool {
        let pays_more = self.base > now.base && self.gain > now.gain;
        let better_place = self.place < now.place;
        let is_yakuman = now.base.limit() == Some(Limit::Yakuman);
        match objective {
            Objective::Win => false,
            // Only a place can be worth the risk of losing a yakuman.
            Objective::Placement(_) if is_yakuman => pays_more && now.ends_game && better_place,
            Objective::Points => pays_more && !is_yakuman,
            Objective::Placement(prizes) if now.ends_game => {
                let keeps_hope = !self.ends_game && now.place > 0;
                let counts_points = prizes.per_point() > 0.0 && self.place == now.place;
                better_place || keeps_hope || counts_points && pays_more
            }
            Objective::Placement(_) => {
                pays_more || self.ends_game && (better_place || self.place == 0)
            }
        }
    }
}

/// The higher of each figure.
fn highest(one: Payoff, other: Payoff) -> Payoff {
    Payoff::ending(one.placement().max(other.placement()), one.points().max(other.points()))
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;
    use crate::analysis::Question;
    use crate::game::Board;
    use crate::policy::PlayerSpec;
    use crate::policy::full::{Full, Settings};

    const LAST_HAND: &str = "round=S kyoku=4 wind=S turn=8";

    fn board(position: &str) -> Board {
        Board::from_setup(&Question::typed(position).setup().unwrap()).unwrap()
    }

    /// Whether any move that passes the win leaves a better one possible.
    fn can_do_better(board: &Board) -> bool {
        Full::new(Settings::default()).evaluate(board, |evaluator, _| {
            let win = WinOnOffer::of(evaluator).unwrap();
            Move::all(board, &board.actions()).iter().any(|of| {
                let (as_it_stands, after_a_draw) = win.later_wins(of);
                as_it_stands.iter().chain(&after_a_draw).any(|later| win.is_beaten_by(later))
            })
        })
    }

    #[test]
    fn a_win_that_cannot_be_bettered_is_taken_and_no_figure_says_otherwise() {
        for position in [
            // Yakuman, by ron and by self-draw, counted, and where a double one could follow.
            "19m19p19s1234567z wind=S turn=8 offer=left=1m".into(),
            "19m19p19s1234567z wind=W turn=12 offer=right=6z".into(),
            "19m19p19s1234567z1m wind=S turn=3".into(),
            "19m19p19s1123456z wind=S turn=2 offer=left=7z rules=tenhou,double_yakuman=on".into(),
            "111m999p333s444s5z wind=N turn=4 offer=across=5z".into(),
            "1112345678999m turn=2 offer=left=5m".into(),
            "23m99p555666777z wind=S turn=5 offer=left=1m".into(),
            "2223456777888m wind=S turn=2 offer=left=1m dora=7m8m2m".into(),
            // No draw is left, and the last discards cannot be claimed in furiten.
            "123789m456p2399s wind=S wall=2 offer=right=4s".into(),
            // In riichi the hand cannot change, and this is the last tile that it wins on.
            "123789m456p1399s wind=S turn=3 river=self=1z5z* seen=222s offer=left=2s".into(),
            // It ends the game in first place.
            format!("123789m456p2399s4s {LAST_HAND} scores=22000,35000,23000,20000"),
            // It ends the game in fourth, and so would any win of this open hand.
            format!(
                "2399s meld=777z meld=123m meld=789p {LAST_HAND} scores=33000,5000,31000,31000 offer=left=4s"
            ),
        ] {
            let board = board(&position);
            assert!(!can_do_better(&board), "{position}");
            for spec in ["full", "fast", "full:call=100000,push=100000"] {
                let mut player = spec.parse::<PlayerSpec>().unwrap().build();
                assert_eq!(player.choose(&board), Action::Win, "{spec}: {position}");
                let decision = player.decide(&board);
                let (win, others) = decision.candidates().split_first().unwrap();
                assert_eq!(win.action, Action::Win, "{spec}: {position}");
                let figures = |of: &Candidate| [of.placement, of.points, of.mean_win, of.win];
                for other in others {
                    let mut pairs = figures(other).into_iter().zip(figures(win));
                    assert!(pairs.all(|(pass, win)| pass <= win), "{position}: {}", json!(other));
                }
            }
        }
    }

    #[test]
    fn a_better_win_counts_only_while_its_tiles_and_draws_are_left() {
        // Fourth by 7,000. In riichi only a self-draw is left, and only sanshoku on 1s is enough.
        let table = "123m123p23789s99p round=S kyoku=4 wind=S offer=across=4s \
            scores=31000,15000,22000,31000 sticks=1 river=self=1z5z*";
        let behind = |more: &str| can_do_better(&board(&format!("{table} {more}")));
        assert!(behind("wall=40"));
        assert!(!behind("wall=40 seen=1111s"));
        assert!(behind("wall=2") && !behind("wall=1"));
    }
}
