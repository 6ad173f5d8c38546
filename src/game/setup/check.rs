//! Whether a described position could come about.

use super::error::LONGEST_RIVER;
use super::{Setup, SetupError};
use crate::game::{Length, Round, Sightings};
use crate::tiles::{Kind, Meld, MeldKind, Players, Points, Who, Wind};

const MAX_INDICATORS: usize = 5;
/// Problems are often set with the sticks left out of the scores, or counted twice.
const LOOSE_STICKS: i32 = 10;
/// No game has seen such a score, and sums of larger ones could overflow.
const MOST_POINTS: i32 = 10_000_000;

fn require(holds: bool, error: SetupError) -> Result<(), SetupError> {
    if holds { Ok(()) } else { Err(error) }
}

impl Setup {
    /// The unseen tiles, if the position is possible.
    #[inline(always)]
    pub(crate) fn check(&self) -> Result<Sightings, SetupError> {
        require((13..=14).contains(&self.size()), SetupError::WrongSize(self.size()))?;
        self.check_any_size()
    }

    /// The same for a hand that may be [short](Self::is_short).
    #[inline(always)]
    pub(crate) fn check_any_size(&self) -> Result<Sightings, SetupError> {
        let indicators = self.indicators.len();
        require(indicators <= MAX_INDICATORS, SetupError::TooManyIndicators(indicators))?;
        if let Some(drawn) = self.drawn.filter(|&tile| !self.hand.contains(tile)) {
            return Err(SetupError::DrawnNotHeld(drawn));
        }
        let mut sightings = Sightings::of_hand(self.hand, &self.rules)?;
        self.check_players(&mut sightings)?;
        let melded = self.melds.iter().flat_map(Meld::tiles);
        for &tile in melded.chain(&self.indicators).chain(&self.seen) {
            sightings.see(tile)?;
        }
        if self.has_table() {
            self.check_table(&mut sightings)?;
        }
        if !self.rules.red_fives
            && let Some(red) = sightings.seen_reds().next()
        {
            return Err(SetupError::RedFive(red));
        }
        let most = Self::MAX_DRAWS.min(sightings.unseen.0.iter().sum());
        require(self.draws <= most, SetupError::TooManyDraws { asked: self.draws, most })?;
        Ok(sightings)
    }

    /// Refuses what a game of this size does not have.
    fn check_players(&self, sightings: &mut Sightings) -> Result<(), SetupError> {
        let mut norths = self.norths.iter().filter(|it| it.1 > 0);
        if self.players() == Players::Four {
            return require(
                norths.next().is_none() && !self.offer_is_aside,
                SetupError::NoNorthsAside,
            );
        }
        let owners = (self.rivers.iter().map(|it| it.0).chain(self.offer.map(|it| it.0)))
            .chain(self.others_melds.iter().map(|it| it.0).chain(norths.clone().map(|it| it.0)));
        require(owners.into_iter().all(|who| who != Who::Across), SetupError::NobodyAcross)?;
        let has_fourth_score = self.scores.is_some_and(|scores| scores[3] != Points::ZERO);
        require(self.seat_wind != Wind::North && !has_fourth_score, SetupError::NoNorthSeat)?;
        let melds = Who::ALL.into_iter().flat_map(|who| self.melds_of(who));
        require(melds.into_iter().all(|meld| meld.kind() != MeldKind::Chi), SetupError::NoChi)?;
        let is_north =
            self.offer.is_some_and(|(_, it)| it.tile.kind() == Kind::NORTH && !it.riichi);
        require(is_north || !self.offer_is_aside, SetupError::NotANorth)?;
        Ok(sightings.see_all(norths.flat_map(|it| (0..it.1).map(|_| Kind::NORTH.into())))?)
    }

    fn check_table(&self, sightings: &mut Sightings) -> Result<(), SetupError> {
        let mut owners = self.others_melds.iter().map(|it| it.0).chain(self.offer.map(|it| it.0));
        require(owners.all(|who| who != Who::Own), SetupError::NotAnOpponent)?;
        require(self.offer.is_none() || self.size() == 13, SetupError::OfferToFullHand)?;
        let melds = || Who::ALL.into_iter().flat_map(|who| self.melds_of(who));
        require(melds().filter(|meld| meld.is_kan()).count() <= 4, SetupError::TooManyKans)?;
        for who in Who::ALL {
            let rivers = self.rivers.iter().filter(|river| river.0 == who).count();
            let riichi = self.discards_of(who).filter(|discard| discard.riichi).count();
            require(rivers <= 1, SetupError::SecondRiver(who))?;
            require(self.turns_of(who).len() <= LONGEST_RIVER, SetupError::LongRiver(who))?;
            require(riichi <= 1, SetupError::SecondRiichi(who))?;
            require(riichi == 0 || !self.is_open(who), SetupError::OpenRiichi(who))?;
            require(self.melds_of(who).count() <= 4, SetupError::TooManyMelds(who))?;
            for discard in self.discards_of(who) {
                if !discard.called {
                    sightings.see(discard.tile)?;
                    continue;
                }
                let others = Who::ALL.into_iter().filter(|&other| other != who);
                let mut melds = others.flat_map(|other| self.melds_of(other));
                let is_melded = melds.any(|it| it.is_open() && it.tiles().contains(&discard.tile));
                require(is_melded, SetupError::NotCalled(who, discard.tile))?;
            }
        }
        Ok(sightings.see_all(self.others_melds.iter().flat_map(|it| it.1.tiles()).copied())?)
    }

    /// The hand of the game, if that and the standings are possible.
    pub(super) fn check_game(&self) -> Result<Round, SetupError> {
        let players = self.players();
        let round = Round::new(self.round_wind, self.kyoku)
            .filter(|_| usize::from(self.kyoku) <= players.count())
            .ok_or(SetupError::kyoku(self.kyoku, players))?;
        if let Some(wall) = self.wall.filter(|&wall| wall >= players.draws()) {
            return Err(SetupError::wall(wall, players));
        }
        let Some(scores) = self.scores else { return Ok(round) };
        let last = self.rules.last_round().index() + 4 * usize::from(self.rules.sudden_death);
        let is_reached = round.index() <= last || self.rules.length == Length::OneHand;
        require(is_reached, SetupError::PastTheEnd)?;
        for score in scores {
            let least = if self.rules.bust_ends_game { 0 } else { -MOST_POINTS };
            let is_possible = score.0 % 100 == 0 && (least..=MOST_POINTS).contains(&score.0);
            require(is_possible, SetupError::Score(score))?;
        }
        let (due, missing) = (self.rules.total_score(), self.missing_points());
        let are_sticks =
            missing.0 % Points::STICK.0 == 0 && (missing.0 / Points::STICK.0).abs() <= LOOSE_STICKS;
        require(are_sticks, SetupError::Total { total: due - missing, due })?;
        Ok(round)
    }

    /// What the players start with, less the scores and the sticks as they are given.
    pub(super) fn missing_points(&self) -> Points {
        let due = self.rules.total_score();
        let sticks = Points::STICK * i32::from(self.sticks);
        due - sticks - self.scores.map_or(due, |scores| scores.into_iter().sum())
    }
}
