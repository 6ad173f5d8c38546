//! What all the moves of a decision share: the turn, what each ending is worth, and the opponents.

use arrayvec::ArrayVec;

use super::others::{Loss, Others};
use super::stake;
use crate::model::Reading;
use crate::model::inputs::{Sparse, features};
use crate::model::opponent::SIZES;
use crate::model::reading::Opponent;
use crate::search::SearchRoot;
use crate::search::table::Win;
use crate::tiles::Wind;

pub(super) const INPUTS: usize = 3 + 10 + 2 * SIZES.len() + 5 + 3 * OPPONENT_INPUTS + 2 + 4 * 3;
const OPPONENT_INPUTS: usize = 14;
/// What each of [`SIZES`] is typically worth, in units. Inputs are learnt best about zero.
const TYPICAL_WINS: [f32; SIZES.len()] = [0.35, 0.55, 0.9, 1.4, 1.9, 2.5];

impl<'a> Reading<'a> {
    /// The opponents, likeliest to ron first, so that what is learnt of one seat serves for all.
    pub(crate) fn by_threat(&self) -> ArrayVec<&Opponent<'a>, 3> {
        let mut opponents: ArrayVec<_, 3> = self.opponents.iter().collect();
        opponents.sort_by(|a, b| b.can_ron.total_cmp(&a.can_ron));
        opponents
    }
}

pub(super) fn inputs(reading: &Reading<'_>, root: &SearchRoot, others: &Others) -> Sparse {
    let (board, outcomes, how) = (reading.board, reading.outcomes, &root.circumstances);
    let stake = |payoff| stake(outcomes.scale, payoff);
    let mut inputs = Sparse::default();

    // Rivers that a typed position leaves out. They hide safe tiles that the player will know of.
    let untold = reading.opponents.iter().map(|it| (it.signs.untold - 1.0).max(0.0)).sum::<f32>();
    let is_typed = (untold / 4.0).min(1.0);
    inputs.extend([2.0 * is_typed, untold / 8.0, 2.0 * is_typed * reading.threat()]);

    let unseen_dora = root.unseen.total(root.dora.iter().copied().collect());
    inputs.extend(features![
        f32::from(board.draws_left()) / 35.0 - 1.0,
        how.seat_wind == Wind::East,
        how.seat_wind == how.round_wind,
        root.dora.len().saturating_sub(1) as f32,
        f32::from(unseen_dora.min(10)) / 2.0 - 1.5,
        root.unseen_reds.len() as f32 / 1.5 - 1.5,
        reading.threat(),
        reading.threat().sqrt(),
        !root.may_riichi && !root.exposed.is_open,
        !how.open_tanyao,
    ]);

    for win in Win::ALL {
        inputs.extend::<{ SIZES.len() }>(std::array::from_fn(|size| {
            (stake(outcomes.wins.get(SIZES[size], win)) - TYPICAL_WINS[size]) * 1.5
        }));
    }
    let (dama, riichi) = (&others.prices.dama, &others.prices.riichi);
    let [noten, tenpai, in_riichi, aborted] =
        [dama[Others::NOTEN], dama[Others::TENPAI], riichi[Others::TENPAI], outcomes.aborted]
            .map(stake);
    inputs.extend([
        2.0 * noten,
        2.0 * tenpai - 1.0,
        2.0 * in_riichi - 1.0,
        2.0 * aborted,
        4.0 * (outcomes.stick / outcomes.scale.unit).clamp(-1.0, 3.0),
    ]);

    let (players, by_threat) = (board.players(), reading.by_threat());
    for opponent in &by_threat {
        let Opponent { signs, can_ron, ready_at_draw, losses, .. } = opponent;
        let rival = players.rival(signs.seat, board.seat());
        let mangan = |loss: Loss| outcomes.endings.dama.wins[loss as usize][rival][Others::LARGE];
        let in_riichi = signs.player.in_riichi() && *can_ron > 0.0;
        inputs.extend::<OPPONENT_INPUTS>(features![
            *can_ron,
            can_ron.sqrt(),
            2.0 * ready_at_draw - 1.0,
            in_riichi,
            in_riichi && signs.player.has_ippatsu(),
            signs.player.melds().len() as f32 / 2.0,
            signs.seat == board.situation().dealer,
            players.next(signs.seat) == board.seat(),
            signs.strongest_flush(),
            can_ron * (signs.player.safe_tiles().len() as f32 / 6.0 - 1.5),
            2.0 * stake(losses[0]) + 1.2,
            can_ron * stake(losses[0]),
            3.0 * stake(mangan(Loss::SelfDraw)) + 1.0,
            3.0 * stake(mangan(Loss::Bystander)) - 0.5,
        ]);
    }
    (by_threat.len()..3).for_each(|_| inputs.extend_or_skip::<OPPONENT_INPUTS>(None));

    // Near the end, each player's standing says whether they will hurry, build or fold.
    let (situation, length) = (board.situation(), board.rules().length);
    let (hands_after, places) = (situation.hands_after(length), situation.places());
    let lateness = 1.0 / (1.0 + hands_after as f32).powi(2);
    inputs.extend(features![hands_after == 0, hands_after == 1]);
    for seat in [board.seat()].into_iter().chain(by_threat.iter().map(|it| it.signs.seat)) {
        let lead = |other| (situation.scores[other] - situation.scores[seat]).0;
        let ahead = players.others(seat).filter(|&other| places[other] < places[seat]);
        let behind_by = ahead.map(lead).min().unwrap_or(0) as f32 / 8000.0;
        let standing =
            features![places[seat] == 0, places[seat] == players.count() - 1, behind_by.min(2.0)];
        inputs.extend(standing.map(|input| input * lateness));
    }
    (by_threat.len()..3).for_each(|_| inputs.extend_or_skip::<3>(None));
    inputs
}
