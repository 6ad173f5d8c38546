//! Whether a described position could come about.

use super::error::LONGEST_RIVER;
use super::{Setup, SetupError};
use crate::game::board::DRAWS;
use crate::game::{Length, Round, Sightings};
use crate::tiles::{Meld, Points, Who};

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
    pub(crate) fn check(&self) -> Result<Sightings, SetupError> {
        require((13..=14).contains(&self.size()), SetupError::WrongSize(self.size()))?;
        self.check_any_size()
    }

    /// The same for a hand that may be [short](Self::is_short).
    pub(crate) fn check_any_size(&self) -> Result<Sightings, SetupError> {
        let indicators = self.indicators.len();
        require(indicators <= MAX_INDICATORS, SetupError::TooManyIndicators(indicators))?;
        if let Some(drawn) = self.drawn.filter(|&tile| !self.hand.contains(tile)) {
            return Err(SetupError::DrawnNotHeld(drawn));
        }
        let mut sightings = Sightings::of_hand(self.hand, &self.rules);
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
            require(self.river_of(who).len() <= LONGEST_RIVER, SetupError::LongRiver(who))?;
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
        let round = Round::new(self.round_wind, self.kyoku).ok_or(SetupError::Kyoku(self.kyoku))?;
        if let Some(wall @ DRAWS..) = self.wall {
            return Err(SetupError::Wall(wall));
        }
        let Some(scores) = self.scores else { return Ok(round) };
        let last =
            self.rules.length.last_round().index() + 4 * usize::from(self.rules.sudden_death);
        let is_reached = round.index() <= last || self.rules.length == Length::OneHand;
        require(is_reached, SetupError::PastTheEnd)?;
        for score in scores {
            let least = if self.rules.bust_ends_game { 0 } else { -MOST_POINTS };
            let is_possible = score.0 % 100 == 0 && (least..=MOST_POINTS).contains(&score.0);
            require(is_possible, SetupError::Score(score))?;
        }
        let (due, missing) = (self.rules.starting_score * 4, self.missing_points());
        let are_sticks =
            missing.0 % Points::STICK.0 == 0 && (missing.0 / Points::STICK.0).abs() <= LOOSE_STICKS;
        require(are_sticks, SetupError::Total { total: due - missing, due })?;
        Ok(round)
    }

    /// What four players start with, less the scores and the sticks as they are given.
    pub(super) fn missing_points(&self) -> Points {
        let due = self.rules.starting_score * 4;
        let sticks = Points::STICK * i32::from(self.sticks);
        due - sticks - self.scores.map_or(due, |scores| scores.into_iter().sum())
    }
}
