//! What one seat knows, and the questions that can be asked of it.

use arrayvec::ArrayVec;

use super::{DrawReason, Player, Rules, Sightings, Situation, Win};
use crate::scoring::{self, Circumstances, Score, ScoreError};
use crate::shanten::Distance;
use crate::tiles::{ByKind, BySeat, Hand, Kind, KindSet, Meld, Players, Seat, Tile, Who};

/// What gave a player the turn.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum TurnStart {
    Draw,
    Replacement,
    /// A chi or a pon.
    Call,
}

/// What the hand is waiting for.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Phase {
    /// No hand is being played.
    Idle,
    /// The dealer's first draw.
    Dealt,
    /// The discard, kan or win of the player whose turn it is.
    Turn { seat: Seat, start: TurnStart },
    /// Claims on a discard, or else the next draw.
    Discarded { seat: Seat, tile: Tile },
    /// Wins on a kan's tile, or else the replacement draw.
    Kan { seat: Seat, meld: Meld },
    /// The same for a north that is set aside.
    North { seat: Seat },
}

/// A game as one seat sees it. Feed it every [`Event`](super::Event) with [`Board::apply`].
///
/// It keeps nothing that the seat could not know, even from events that show more.
#[derive(Debug, Clone, PartialEq)]
pub struct Board {
    pub(super) rules: Rules,
    pub(super) seat: Seat,
    pub(super) situation: Situation,
    pub(super) phase: Phase,
    pub(super) seats: BySeat<Player>,
    pub(super) indicators: ArrayVec<Tile, 5>,
    pub(super) draws_left: u8,
    pub(super) sightings: Sightings,
    /// Our concealed tiles, the drawn one included.
    pub(super) hand: Hand,
    pub(super) drawn: Option<Tile>,
    /// What we have been ready on since our last discard.
    pub(super) waits: KindSet,
    /// We let a winning tile go by, this turn or in riichi.
    pub(super) missed_win: bool,
}

impl Board {
    /// The board of `seat` before a game starts.
    pub fn new(seat: Seat, rules: Rules) -> Self {
        Self {
            rules,
            seat,
            situation: Situation::starting(&rules),
            phase: Phase::Idle,
            seats: BySeat::default(),
            indicators: ArrayVec::new(),
            draws_left: rules.players.draws(),
            sightings: Sightings::none(&rules),
            hand: Hand::default(),
            drawn: None,
            waits: KindSet::EMPTY,
            missed_win: false,
        }
    }

    /// The rules, with whatever the start of the game told of them.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// How many play.
    #[inline]
    pub fn players(&self) -> Players {
        self.rules.players
    }

    /// The other seats in play, in turn order after ours.
    #[inline]
    pub fn opponents(&self) -> impl DoubleEndedIterator<Item = Seat> + Clone + use<> {
        self.players().others(self.seat)
    }

    /// How `seat` looks from ours.
    pub(crate) fn who(&self, seat: Seat) -> Who {
        self.players().who(seat, self.seat)
    }

    /// The seat that `who` is. It may be the empty one.
    pub(crate) fn seat_of(&self, who: Who) -> Seat {
        self.players().seat(who, self.seat)
    }

    /// How far `hand` is from ready in this game.
    #[inline(always)]
    pub(crate) fn distance(&self, hand: Hand) -> Distance {
        Distance::of(hand, self.players())
    }

    /// The dora of each indicator.
    #[inline]
    pub(crate) fn dora(&self) -> impl Iterator<Item = Kind> + Clone {
        self.indicators.iter().map(|indicator| self.players().dora(indicator.kind()))
    }

    /// For a game that turns out longer or shorter than was assumed.
    #[cfg(feature = "net")]
    pub(crate) fn set_length(&mut self, length: super::Length) {
        self.rules.length = length;
    }

    /// Our seat.
    pub fn seat(&self) -> Seat {
        self.seat
    }

    /// The round, the dealer, the counters, the sticks and the scores.
    pub fn situation(&self) -> &Situation {
        &self.situation
    }

    pub(crate) fn phase(&self) -> Phase {
        self.phase
    }

    /// What everyone can see of `seat`.
    pub fn player(&self, seat: Seat) -> &Player {
        &self.seats[seat]
    }

    pub(crate) fn me(&self) -> &Player {
        &self.seats[self.seat]
    }

    /// Our concealed tiles, including one just drawn.
    pub fn hand(&self) -> Hand {
        self.hand
    }

    /// The tile that we have just drawn.
    pub fn drawn(&self) -> Option<Tile> {
        self.drawn
    }

    /// The dora indicators.
    pub fn indicators(&self) -> &[Tile] {
        &self.indicators
    }

    /// The draws left in this hand, for all players together.
    pub fn draws_left(&self) -> u8 {
        self.draws_left
    }

    /// How many copies of `kind` we have not seen in our hand or on the table.
    pub fn unseen(&self, kind: Kind) -> u8 {
        self.sightings.unseen[kind]
    }

    pub(crate) fn unseen_counts(&self) -> &ByKind<u8> {
        &self.sightings.unseen
    }

    /// The fives whose red copy is among the unseen tiles.
    pub(crate) fn unseen_reds(&self) -> KindSet {
        self.sightings.unseen_reds(self.rules.red_fives)
    }

    /// The kinds that complete our hand as it stood after our last discard.
    pub fn waits(&self) -> KindSet {
        self.waits
    }

    /// Whether we may not ron: a wait is in our river, or went by this turn or since our riichi.
    pub fn is_furiten(&self) -> bool {
        self.missed_win || self.waits.intersects(self.me().discarded)
    }

    /// Whether we may never ron again, unless we take a win that is on offer: in riichi, one that
    /// is let go counts for good.
    pub(crate) fn stays_furiten(&self) -> bool {
        self.me().is_locked() && (self.is_furiten() || self.can_win())
    }

    /// Whether we count as ready at an exhaustive draw.
    pub(crate) fn is_tenpai(&self) -> bool {
        let melded = || self.me().melds().iter().flat_map(|meld| meld.tiles());
        let held = |kind| {
            usize::from(self.hand.count(kind)) + melded().filter(|tile| tile.kind() == kind).count()
        };
        self.waits.into_iter().any(|kind| self.rules.melded_wait_is_tenpai || held(kind) < 4)
            || self.rules.fifth_copy_is_tenpai && scoring::completes_with_fifth_copy(self.hand)
    }

    /// How many more times we draw if nobody calls.
    pub(crate) fn own_draws_left(&self) -> u8 {
        self.own_draws_after(self.draws_before_ours())
    }

    /// The same, once so many others have drawn.
    #[inline]
    pub(crate) fn own_draws_after(&self, ahead: u8) -> u8 {
        self.players().rounds(self.draws_left + self.players().count() as u8 - 1 - ahead)
    }

    /// How many others draw before we next do, if nobody calls.
    pub(crate) fn draws_before_ours(&self) -> u8 {
        let next = match self.phase {
            Phase::Idle | Phase::Dealt => self.situation.dealer,
            Phase::Turn { seat, .. } | Phase::Discarded { seat, .. } => self.players().next(seat),
            Phase::Kan { seat, .. } | Phase::North { seat } => seat,
        };
        self.players().turns_after(self.seat, next) as u8
    }

    /// The tile that another player has just let go, by discard, kan or north, and who that is.
    pub(crate) fn offered(&self) -> Option<(Seat, Tile)> {
        match self.phase {
            Phase::Discarded { seat, tile } => Some((seat, tile)),
            Phase::Kan { seat, meld } => meld.tiles().last().map(|&tile| (seat, tile)),
            Phase::North { seat } => Some((seat, Kind::NORTH.into())),
            _ => None,
        }
        .filter(|&(seat, _)| seat != self.seat)
    }

    /// Whether `seat` has yet to discard, and nobody has made a meld or set a north aside.
    pub(crate) fn is_first_turn_of(&self, seat: Seat) -> bool {
        self.seats[seat].river.is_empty() && self.nobody_has_melded() && self.turns_played() == 0
    }

    /// The full rounds of draws before the latest draw.
    pub(crate) fn turns_played(&self) -> u8 {
        self.players().rounds((self.players().draws() - self.draws_left).saturating_sub(1))
    }

    fn nobody_has_melded(&self) -> bool {
        self.seats.0.iter().all(|player| player.melds.is_empty() && player.norths == 0)
    }

    pub(crate) fn kans(&self) -> usize {
        self.seats.0.iter().map(Player::kans).sum()
    }

    /// The replacement tiles that kans and norths have called for.
    pub(crate) fn replacements(&self) -> usize {
        self.kans() + self.seats.0.iter().map(|player| usize::from(player.norths)).sum::<usize>()
    }

    /// The abortive draw that follows if nobody wins on the discard just made. An empty seat throws no
    /// wind and declares no riichi, so three players play on.
    pub(crate) fn pending_abort(&self) -> Option<DrawReason> {
        let players = &self.seats.0;
        let wind = players[0].discarded & KindSet::WINDS;
        let only_that_wind = |player: &Player| player.river.len() == 1 && player.discarded == wind;
        let rules = &self.rules;
        if players.iter().all(only_that_wind) && self.nobody_has_melded() && rules.four_winds_aborts
        {
            Some(DrawReason::FourWinds)
        } else if players.iter().all(Player::in_riichi) && rules.four_riichi_aborts {
            Some(DrawReason::FourRiichi)
        } else if self.kans() == 4 && players.iter().all(|player| player.kans() < 4) {
            rules.four_kans_aborts.then_some(DrawReason::FourKans)
        } else {
            None
        }
    }

    /// What holds for any win of `seat` in this hand: the winds, riichi and the rules.
    pub(crate) fn circumstances_of(&self, seat: Seat) -> Circumstances {
        let player = &self.seats[seat];
        Circumstances {
            round_wind: self.situation.round.wind(),
            seat_wind: self.situation.wind_of(seat),
            riichi: player.in_riichi(),
            double_riichi: player.double_riichi,
            norths: player.norths,
            ..self.rules.circumstances()
        }
    }

    /// The tile that we would win on now, and the seat that it comes from.
    pub(crate) fn winning_tile(&self) -> Option<(Seat, Tile)> {
        self.drawn.map(|tile| (self.seat, tile)).or_else(|| self.offered())
    }

    /// The value of winning now, whether or not furiten forbids it.
    pub(crate) fn score_win(&self, ura_indicators: &[Tile]) -> Result<Score, ScoreError> {
        let (_, tile) = self.winning_tile().ok_or(ScoreError::Incomplete)?;
        let how = self.circumstances_now(self.seat, self.drawn.is_some());
        let (melds, ura) = (&self.me().melds, self.rules.counted_ura(ura_indicators));
        scoring::score(self.hand_before_draw(), melds, tile, &how, &self.indicators, ura)
    }

    /// The value of any seat's `win`, which is the next event. There is none unless the win shows
    /// its tiles, and announces the han and payment that we find.
    pub(crate) fn rescore(&self, win: &Win) -> Option<Score> {
        let how = self.circumstances_now(win.seat, win.seat == win.from);
        let (melds, ura) = (&self.seats[win.seat].melds, win.ura_indicators.as_deref());
        let ura = self.rules.counted_ura(ura.unwrap_or_default());
        let score =
            scoring::score(win.hand?, melds, win.tile?, &how, &self.indicators, ura).ok()?;
        let (han, fu) = win.han_and_fu?;
        (han == score.han() && (fu == score.fu() || score.limit().is_some())).then_some(score)
    }

    fn circumstances_now(&self, seat: Seat, self_draw: bool) -> Circumstances {
        Circumstances {
            self_draw,
            ippatsu: self.seats[seat].ippatsu,
            last_tile: self.draws_left == 0,
            from_kan: matches!(
                self.phase,
                Phase::Kan { .. } | Phase::Turn { start: TurnStart::Replacement, .. }
            ),
            first_draw: self.is_first_turn_of(seat),
            ..self.circumstances_of(seat)
        }
    }

    pub(crate) fn hand_before_draw(&self) -> Hand {
        self.drawn.map_or(self.hand, |tile| self.hand.without(tile))
    }
}
