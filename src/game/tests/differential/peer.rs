//! `riichienv-core`, spoken to in our own types.

use std::collections::HashMap;

use riichienv_core::action::{Action as PeerAction, ActionType};
use riichienv_core::rule::GameRule;
use riichienv_core::state::GameState;
use riichienv_core::state::legal_actions::GameStateLegalActions;
use riichienv_core::types::WinResult;
use riichienv_core::yaku as id;

use crate::game::{Action, Board, DrawReason, Length, Round, Rules, Situation, Wall};
use crate::scoring::Yaku;
use crate::tiles::{BySeat, Hand, Kind, Meld, Points, Seat, Tile};

/// The peer's name for a game that stops after one hand.
const ONE_HAND: u8 = 0;

pub(super) type Answers = HashMap<u8, PeerAction>;

pub(super) struct Peer(GameState);

/// How the peer ended a hand.
pub(super) struct Verdict {
    pub(super) wins: BySeat<Option<WinResult>>,
    pub(super) draw: Option<DrawReason>,
    pub(super) scores: BySeat<Points>,
}

impl Peer {
    pub(super) fn new(rules: Rules) -> Self {
        let soul = rules == Rules::MAHJONG_SOUL.with_length(rules.length);
        let preset = if soul { GameRule::default_mjsoul() } else { GameRule::default_tenhou() };
        let mode = if rules.length == Length::East { 1 } else { 2 };
        Self(GameState::new(mode, true, Some(0), 0, preset))
    }

    pub(super) fn deal(&mut self, hand: &Situation, wall: &Wall) {
        self.0._initialize_round(
            hand.dealer.index() as u8,
            hand.round.wind() as u8,
            hand.counters,
            hand.sticks.into(),
            Some(laid_out(wall)),
            Some(hand.scores.0.map(|score| score.0).to_vec()),
        );
    }

    pub(super) fn step(&mut self, answers: &Answers) {
        self.0.step(answers);
        assert_eq!(self.0.last_error, None, "the peer refused an action that it offered");
    }

    /// What `answers` would make of the hand. The real step forgets this at once, as it deals.
    pub(super) fn verdict(&self, answers: &Answers) -> Verdict {
        let mut state = GameState { game_mode: ONE_HAND, ..self.0.clone() };
        let has_winner = |action: &PeerAction| action.action_type == ActionType::Tsumo;
        state.skip_mjai_logging = answers.values().any(has_winner);
        state.step(answers);
        let reasons = [
            ("exhaustive_draw", DrawReason::Exhaustive),
            ("nagashimangan", DrawReason::Nagashi),
            ("kyushu_kyuhai", DrawReason::NineTerminals),
            ("sufuurenta", DrawReason::FourWinds),
            ("suucha_riichi", DrawReason::FourRiichi),
            ("suukansansen", DrawReason::FourKans),
            ("sanchaho", DrawReason::TripleRon),
        ];
        let logged = |name| state.mjai_log.iter().any(|line| line.contains(name));
        Verdict {
            draw: reasons.into_iter().find(|reason| logged(reason.0)).map(|reason| reason.1),
            scores: scores(&state),
            wins: BySeat::from_fn(|seat| state.win_results.remove(&(seat.index() as u8))),
        }
    }

    pub(super) fn is_over(&self) -> bool {
        self.0.is_done
    }

    pub(super) fn situation(&self) -> Situation {
        let state = &self.0;
        Situation {
            players: crate::tiles::Players::Four,
            round: Round::from_index(usize::from(4 * state.round_wind + state.oya)).unwrap(),
            dealer: Seat::ALL[usize::from(state.oya)],
            counters: state.honba,
            sticks: state.riichi_sticks as u8,
            scores: scores(state),
        }
    }

    pub(super) fn waits_for(&self, seat: Seat) -> bool {
        self.0.active_players.contains(&(seat.index() as u8))
    }

    pub(super) fn hand(&self, seat: Seat) -> Hand {
        Hand::from_tiles(self.0.players[seat.index()].hand.iter().copied().map(tile)).unwrap()
    }

    pub(super) fn indicators(&self) -> Vec<Tile> {
        self.0.wall.dora_indicators.iter().copied().map(tile).collect()
    }

    pub(super) fn draws_left(&self) -> u8 {
        self.0.wall.drawable_count
    }

    /// What the peer offers to the seat of `board`, each beside the same action of ours.
    pub(super) fn offers(&self, board: &Board) -> Vec<(Action, PeerAction)> {
        let offers = self.0._get_legal_actions_internal(board.seat().index() as u8);
        offers.into_iter().map(|offer| (self.translate(&offer, board), offer)).collect()
    }

    fn translate(&self, action: &PeerAction, board: &Board) -> Action {
        let subject = || tile(action.tile.unwrap());
        let consumed: Vec<_> = action.consume_tiles.iter().copied().map(tile).collect();
        match action.action_type {
            ActionType::Discard => board.discard_of(subject()),
            ActionType::Chi | ActionType::Pon | ActionType::Daiminkan => {
                let from = self.0.last_discard.map(|(seat, _)| Seat::ALL[usize::from(seat)]);
                Action::Meld(Meld::call(subject(), &consumed, from).unwrap())
            }
            ActionType::Ankan => {
                Action::Meld(Meld::closed_kan(consumed.try_into().unwrap()).unwrap())
            }
            ActionType::Kakan => {
                let mut melds = board.me().melds().iter();
                Action::Meld(melds.find_map(|pon| pon.with_added(subject())).unwrap())
            }
            ActionType::Riichi => Action::Riichi,
            ActionType::Ron | ActionType::Tsumo => Action::Win,
            ActionType::KyushuKyuhai => Action::NineTerminals,
            ActionType::Pass => Action::Pass,
            ActionType::Kita => unreachable!("only three-player games set north aside"),
        }
    }
}

fn scores(state: &GameState) -> BySeat<Points> {
    BySeat::from_fn(|seat| Points(state.players[seat.index()].score))
}

/// The peer numbers the 136 tiles; the first copy of each five is red.
fn tile(number: u8) -> Tile {
    let kind = Kind::from_index(usize::from(number / 4));
    Tile::red_of(kind).filter(|_| number.is_multiple_of(4)).unwrap_or(kind.into())
}

/// The peer deals in blocks of four, and keeps its dead wall backwards at the end.
fn laid_out(wall: &Wall) -> Vec<u8> {
    let mut next_plain: [u8; Kind::COUNT] = std::array::from_fn(|kind| {
        4 * kind as u8 + u8::from(Tile::red_of(Kind::from_index(kind)).is_some())
    });
    let mut numbers = vec![0; 136];
    for (index, tile) in wall.0.into_iter().enumerate() {
        let (player, nth) = (index / 13, index % 13);
        let place = match index {
            ..Wall::FIRST_DRAW if nth == 12 => 48 + player,
            ..Wall::FIRST_DRAW => nth / 4 * 16 + player * 4 + nth % 4,
            Wall::FIRST_DRAW..Wall::FIRST_REPLACEMENT => index,
            Wall::FIRST_REPLACEMENT..Wall::FIRST_INDICATOR => 135 - index + Wall::FIRST_REPLACEMENT,
            Wall::FIRST_INDICATOR..Wall::FIRST_URA => 131 - 2 * (index - Wall::FIRST_INDICATOR),
            _ => 130 - 2 * (index - Wall::FIRST_URA),
        };
        let plain = &mut next_plain[tile.kind().index()];
        numbers[place] = if tile.is_red() { 4 * tile.kind().index() as u8 } else { *plain };
        *plain += u8::from(!tile.is_red());
    }
    numbers
}

/// The yaku of a win of the peer's, dora aside, in our order.
pub(super) fn yaku_of(win: &WinResult) -> Vec<Yaku> {
    #[rustfmt::skip]
    const IDS: [u32; Yaku::ALL.len()] = [
        id::ID_RIICHI, id::ID_DOUBLE_RIICHI, id::ID_IPPATSU, id::ID_TSUMO, id::ID_CHANKAN,
        id::ID_RINSHAN, id::ID_HAITEI, id::ID_HOUTEI, id::ID_PINFU, id::ID_TANYAO, id::ID_IPEIKO,
        id::ID_JIKAZE, id::ID_BAKAZE, id::ID_HAKU, id::ID_HATSU, id::ID_CHUN, id::ID_CHITOITSU,
        id::ID_CHANTA, id::ID_ITTSU, id::ID_SANSHOKU, id::ID_SANSHOKU_DOKO, id::ID_SANKANTSU,
        id::ID_TOITOI, id::ID_SANANKOU, id::ID_SHOSANGEN, id::ID_HONROUTO, id::ID_RYANPEIKO,
        id::ID_JUNCHAN, id::ID_HONITSU, id::ID_CHINITSU, id::ID_TENHO, id::ID_CHIHO,
        id::ID_DAISANGEN, id::ID_SUANKO, id::ID_TSUISO, id::ID_RYUISOU, id::ID_CHINROUTO,
        id::ID_CHUUREN, id::ID_KOKUSHI, id::ID_SHOUSUUSHI, id::ID_SUKANTSU, id::ID_SUANKO_TANKI,
        id::ID_JUNSEI_CHUUREN, id::ID_KOKUSHI_13, id::ID_DAISUUSHI,
    ];
    Yaku::ALL
        .iter()
        .zip(IDS)
        .filter(|(_, id)| win.yaku.contains(id))
        .map(|(&yaku, _)| yaku)
        .collect()
}
