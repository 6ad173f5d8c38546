//! `riichienv-core`, spoken to in our own types.

use std::collections::HashMap;

use riichienv_core::action::{Action as PeerAction, ActionType};
use riichienv_core::rule::GameRule;
use riichienv_core::state::GameState;
use riichienv_core::state::legal_actions::GameStateLegalActions;
use riichienv_core::state_3p::GameState3P;
use riichienv_core::state_3p::legal_actions::GameState3PLegalActions;
use riichienv_core::types::WinResult;
use riichienv_core::yaku as id;

use crate::game::{Action, Board, DrawReason, Length, Round, Rules, Situation, Wall};
use crate::scoring::Yaku;
use crate::tiles::{BySeat, Hand, Kind, Meld, Players, Points, Seat, Tile};

/// The peer's name for a game that stops after one hand. East and east-south come next.
const ONE_HAND: [u8; 2] = [0, 3];

pub(super) type Answers = HashMap<u8, PeerAction>;

#[derive(Clone)]
pub(super) enum Peer {
    Four(Box<GameState>),
    Three(Box<GameState3P>),
}

/// The peer's two games have the same fields and methods, and no trait.
macro_rules! with {
    ($peer:expr, $state:ident => $body:expr) => {
        match $peer {
            Peer::Four($state) => $body,
            Peer::Three($state) => $body,
        }
    };
}

/// How the peer ended a hand.
pub(super) struct Verdict {
    pub(super) wins: BySeat<Option<WinResult>>,
    pub(super) draw: Option<DrawReason>,
    pub(super) scores: BySeat<Points>,
}

impl Peer {
    pub(super) fn new(rules: Rules) -> Self {
        let soul =
            rules == Rules::MAHJONG_SOUL.for_players(rules.players).with_length(rules.length);
        let preset = if soul { GameRule::default_mjsoul() } else { GameRule::default_tenhou() };
        let mode =
            ONE_HAND[rules.players as usize] + if rules.length == Length::East { 1 } else { 2 };
        match rules.players {
            Players::Four => Self::Four(GameState::new(mode, true, Some(0), 0, preset).into()),
            Players::Three => Self::Three(GameState3P::new(mode, true, Some(0), 0, preset).into()),
        }
    }

    fn players(&self) -> Players {
        Players::new(with!(self, state => state.players.len())).unwrap()
    }

    pub(super) fn deal(&mut self, hand: &Situation, wall: &Wall) {
        with!(&mut *self, state => state._initialize_round(
            hand.dealer.index() as u8,
            hand.round.wind() as u8,
            hand.counters,
            hand.sticks.into(),
            Some(laid_out(wall, hand.players)),
            Some(hand.players.seats().map(|seat| hand.scores[seat].0).collect()),
        ));
        if let Self::Three(state) = self {
            let (numbers, wall) = (numbered(wall, hand.players), &mut state.wall);
            wall.dora_indicator_tiles
                .copy_from_slice(&numbers[Wall::FIRST_INDICATOR..Wall::FIRST_URA]);
            wall.ura_indicator_tiles.copy_from_slice(&numbers[Wall::FIRST_URA..]);
            wall.dora_indicators = vec![numbers[Wall::FIRST_INDICATOR]];
        }
    }

    pub(super) fn step(&mut self, answers: &Answers) {
        match self {
            // After four replacements, ours come from the live wall.
            Self::Three(state) if state.wall.rinshan_draw_count >= 4 => {
                let (count, tiles) = (state.wall.rinshan_draw_count, &mut state.wall.tiles);
                tiles[0] = tiles[tiles.len() - 1];
                state.step(answers);
                if state.wall.rinshan_draw_count > count {
                    state.wall.tiles.pop();
                }
            }
            _ => with!(&mut *self, state => state.step(answers)),
        }
        let error = with!(self, state => &state.last_error);
        assert_eq!(*error, None, "the peer refused an action that it offered");
    }

    /// What `answers` would make of the hand. The real step forgets this at once, as it deals.
    pub(super) fn verdict(&self, answers: &Answers) -> Verdict {
        let (mut peer, mode) = (self.clone(), ONE_HAND[self.players() as usize]);
        let has_winner = answers.values().any(|action| action.action_type == ActionType::Tsumo);
        with!(&mut peer, state => (state.game_mode, state.skip_mjai_logging) = (mode, has_winner));
        peer.step(answers);
        let reasons = [
            ("exhaustive_draw", DrawReason::Exhaustive),
            ("nagashimangan", DrawReason::Nagashi),
            ("kyushu_kyuhai", DrawReason::NineTerminals),
            ("sufuurenta", DrawReason::FourWinds),
            ("suucha_riichi", DrawReason::FourRiichi),
            ("suukansansen", DrawReason::FourKans),
            ("sanchaho", DrawReason::TripleRon),
        ];
        let logged =
            |name| with!(&peer, state => &state.mjai_log).iter().any(|line| line.contains(name));
        let wins = with!(&peer, state => &state.win_results);
        Verdict {
            draw: reasons.into_iter().find(|reason| logged(reason.0)).map(|reason| reason.1),
            scores: peer.situation().scores,
            wins: BySeat::from_fn(|seat| wins.get(&(seat.index() as u8)).cloned()),
        }
    }

    pub(super) fn is_over(&self) -> bool {
        with!(self, state => state.is_done)
    }

    pub(super) fn situation(&self) -> Situation {
        with!(self, state => Situation {
            players: self.players(),
            round: Round::from_index(usize::from(4 * state.round_wind + state.oya)).unwrap(),
            dealer: Seat::ALL[usize::from(state.oya)],
            counters: state.honba,
            sticks: state.riichi_sticks as u8,
            scores: BySeat::from_fn(|seat| Points(state.players.get(seat.index()).map_or(0, |it| it.score))),
        })
    }

    pub(super) fn waits_for(&self, seat: Seat) -> bool {
        with!(self, state => state.active_players.contains(&(seat.index() as u8)))
    }

    pub(super) fn hand(&self, seat: Seat) -> Hand {
        let numbers = with!(self, state => &state.players[seat.index()].hand);
        Hand::from_tiles(numbers.iter().copied().map(tile)).unwrap()
    }

    pub(super) fn indicators(&self) -> Vec<Tile> {
        with!(self, state => &state.wall.dora_indicators).iter().copied().map(tile).collect()
    }

    pub(super) fn draws_left(&self) -> u8 {
        with!(self, state => state.wall.drawable_count)
    }

    /// What the peer offers to the seat of `board`, each beside the same action of ours.
    pub(super) fn offers(&self, board: &Board) -> Vec<(Action, PeerAction)> {
        let offers =
            with!(self, state => state._get_legal_actions_internal(board.seat().index() as u8));
        offers.into_iter().map(|offer| (self.translate(&offer, board), offer)).collect()
    }

    fn translate(&self, action: &PeerAction, board: &Board) -> Action {
        let subject = || tile(action.tile.unwrap());
        let consumed: Vec<_> = action.consume_tiles.iter().copied().map(tile).collect();
        match action.action_type {
            ActionType::Discard => board.discard_of(subject()),
            ActionType::Chi | ActionType::Pon | ActionType::Daiminkan => {
                let from = with!(self, state => state.last_discard)
                    .map(|(seat, _)| Seat::ALL[usize::from(seat)]);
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
            ActionType::Kita => Action::North,
        }
    }
}

/// The peer numbers the 136 tiles; the first copy of each five is red.
fn tile(number: u8) -> Tile {
    let kind = Kind::from_index(usize::from(number / 4));
    Tile::red_of(kind).filter(|_| number.is_multiple_of(4)).unwrap_or(kind.into())
}

/// The peer's number for the tile in each place of our wall.
fn numbered(wall: &Wall, players: Players) -> [u8; 136] {
    let mut next_plain: [u8; Kind::COUNT] = std::array::from_fn(|kind| {
        4 * kind as u8 + u8::from(Tile::red_of(Kind::from_index(kind)).is_some())
    });
    let mut numbers = [0; 136];
    for (index, tile) in Wall::places(players).map(|index| (index, wall.0[index])) {
        let plain = &mut next_plain[tile.kind().index()];
        numbers[index] = if tile.is_red() { 4 * tile.kind().index() as u8 } else { *plain };
        *plain += u8::from(!tile.is_red());
    }
    numbers
}

/// The peer deals in blocks of four, and keeps its dead wall backwards at the end.
fn laid_out(wall: &Wall, players: Players) -> Vec<u8> {
    let (ours, count, last) =
        (numbered(wall, players), players.count(), 4 * players.kinds().len() - 1);
    let mut numbers = vec![0; last + 1];
    for index in Wall::places(players) {
        let (player, nth) = (index / 13, index % 13);
        let place = match index {
            ..Wall::FIRST_DRAW if nth == 12 => 12 * count + player,
            ..Wall::FIRST_DRAW => nth / 4 * 4 * count + player * 4 + nth % 4,
            Wall::FIRST_DRAW..Wall::FIRST_REPLACEMENT => 13 * count + index - Wall::FIRST_DRAW,
            Wall::FIRST_REPLACEMENT..Wall::FIRST_INDICATOR => {
                last + Wall::FIRST_REPLACEMENT - index
            }
            Wall::FIRST_INDICATOR..Wall::FIRST_URA => {
                last - 4 - 2 * (index - Wall::FIRST_INDICATOR)
            }
            _ => last - 5 - 2 * (index - Wall::FIRST_URA),
        };
        numbers[place] = ours[index];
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
