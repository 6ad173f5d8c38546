//! The keys of `discard --json`. Its candidates are spelt otherwise than a transcript's: `useful`
//! has the live counts, `danger` is one total, and a missing figure is a zero.

use serde::{Serialize, Serializer};

use super::{Advice, Model};
use crate::analysis::candidate::action_name;
use crate::analysis::{CandidateView, Comparison, Live, Need, ScoreSheet, Simulated};
use crate::game::{Action, Prizes};
use crate::search::Goal;
use crate::tiles::Tile;

#[derive(Serialize)]
struct AdviceKeys<'a> {
    hand: String,
    shanten: i8,
    draws: u8,
    goal: Goal,
    model: Model,
    exchanges: Option<u8>,
    nodes: usize,
    candidates: Vec<CandidateKeys<'a>>,
    score: &'a Option<ScoreSheet>,
    comparison: &'a Option<Comparison>,
    #[serde(skip_serializing_if = "Option::is_none")]
    prizes: Option<Prizes>,
    #[serde(skip_serializing_if = "Option::is_none")]
    needs: &'a Option<Vec<Need>>,
}

#[derive(Serialize)]
struct CandidateKeys<'a> {
    action: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    tiles: Option<&'a [Tile]>,
    discard: Option<Tile>,
    shanten: Option<i8>,
    useful_count: Option<u8>,
    useful: &'a Option<Vec<Live>>,
    upgrade_count: Option<u8>,
    upgrades: &'a Option<Vec<Live>>,
    furiten: bool,
    no_yaku: bool,
    #[serde(flatten)]
    search: Option<SearchKeys>,
    #[serde(flatten)]
    table: Option<TableKeys>,
    #[serde(skip_serializing_if = "Option::is_none")]
    placement: Option<f32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    places: Option<[f32; 4]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    simulated: Option<Simulated>,
}

#[derive(Serialize)]
struct SearchKeys {
    riichi: bool,
    tenpai: f32,
    good_wait: Option<f32>,
    win: f32,
    mean_win: f32,
    /// `value` is the older name.
    points: f32,
    value: f32,
    searched: bool,
    narrowed: bool,
}

#[derive(Serialize)]
struct TableKeys {
    danger: f32,
    loss: f32,
    folding: bool,
}

impl Serialize for Advice {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let keys = AdviceKeys {
            hand: self.setup.hand.to_string(),
            shanten: self.shanten,
            draws: self.setup.draws,
            goal: self.settings.goal,
            model: self.settings.model,
            exchanges: self.exchanges,
            nodes: self.nodes,
            candidates: self.candidates.iter().map(|view| CandidateKeys::of(view, self)).collect(),
            score: &self.score,
            comparison: &self.comparison,
            prizes: self.is_for_placement().then_some(self.settings.prizes),
            needs: &self.needs,
        };
        keys.serialize(serializer)
    }
}

impl<'a> CandidateKeys<'a> {
    fn of(view: &'a CandidateView, advice: &Advice) -> Self {
        let searched = view.points.is_some();
        let search = SearchKeys {
            riichi: view.is_riichi(),
            tenpai: view.tenpai.unwrap_or(0.0),
            good_wait: if searched { view.good_wait } else { Some(0.0) },
            win: view.win.unwrap_or(0.0),
            mean_win: view.mean_win.unwrap_or(0.0),
            points: view.points.unwrap_or(0.0),
            value: view.points.unwrap_or(0.0),
            searched,
            narrowed: view.estimated,
        };
        let table = TableKeys {
            danger: view.total_danger().unwrap_or(0.0),
            loss: view.loss.unwrap_or(0.0),
            folding: view.folding,
        };
        Self {
            action: action_name(view.action),
            tiles: if let Action::Meld(meld) = &view.action { Some(meld.tiles()) } else { None },
            discard: view.discard,
            shanten: view.shanten,
            useful_count: view.useful_count,
            useful: &view.useful,
            upgrade_count: view.upgrade_count(),
            upgrades: &view.upgrades,
            furiten: view.furiten,
            no_yaku: view.no_yaku,
            search: (advice.settings.goal != Goal::Tiles).then_some(search),
            table: advice.is_at_table().then_some(table),
            placement: view.placement,
            places: view.places,
            simulated: view.simulated,
        }
    }
}
