//! The arguments of one analysis, from the command line or from a line of a batch.

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::anyhow;
use clap::ValueEnum;

use crate::analysis::{Advice, Model, Question, QuestionError, Texts, discard_with};
use crate::cli::hand_args::HandArgs;
use crate::cli::options::{LanguageArgs, PrizesArgs};
use crate::policy::read_weights;
use crate::search::{Analyser, Goal};

const TABLE: &str = "The table";

// Nothing here has a default in clap, so that a batch can tell what its lines leave out. Which
// options go together is for `Question` to say, as it does for the other front ends.
#[derive(Debug, Clone, clap::Args)]
pub(super) struct Query {
    #[command(flatten)]
    hand: HandArgs,

    /// Your turn, from 1. Turn N leaves 18 - N draws [default: what the rivers show, or 1]
    #[arg(long, value_name = "N")]
    turn: Option<u8>,

    /// Your draws still to come, in place of a turn
    #[arg(long, value_name = "N")]
    draws: Option<u8>,

    /// The tiles left in the wall for all the players, in place of a turn
    #[arg(long, value_name = "N")]
    wall: Option<u8>,

    /// Other tiles in view: discards and other players' melds
    #[arg(long, value_name = "TILES")]
    seen: Vec<String>,

    /// What to play for [default: points]
    #[arg(long)]
    goal: Option<GoalName>,

    /// What the rest of the table does [default: table, or solo with --exchanges]
    #[arg(long)]
    model: Option<ModelName>,

    /// Weights made by `oshihiki train`, for the table model
    #[arg(long, value_name = "FILE")]
    weights: Option<PathBuf>,

    /// Sideways draws and steps back that a solo line may contain, up to 4. Each costs about 50 times
    /// the time [default: 1 up to 2-shanten, then 0]
    #[arg(long, value_name = "N")]
    exchanges: Option<u8>,

    /// Play without red fives
    #[arg(long)]
    no_red: bool,

    /// Print one JSON object a hand
    #[arg(long)]
    pub(super) json: bool,

    #[command(flatten)]
    pub(super) language: LanguageArgs,

    /// Play the three best moves out N times each, and say whether the gaps are real
    #[arg(long, value_name = "N")]
    simulate: Option<u32>,

    /// What the hidden tiles of those play-outs follow from [default: 0]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,

    #[command(flatten)]
    prizes: PrizesArgs,

    /// The scores by seat wind, without N among three. With them, moves are ranked by final placement
    #[arg(long, value_name = "E,S,W,N", allow_hyphen_values = true, help_heading = TABLE)]
    scores: Option<String>,

    /// The number of the hand in its round, 1 to 4 (3 among three), with --scores [default: 1]
    #[arg(long, value_name = "N", help_heading = TABLE)]
    kyoku: Option<u8>,

    /// How long the game is, with --scores [default: half]
    #[arg(long, value_parser = ["one", "east", "half"], help_heading = TABLE)]
    length: Option<String>,

    /// The discards of left, across, right or self, from the first. After a tile, * marks riichi, t
    /// the tile just drawn, and c one that was called; ? is one that is not known. Repeat it for each
    #[arg(long, value_name = "WHO=TILES", help_heading = TABLE)]
    river: Vec<String>,

    /// An opponent's meld; c after a kan marks it as closed. Repeat it for each
    #[arg(long, value_name = "WHO=TILES", help_heading = TABLE)]
    open: Vec<String>,

    /// The discards of an opponent in riichi, ending with the riichi tile. Repeat it for each
    #[arg(long, value_name = "RIVER", help_heading = TABLE)]
    riichi: Vec<String>,

    /// A tile just discarded, to ask "call or pass?" with a hand of 13. 4zk is a north that
    /// is being set aside
    #[arg(long, value_name = "WHO=TILE", help_heading = TABLE)]
    offer: Option<String>,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, ValueEnum)]
enum GoalName {
    /// The most expected points
    #[default]
    Points,
    /// The best chance of winning
    Win,
    /// The most useful tiles, with no search
    Tiles,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, ValueEnum)]
enum ModelName {
    /// Nothing: you draw alone, with no calls, no ron and no risk
    Solo,
    /// Opponents, who may win first or win off you, and whose discards you may claim
    Table,
}

impl Query {
    /// This query's own options, without those of its output.
    fn question(&self) -> Question {
        let Self { turn, draws, wall, exchanges, no_red, simulate, seed, kyoku, .. } = *self;
        let [seen, river, open, riichi] =
            [&self.seen, &self.river, &self.open, &self.riichi].map(|it| Texts(it.clone()));
        Question {
            turn,
            draws,
            wall,
            exchanges,
            no_red,
            simulate,
            seed,
            kyoku,
            seen,
            river,
            open,
            riichi,
            scores: Texts(self.scores.iter().cloned().collect()),
            length: self.length.clone(),
            offer: self.offer.clone(),
            prizes: self.prizes.prizes,
            goal: self.goal.map(|goal| match goal {
                GoalName::Points => Goal::Points,
                GoalName::Win => Goal::Win,
                GoalName::Tiles => Goal::Tiles,
            }),
            model: self
                .model
                .map(|model| if model == ModelName::Solo { Model::Solo } else { Model::Table }),
            ..self.hand.question()
        }
    }

    /// The advice, with `defaults` for the options that this leaves out.
    pub(super) fn answer(
        &self,
        defaults: &Self,
        by_draws: bool,
        analyser: &mut Analyser,
    ) -> anyhow::Result<Advice> {
        let mut question = self.question().or(&defaults.question());
        if let Some(path) = self.weights.as_ref().or(defaults.weights.as_ref()) {
            question.weights = Some(Arc::new(read_weights(path)?));
        }
        let language = self.language.or(defaults.language).get();
        let worded = |error: QuestionError| anyhow!(language.error(&error));
        let (setup, mut settings) =
            (question.setup().map_err(worded)?, question.settings().map_err(worded)?);
        settings.by_draws = by_draws;
        discard_with(analyser, &setup, &settings).map_err(|error| worded(error.into()))
    }
}
