//! A win as players type it.

use super::{Asked, Fault, InFlag, Question, QuestionError, Texts, tiles};
use crate::analysis::{Claim, ScoreSheet, score};
use crate::scoring::Circumstances;
use crate::tiles::parse_tiles;

/// The options of `oshihiki score`, under the same names.
#[derive(Debug, Clone, Default, serde::Deserialize)]
#[serde(default)]
pub(crate) struct WinQuestion {
    /// The hand, melds, winds, dora, counters, sticks and rules.
    #[serde(skip)]
    pub(crate) position: Question,
    pub(crate) win: String,
    pub(crate) ura: Texts,
    pub(crate) tsumo: bool,
    pub(crate) riichi: bool,
    pub(crate) double_riichi: bool,
    pub(crate) ippatsu: bool,
    pub(crate) haitei: bool,
    pub(crate) houtei: bool,
    pub(crate) rinshan: bool,
    pub(crate) chankan: bool,
    pub(crate) first_draw: bool,
}

impl WinQuestion {
    pub(crate) fn answer(&self) -> Asked<ScoreSheet> {
        let tile = match parse_tiles(&self.win).in_flag("--win")?[..] {
            [tile] => tile,
            ref tiles => return Err(Fault::NotOneTile(tiles.len())).in_flag("--win"),
        };
        let (ura, setup) = (tiles(&self.ura).in_flag("--ura")?, self.position.setup()?);
        let rules = &setup.rules;
        let circumstances = Circumstances {
            self_draw: self.tsumo || self.haitei || self.rinshan || self.first_draw,
            riichi: self.riichi || self.double_riichi,
            double_riichi: self.double_riichi,
            ippatsu: self.ippatsu && rules.ippatsu,
            last_tile: self.haitei || self.houtei,
            from_kan: self.rinshan || self.chankan,
            first_draw: self.first_draw,
            ..rules.circumstances()
        };
        let claim = Claim {
            tile,
            circumstances,
            ura_indicators: rules.counted_ura(&ura).to_vec(),
            honba: setup.honba,
            honba_points: rules.honba_points,
            sticks: setup.sticks,
        };
        score(&setup, &claim).map_err(|error| QuestionError { flag: None, fault: error.into() })
    }
}
