//! What a complete hand is worth: yaku, fu, dora and the payment.

mod fu;
mod patterns;
mod payment;
mod shape;
#[cfg(test)]
mod tests;
mod yaku;

use crate::tiles::{Hand, HandError, Kind, KindSet, Meld, MeldKind, Players, Tile, Wind};
pub use fu::FuItem;

pub(crate) use patterns::{Valuation, value, values};
pub(crate) use payment::{BasePoints, Shares};
pub use payment::{Limit, Payment};
pub(crate) use shape::{Exposed, completes_with_fifth_copy};
pub use yaku::Yaku;

/// Everything about a win other than its tiles. The default is a plain ron by the dealer in the
/// east round, under Tenhou's rules.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct Circumstances {
    /// The prevailing wind.
    pub round_wind: Wind,
    /// The winner's wind. East is the dealer.
    pub seat_wind: Wind,
    /// Tsumo, as against ron.
    pub self_draw: bool,
    /// The winner is in riichi.
    pub riichi: bool,
    /// That riichi was declared on the first discard.
    pub double_riichi: bool,
    /// The win came within one unbroken turn of that riichi.
    pub ippatsu: bool,
    /// The last draw of the hand, or the discard after it.
    pub last_tile: bool,
    /// The replacement for a kan or a north on a self-draw, or a kan's robbed tile on a ron.
    pub from_kan: bool,
    /// The winner's first draw, with no call before it.
    pub first_draw: bool,
    /// How many play.
    pub players: Players,
    /// The norths that the winner has set aside, in a game of three.
    pub norths: u8,
    /// Whether all simples counts in an open hand.
    pub open_tanyao: bool,
    /// Whether the four special yakuman forms count double.
    pub double_yakuman: bool,
    /// Whether 4 han 30 fu and 3 han 60 fu round up to mangan.
    pub kiriage_mangan: bool,
    /// Whether 13 han are a yakuman, and not a sanbaiman.
    pub counted_yakuman: bool,
    /// Whether a pair of the double wind is 4 fu, and not 2.
    pub double_wind_4_fu: bool,
    /// Whether the set has a second red five of circles.
    pub(crate) four_red_fives: bool,
}

impl Default for Circumstances {
    fn default() -> Self {
        Self {
            round_wind: Wind::East,
            seat_wind: Wind::East,
            self_draw: false,
            riichi: false,
            double_riichi: false,
            ippatsu: false,
            last_tile: false,
            from_kan: false,
            first_draw: false,
            players: Players::Four,
            norths: 0,
            open_tanyao: true,
            double_yakuman: false,
            kiriage_mangan: false,
            counted_yakuman: true,
            double_wind_4_fu: true,
            four_red_fives: false,
        }
    }
}

/// Why a hand cannot be scored.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ScoreError {
    /// The tiles could not exist together.
    #[error(transparent)]
    Impossible(#[from] HandError),
    /// The hand has the wrong number of tiles.
    #[error("a complete hand has 14 tiles, counting each meld as three, but this has {0}")]
    WrongSize(usize),
    /// The tiles are not four sets and a pair, seven pairs or thirteen orphans.
    #[error("the hand is not complete")]
    Incomplete,
    /// The hand is complete but may not win.
    #[error("the hand has no yaku")]
    NoYaku,
    /// A meld is a chi, in a game of three.
    #[error("there is no chi in a three-player game")]
    NoChi,
    /// The winner sits north, in a game of three.
    #[error("there is no north seat in a three-player game")]
    NoNorthSeat,
    /// Norths are set aside, in a game of four.
    #[error("norths are set aside only in a three-player game")]
    NoNorthsAside,
}

/// The value of a win.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Score {
    valuation: Valuation,
    dora: u8,
    red_fives: u8,
    ura_dora: u8,
    circumstances: Circumstances,
}

/// Scores `hand` and `melds` winning on `tile`, which is not yet part of `hand`. The under-dora
/// indicators count only in riichi.
///
/// ```
/// use oshihiki::{Circumstances, Points, Wind};
///
/// let mut how = Circumstances::default();
/// how.seat_wind = Wind::South;
/// how.riichi = true;
/// let score = oshihiki::score("23456m234567p88s".parse()?, &[], "7m".parse()?, &how, &[], &[])?;
/// assert_eq!((score.han(), score.fu(), score.payment().total()), (3, 30, Points(3900)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
/// If the tiles are not a winning hand.
pub fn score(
    hand: Hand,
    melds: &[Meld],
    tile: Tile,
    circumstances: &Circumstances,
    indicators: &[Tile],
    ura_indicators: &[Tile],
) -> Result<Score, ScoreError> {
    let size = hand.len() + 1 + 3 * melds.len();
    if size != 14 {
        return Err(ScoreError::WrongSize(size));
    }
    let hand = hand.try_with_four_reds(tile)?;
    check_copies(hand, melds, circumstances.four_red_fives)?;
    let (exposed, players) =
        (Exposed::of(melds).with_norths(circumstances.norths), circumstances.players);
    match players {
        Players::Four if exposed.norths > 0 => return Err(ScoreError::NoNorthsAside),
        Players::Four => {}
        Players::Three => {
            let shown = indicators.iter().chain(ura_indicators).copied();
            check_among_three(hand, melds, shown, circumstances)?;
        }
    }
    let copies = |kind: Kind| hand.count(kind) + exposed.shown(kind);
    let valuation =
        value(hand, &exposed, tile.kind(), circumstances).ok_or(ScoreError::Incomplete)?;
    if !valuation.has_yaku() {
        return Err(ScoreError::NoYaku);
    }
    let mut score =
        Score { valuation, dora: 0, red_fives: 0, ura_dora: 0, circumstances: *circumstances };
    if valuation.yakuman == 0 {
        let count = |indicators: &[Tile]| {
            let each = indicators.iter().map(|indicator| copies(players.dora(indicator.kind())));
            each.fold(0, u8::saturating_add)
        };
        score.dora = count(indicators);
        score.red_fives = hand.red_count() + exposed.red_fives;
        if valuation.yaku.contains(Yaku::Riichi) || valuation.yaku.contains(Yaku::DoubleRiichi) {
            score.ura_dora = count(ura_indicators);
        }
    }
    Ok(score)
}

/// Refuses what a game of three does not have.
fn check_among_three(
    hand: Hand,
    melds: &[Meld],
    indicators: impl Iterator<Item = Tile>,
    how: &Circumstances,
) -> Result<(), ScoreError> {
    let melded = melds.iter().flat_map(Meld::tiles).copied();
    Players::Three.check(hand.tiles().chain(melded.clone()).chain(indicators))?;
    let held = hand.tiles().chain(melded).filter(|tile| tile.kind() == Kind::NORTH);
    if held.count() + usize::from(how.norths) > 4 {
        Err(HandError::FifthCopy(Kind::NORTH).into())
    } else if melds.iter().any(|meld| meld.kind() == MeldKind::Chi) {
        Err(ScoreError::NoChi)
    } else if how.seat_wind == Wind::North {
        Err(ScoreError::NoNorthSeat)
    } else {
        Ok(())
    }
}

/// Refuses tiles that one set could not supply.
fn check_copies(hand: Hand, melds: &[Meld], four_reds: bool) -> Result<(), HandError> {
    let melded = || melds.iter().flat_map(Meld::tiles).copied();
    for tile in melded() {
        let kind = tile.kind();
        if melded().filter(|other| other.kind() == kind).count() > usize::from(4 - hand.count(kind))
        {
            return Err(HandError::FifthCopy(kind));
        }
    }
    for red in KindSet::FIVES.filter_map(Tile::red_of) {
        let copies = usize::from(hand.copies(red)) + melded().filter(|&it| it == red).count();
        if copies > 1 + usize::from(four_reds && red == Tile::RED_PIN) {
            return Err(HandError::SecondRed(red));
        }
    }
    Ok(())
}

impl Score {
    /// Each yaku with its han. A yakuman is listed with 13, or 26 if it counts double.
    pub fn yaku(&self) -> impl Iterator<Item = (Yaku, u8)> + use<> {
        let (closed, doubled) = (self.valuation.sheet.closed, self.circumstances.double_yakuman);
        self.valuation.yaku.iter().map(move |yaku| (yaku, yaku.han(closed, doubled)))
    }

    /// The han from indicators.
    pub fn dora(&self) -> u8 {
        self.dora
    }

    /// The han from red fives.
    pub fn red_fives(&self) -> u8 {
        self.red_fives
    }

    /// The han from under-dora.
    pub fn ura_dora(&self) -> u8 {
        self.ura_dora
    }

    /// The han from norths set aside, apart from what indicators add to them.
    pub fn norths(&self) -> u8 {
        if self.valuation.yakuman == 0 { self.circumstances.norths } else { 0 }
    }

    /// Each kind of dora that the hand has, by name, with its han.
    pub(crate) fn bonuses(&self) -> impl Iterator<Item = (&'static str, u8)> + use<> {
        let all = [
            ("dora", self.dora),
            ("red five", self.red_fives),
            ("north", self.norths()),
            ("ura dora", self.ura_dora),
        ];
        all.into_iter().filter(|&(_, han)| han > 0)
    }

    /// The total han, dora included.
    pub fn han(&self) -> u8 {
        self.valuation.han.saturating_add(self.bonus_han())
    }

    fn bonus_han(&self) -> u8 {
        self.dora
            .saturating_add(self.red_fives)
            .saturating_add(self.norths())
            .saturating_add(self.ura_dora)
    }

    /// The fu, rounded up as it is paid.
    pub fn fu(&self) -> u8 {
        self.valuation.fu()
    }

    /// Where the fu come from, before rounding.
    pub fn fu_items(&self) -> Vec<(FuItem, u8)> {
        self.valuation.sheet.items()
    }

    /// How many yakuman the hand has. Thirteen han of ordinary yaku are not counted here.
    pub fn yakuman(&self) -> u8 {
        self.valuation.yakuman
    }

    /// The limit that the hand reaches, if any.
    pub fn limit(&self) -> Option<Limit> {
        self.base_points().limit()
    }

    /// What is paid, before counters and sticks.
    pub fn payment(&self) -> Payment {
        let Circumstances { seat_wind, self_draw, players, .. } = self.circumstances;
        self.base_points().payment(seat_wind == Wind::East, self_draw, players)
    }

    pub(crate) fn base_points(&self) -> BasePoints {
        self.base_points_with(0)
    }

    /// The value with this many more han, such as under-dora.
    pub(crate) fn base_points_with(&self, more_han: u8) -> BasePoints {
        self.valuation.base_points(self.bonus_han().saturating_add(more_han))
    }

    /// The same, had it so many ura dora instead.
    pub(crate) fn base_points_with_ura(&self, ura_dora: u8) -> BasePoints {
        self.valuation.base_points(self.bonus_han().saturating_sub(self.ura_dora()) + ura_dora)
    }
}
