//! How a question is to be answered. An option that the answer would not heed is refused.

use super::{Asked, Fault, InFlag, Question, within};
use crate::analysis::{DiscardSettings, MOST_PLAY_OUTS, Model};
use crate::game::Length;
use crate::search::{AnalysisSettings, Goal};
use crate::shanten::shanten_among;

/// An option, and whether it is given.
pub(super) type Given = (&'static str, bool);

/// If `applies`, refuses the first of these `options` that is given.
pub(super) fn refuse(applies: bool, options: &[Given], fault: Fault) -> Asked<()> {
    match options.iter().find(|(_, is_given)| *is_given) {
        Some((flag, _)) if applies => Err(fault).in_flag(flag),
        _ => Ok(()),
    }
}

impl Question {
    /// How the position is to be weighed.
    ///
    /// # Errors
    /// If an option is out of range, or would go unheeded.
    pub fn settings(&self) -> Asked<DiscardSettings> {
        let model =
            self.model.unwrap_or(if self.exchanges.is_some() { Model::Solo } else { Model::Table });
        let goal = self.goal.unwrap_or_default();
        self.refuse_unheeded(model, goal)?;
        let play_outs =
            within(self.simulate, 2..=MOST_PLAY_OUTS, "form-play-outs").in_flag("--simulate")?;
        Ok(DiscardSettings {
            goal,
            model,
            exchanges: within(
                self.exchanges,
                0..=AnalysisSettings::MAX_EXCHANGES,
                "form-exchanges",
            )
            .in_flag("--exchanges")?,
            prizes: self.prizes.unwrap_or_default(),
            play_outs: play_outs.unwrap_or(0),
            seed: self.seed.unwrap_or(0),
            weights: self.weights.clone(),
            ..DiscardSettings::default()
        })
    }

    fn refuse_unheeded(&self, model: Model, goal: Goal) -> Asked<()> {
        let setup = self.setup()?;
        let (is_solo, only_counts) = (model == Model::Solo, goal == Goal::Tiles);
        let (has_scores, players) = (setup.scores.is_some(), setup.players());
        if let Some(prizes) = self.prizes.filter(|prizes| !prizes.fit(players)) {
            return Err(Fault::OtherPrizes(prizes, players)).in_flag("--prizes");
        } else if self.weights.as_ref().is_some_and(|weights| weights.players != players) {
            return Err(Fault::OtherWeights(players)).in_flag("--weights");
        }

        let others_tiles = [
            ("--riichi", !self.riichi.0.is_empty()),
            ("--river", !self.river.0.is_empty()),
            ("--open", !self.open.0.is_empty()),
        ];
        // A complete hand is scored, with its counters and sticks, under any model.
        let is_complete = shanten_among(setup.hand, setup.players()) < 0 && !setup.is_short();
        let of_the_table_model = [
            ("--offer", self.offer.is_some()),
            ("--scores", has_scores),
            ("--simulate", self.simulate.is_some()),
            ("--weights", self.weights.is_some()),
            ("--honba", setup.honba > 0 && !is_complete),
            ("--sticks", setup.sticks > 0 && !is_complete),
        ];
        let exchanges = [("--exchanges", self.exchanges.is_some())];
        let searching = [&of_the_table_model[..], &exchanges].concat();
        refuse(only_counts, &searching, Fault::Excludes("--goal tiles"))?;
        refuse(is_solo, &others_tiles, Fault::OtherModel("table"))?;
        refuse(is_solo, &of_the_table_model, Fault::OtherModel("table"))?;
        refuse(!is_solo, &exchanges, Fault::OtherModel("solo"))?;

        let is_short = setup.is_short() && !setup.has_table();
        refuse(is_short, &searching, Fault::ShortHand)?;
        refuse(is_short, &[("--goal", self.goal.is_some() && !only_counts)], Fault::ShortHand)?;

        let prizes = ("--prizes", self.prizes.is_some());
        let of_placement = [
            prizes,
            ("--kyoku", setup.kyoku != 1),
            ("--length", setup.rules.length != Length::default()),
        ];
        refuse(!has_scores, &of_placement, Fault::Needs("--scores"))?;
        refuse(goal == Goal::Win, &[prizes], Fault::Excludes("--goal win"))?;
        refuse(
            has_scores,
            &[("--goal points", self.goal == Some(Goal::Points))],
            Fault::Excludes("--scores"),
        )?;
        refuse(
            self.simulate.is_none(),
            &[("--seed", self.seed.is_some())],
            Fault::Needs("--simulate"),
        )
    }
}

#[cfg(test)]
mod tests {
    use serde_json::{Value, json};

    use super::*;
    use crate::analysis::discard;

    const HAND: &str = "234067m34p2349s11z";
    const SCORES: &str = "scores=31000,24500,22500,22000";

    fn answer(question: &Question) -> Asked<Value> {
        let advice = discard(&question.setup()?, &question.settings()?)?;
        Ok(json!(advice))
    }

    /// Each row is a question, an option to add, and the start of the refusal, or nothing if the
    /// option is to change the answer.
    #[test]
    fn every_option_changes_the_answer_or_is_refused() {
        let [table, solo, tiles] =
            ["draws=4", "draws=4 model=solo", "goal=tiles"].map(|more| format!("{HAND} {more}"));
        let (placed, last) = (format!("{table} {SCORES}"), format!("{table} {SCORES} kyoku=4"));
        let (played, winning) = (format!("{table} simulate=4"), format!("{placed} goal=win"));
        let (waiting, short) = ("234567m34p234s11z draws=4", "23m99s1z");
        let (open, complete) = ("234567m34p9s11z draws=4", "234567m345p234s11z draws=2 model=solo");
        let three = "99m234067p2349s11z draws=4 rules=tenhou-sanma";
        let three_placed = format!("{three} scores=35000,41000,29000");
        let three_waiting = "99m23467p234s111z draws=4 rules=tenhou-sanma";
        let rows: [(&str, &str, &str); 65] = [
            (three, "north=1", ""),
            (three, "north=left=3", ""),
            (&three_placed, "prizes=135/0/-180", ""),
            (&table, "north=1", "in --north: norths are set aside only in a three-player game"),
            (waiting, "offer=left=4zk", "in --offer: norths are set aside only"),
            (
                &placed,
                "prizes=135/0/-180",
                "in --prizes: the prizes 135/0/-180 are not those of a four",
            ),
            (&three_placed, "prizes=90/45/0/-135", "in --prizes: the prizes 90/45/0/-135 are not"),
            (three, "north=5", "in --north: expected 0 to 4"),
            (three, "north=1 north=self=2", "in --north: the norths of self are given twice"),
            (three, "north=3 north=left=2", "the hand and the tiles in view include"),
            (three, "north=across=1", "in --north: nobody sits across"),
            (three, "river=across=1p", "in --river: nobody sits across"),
            (three, "open=left=345s", "there is no chi"),
            (three, "wind=N", "in --wind: there is no north seat"),
            (three, SCORES, "in --scores: expected three scores"),
            (three, "dora=5m", "the hand and the tiles in view include 5m"),
            (&three_placed, "kyoku=4", "in --kyoku: in a three-player game"),
            (
                "99m234067p2349s11z rules=tenhou-sanma",
                "wall=55",
                "in --wall: in a three-player game",
            ),
            (three_waiting, "offer=left=1zk", "in --offer: only a north can be set aside"),
            (&table, "indicator=1m", ""),
            (&table, "dora=2m", ""),
            (&table, "round=S", ""),
            (&table, "wind=S", ""),
            (&table, "honba=2", ""),
            (&table, "sticks=1", ""),
            (&table, "seen=2p", ""),
            (&table, "river=left=5p", ""),
            (&table, "riichi=5p", ""),
            (&table, "open=left=555p", ""),
            (&table, "rules=tenhou,ura_dora=off,ippatsu=off", ""),
            (&table, "goal=win", ""),
            (&table, "model=solo", ""),
            (&table, "simulate=2", ""),
            (&table, SCORES, ""),
            (open, "meld=234s", ""),
            (open, "closed_kan=2222s", ""),
            (waiting, "offer=left=5p", ""),
            (waiting, "no_red=true", ""),
            (&solo, "exchanges=0", ""),
            (&tiles, "turn=9", ""),
            (&tiles, "draws=3", ""),
            (&tiles, "wall=30", ""),
            (&placed, "kyoku=4", ""),
            (&placed, "prizes=90/45/0/-135", ""),
            (&last, "length=east", ""),
            (&played, "seed=1", ""),
            (complete, "honba=1", ""),
            (&table, "turn=9", "in --turn: it cannot be used with --draws"),
            (&table, "wall=30", "in --wall: it cannot be used with --draws"),
            (&format!("{HAND} turn=9"), "wall=30", "in --turn: it cannot be used with --wall"),
            (&tiles, "wall=70", "in --wall: the wall has at most 69"),
            (&table, "prizes=90/45/0/-135", "in --prizes: it needs --scores"),
            (&table, "kyoku=4", "in --kyoku: it needs --scores"),
            (&table, "length=east", "in --length: it needs --scores"),
            (&table, "seed=0", "in --seed: it needs --simulate"),
            (&winning, "prizes=90/45/0/-135", "in --prizes: it cannot be used with --goal win"),
            (&placed, "goal=points", "in --goal points: it cannot be used with --scores"),
            (&solo, "sticks=1", "in --sticks: it is for the table model"),
            (&solo, "river=left=5p", "in --river: it is for the table model"),
            (&tiles, "exchanges=1", "in --exchanges: it cannot be used with --goal tiles"),
            (&tiles, "honba=1", "in --honba: it cannot be used with --goal tiles"),
            (short, "simulate=10", "in --simulate: a hand with whole sets left out"),
            (short, "goal=win", "in --goal: a hand with whole sets left out"),
            (waiting, "offer=left=5pc", "in --offer: expected a tile that nobody has called"),
            (&format!("{waiting} rules=tenhou,aka=on"), "no_red=true", "in --no-red: it cannot"),
        ];
        let mut untried = json!(Question::default());
        untried["hand"] = true.into();
        for (question, option, refusal) in rows {
            let with = answer(&Question::typed(&format!("{question} {option}")));
            if refusal.is_empty() {
                assert_ne!(Ok(with.expect(option)), answer(&Question::typed(question)), "{option}");
                untried[option.split('=').next().unwrap()] = true.into();
            } else {
                let error = with.expect_err(option).to_string();
                assert!(error.starts_with(refusal), "{question} {option}: {error}");
            }
        }
        assert!(
            untried.as_object().unwrap().values().all(|is_tried| is_tried == true),
            "{untried}"
        );
    }

    #[test]
    fn counting_tiles_heeds_our_own_river() {
        let advice = answer(&Question::typed(&format!("{HAND} goal=tiles river=self=2p"))).unwrap();
        assert_eq!(advice["candidates"][0]["furiten"], true);
    }
}
