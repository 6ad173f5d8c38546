//! The solo model: every choice of a position, valued and ranked.

use arrayvec::ArrayVec;
use wide::f32x4;

use super::solo::{Outlook, Reach, RootMove, Solver};
use super::{SearchRoot, Stop};
use crate::game::{Setup, SetupError};
use crate::shanten::for_each_discard;
use crate::simd::widest;
use crate::tiles::{Hand, KindSet, Tile};

/// The nodes that a search may use unless its exchanges are set. This keeps it under 64 MB.
const DEFAULT_BUDGET: usize = 250_000;
/// The nodes that a search with set exchanges may use.
const LARGEST_BUDGET: usize = 5_000_000;

const MOST_DISCARDS: usize = 14;
/// Each of them with riichi and without.
const MOST_CHOICES: usize = 2 * MOST_DISCARDS;

/// What a line of play aims for.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Goal {
    /// The most expected points.
    #[default]
    Points,
    /// The best chance of winning.
    Win,
    /// The most useful tiles at the lowest shanten. Nothing is searched.
    Tiles,
}

/// How to analyse.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct AnalysisSettings {
    /// What to aim for.
    pub goal: Goal,
    /// How many more tiles than the fewest possible a line may take in, by sideways draws and
    /// steps back. Unset, it is one up to 2-shanten and none beyond, on a smaller node budget.
    pub exchanges: Option<u8>,
    /// Whether to fill in [`Choice::by_draws`].
    pub by_draws: bool,
}

impl AnalysisSettings {
    /// Each exchange multiplies the graph by dozens, so more than this never fit.
    pub(crate) const MAX_EXCHANGES: u8 = 4;
}

/// How far the figures of a choice can be trusted.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Precision {
    /// Every line within the exchanges was followed.
    Exact,
    /// Only the likeliest lines fitted the node budget.
    Narrowed,
    /// There are no figures: the goal is tiles, or this step back needs an exchange.
    NotSearched,
}

/// One way to play a position.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Choice {
    /// The tile thrown; none for a hand of 13, which is valued as it stands.
    pub discard: Option<Tile>,
    /// Whether riichi is declared now.
    pub riichi: bool,
    /// The shanten afterwards.
    pub shanten: i8,
    /// The draws that then lower it.
    pub useful: KindSet,
    /// How many of those are unseen.
    pub useful_count: u8,
    /// What to expect with best play for the goal.
    pub outlook: Outlook,
    /// How the outlook was found.
    pub precision: Precision,
    /// The outlook of the same tiles later on: first with no draws left, last with all of them.
    pub by_draws: Vec<Outlook>,
}

/// The result of [`Analyser::analyse`].
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Analysis {
    /// The shanten of the hand as given; -1 if it is complete.
    pub shanten: i8,
    /// The choices, best first. Those of a lesser precision come after the rest.
    pub choices: Vec<Choice>,
    /// The exchanges searched, which are fewer than asked for if those did not fit the budget.
    pub exchanges: u8,
    /// The hands looked at.
    pub nodes: usize,
}

/// The bare search for one player drawing alone. Keep it to reuse its memory.
///
/// [`analysis::discard`](crate::analysis::discard) adds the table, the tile counts and the reasons.
///
/// ```
/// use oshihiki::{Analyser, AnalysisSettings, Setup};
///
/// let position = Setup::new("13456m34588p3456s".parse()?);
/// let analysis = Analyser::default().analyse(&position, &AnalysisSettings::default())?;
/// assert_eq!(analysis.choices[0].discard, Some("1m".parse()?));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Default)]
pub struct Analyser {
    solver: Solver,
    openings: Vec<RootMove>,
}

/// A tile to throw, with the shanten and the useful tiles that it leaves.
type Discard = (Option<Tile>, i8, KindSet);

impl Choice {
    /// The choice with its counts, not yet searched.
    #[inline]
    pub(crate) fn counted(root: &SearchRoot, discard: Option<Tile>) -> Self {
        let distance = root.distance(left_by(root, discard));
        let useful = distance.useful();
        Self::with_counts((discard, distance.shanten(), useful), root.unseen.total(useful), false)
    }

    #[inline(always)]
    fn with_counts((discard, shanten, useful): Discard, useful_count: u8, riichi: bool) -> Self {
        Self {
            discard,
            riichi,
            shanten,
            useful,
            useful_count,
            outlook: Outlook::default(),
            precision: Precision::NotSearched,
            by_draws: Vec::new(),
        }
    }

    /// Less is better. Figures are rounded first, so that their last bits decide nothing.
    #[inline(always)]
    fn demerit(&self, goal: Goal) -> (Precision, [i32; 3]) {
        let Outlook { points, win, tenpai, .. } = self.outlook;
        let [points, win, tenpai, _] =
            (!f32x4::from_array([points * 100.0, win * 1e6, tenpai * 1e6, 0.0]).round_int())
                .to_array();
        let figures = if goal == Goal::Win { [win, points, tenpai] } else { [points, win, tenpai] };
        (self.precision, figures)
    }
}

/// Adds each way to discard, and returns the shanten of the hand as it stands.
#[inline(always)]
fn add_discards(root: &SearchRoot, discards: &mut ArrayVec<Discard, MOST_DISCARDS>) -> i8 {
    let (hand, reds) = (root.hand, root.hand.red_fives());
    if hand.len() % 3 == 1 {
        let distance = root.distance(hand);
        discards.push((None, distance.shanten(), distance.useful()));
        return distance.shanten();
    }
    for_each_discard(
        hand,
        root.players(),
        #[inline(always)]
        |kind, shanten, useful| {
            let mut tile = kind.into();
            if reds.contains(kind) {
                tile = hand.plainest(kind);
                if !tile.is_red() {
                    discards.push((Tile::red_of(kind), shanten, useful));
                }
            }
            discards.push((Some(tile), shanten, useful));
        },
    )
}

/// Every choice, best first by its counts, with a riichi before its dama.
#[inline(always)]
fn unsearched(root: &SearchRoot, may_riichi: bool) -> Analysis {
    let mut discards = ArrayVec::new();
    let shanten = add_discards(root, &mut discards);
    let mut demerits = [i32::MAX; MOST_DISCARDS.next_power_of_two()];
    for ((demerit, &(tile, shanten, useful)), place) in demerits.iter_mut().zip(&discards).zip(0..)
    {
        let (is_red, count) = (tile.is_some_and(Tile::is_red), root.unseen.total(useful));
        *demerit = i32::from_le_bytes([place, is_red.into(), !count, shanten as u8]);
    }
    // Counting each one's betters takes no branch, as a sort would.
    let mut sorted = demerits;
    for &own in &demerits[..discards.len()] {
        sorted[demerits.iter().map(|&other| u32::from(other < own)).sum::<u32>() as usize] = own;
    }
    let ready = discards.iter().filter(|&&(_, shanten, _)| shanten == 0).count();
    let mut choices = Vec::with_capacity(discards.len() + ready);
    for demerit in &sorted[..discards.len()] {
        let [place, _, count, shanten] = demerit.to_le_bytes();
        let choice = |riichi| Choice::with_counts(discards[usize::from(place)], !count, riichi);
        if may_riichi && shanten == 0 {
            choices.push(choice(true));
        }
        choices.push(choice(false));
    }
    Analysis { shanten, choices, exchanges: 0, nodes: 0 }
}

fn left_by(root: &SearchRoot, discard: Option<Tile>) -> Hand {
    discard.map_or(root.hand, |tile| root.hand.without(tile))
}

impl Analyser {
    /// One that leaves its choices unsearched once `stop` is requested.
    pub(crate) fn stopped_by(stop: &Stop) -> Self {
        let mut analyser = Self::default();
        analyser.solver.stop = stop.clone();
        analyser
    }

    /// Values every discard of `position`, with riichi and without.
    ///
    /// # Errors
    /// If the position is impossible.
    pub fn analyse(
        &mut self,
        position: &Setup,
        settings: &AnalysisSettings,
    ) -> Result<Analysis, SetupError> {
        widest(
            #[inline(always)]
            || Ok(self.analyse_inlined(&SearchRoot::solo(position)?, settings)),
        )
    }

    pub(crate) fn analyse_root(
        &mut self,
        root: &SearchRoot,
        settings: &AnalysisSettings,
    ) -> Analysis {
        widest(
            #[inline(always)]
            || self.analyse_inlined(root, settings),
        )
    }

    #[inline(always)]
    fn analyse_inlined(&mut self, root: &SearchRoot, settings: &AnalysisSettings) -> Analysis {
        let may_riichi = settings.goal != Goal::Tiles && root.draws > 0 && root.may_riichi;
        let mut analysis = unsearched(root, may_riichi);
        if settings.goal != Goal::Tiles {
            self.search(root, settings, &mut analysis);
        }
        // A search takes the nearest choices, so those are in front already.
        let is_searched = |choice: &&Choice| choice.precision != Precision::NotSearched;
        let searched = analysis.choices.iter().take_while(is_searched).count();
        analysis.choices[..searched].sort_by_key(|choice| choice.demerit(settings.goal));
        analysis
    }

    /// Searches as widely as the budget allows.
    #[inline(always)]
    fn search(&mut self, root: &SearchRoot, settings: &AnalysisSettings, analysis: &mut Analysis) {
        let shanten = analysis.shanten.max(0);
        let budget = if settings.exchanges.is_some() { LARGEST_BUDGET } else { DEFAULT_BUDGET };
        let wanted = settings.exchanges.unwrap_or(u8::from(shanten <= 2));
        let wanted = wanted.min(AnalysisSettings::MAX_EXCHANGES) as i8;
        let narrowed =
            |limit, discards, draws| Reach { limit, discards: Some(discards), draws, budget };
        let exact = (0..=wanted).rev().map(|exchanges| Reach::exact(shanten + exchanges, budget));
        let last_resort = |limit| Reach { budget: usize::MAX, ..narrowed(limit, 1, Some(4)) };
        let fallbacks =
            [narrowed(shanten, 2, None), narrowed(shanten, 1, None), last_resort(shanten)];
        for reach in exact.chain(fallbacks) {
            let fits = self.value(root, &mut analysis.choices, settings, reach);
            analysis.nodes += self.solver.nodes();
            if fits {
                analysis.exchanges = (reach.limit - shanten) as u8;
                break;
            }
        }
        if analysis.exchanges == 0 && settings.exchanges != Some(0) {
            self.value(root, &mut analysis.choices, settings, last_resort(shanten + 1));
            analysis.nodes += self.solver.nodes();
        }
    }

    /// Fills in the choices within `reach` that are not yet searched. False if it gives up.
    #[inline]
    pub(crate) fn value(
        &mut self,
        root: &SearchRoot,
        choices: &mut [Choice],
        settings: &AnalysisSettings,
        reach: Reach,
    ) -> bool {
        let mut open = ArrayVec::<&mut Choice, MOST_CHOICES>::new();
        self.openings.clear();
        for choice in choices {
            let Choice { discard, shanten, riichi, precision, .. } = *choice;
            if precision == Precision::NotSearched && shanten <= reach.limit {
                self.openings.push(RootMove { hand: left_by(root, discard), shanten, riichi });
                open.push(choice);
            }
        }
        let precision =
            if reach.discards.is_some() { Precision::Narrowed } else { Precision::Exact };
        let solved = self.solver.solve(
            root,
            &self.openings,
            settings.goal,
            reach,
            if settings.by_draws { 0 } else { root.draws },
            |place, outlook| {
                let choice = &mut open[place];
                if settings.by_draws {
                    choice.by_draws.push(outlook);
                }
                (choice.outlook, choice.precision) = (outlook, precision);
            },
        );
        solved.is_ok()
    }
}
