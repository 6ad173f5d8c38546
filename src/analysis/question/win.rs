//! A win as players type it.

use super::{Asked, Fault, InFlag, Question, QuestionError, Texts, refuse, tiles};
use crate::analysis::{Claim, ScoreSheet, score};
use crate::game::Setup;
use crate::scoring::Circumstances;
use crate::tiles::parse_tiles;

/// The options of `discard` that `score` has too.
const OF_POSITION: [&str; 11] = [
    "hand",
    "meld",
    "closed_kan",
    "north",
    "indicator",
    "dora",
    "round",
    "wind",
    "honba",
    "sticks",
    "rules",
];

/// The options of `oshihiki score`, under the same names.
#[derive(Debug, Clone, Default, serde::Deserialize)]
#[serde(default)]
pub(crate) struct WinQuestion {
    /// With none but the options [`OF_POSITION`].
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
        self.refuse_unheeded(&setup)?;
        let rules = &setup.rules;
        let circumstances = Circumstances {
            self_draw: self.tsumo || self.haitei || self.rinshan || self.first_draw,
            riichi: self.riichi || self.double_riichi,
            double_riichi: self.double_riichi,
            ippatsu: self.ippatsu,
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
            sticks: setup.sticks,
        };
        score(&setup, &claim).map_err(|error| QuestionError { flag: None, fault: error.into() })
    }

    fn refuse_unheeded(&self, setup: &Setup) -> Asked<()> {
        let mut given = self.position.given().into_iter().map(|(option, _)| option);
        if let Some(option) = given.find(|option| !OF_POSITION.contains(&option.as_str())) {
            return Err(QuestionError { flag: None, fault: Fault::NotOfScore(option) });
        }

        let (ippatsu, ura) = (("--ippatsu", self.ippatsu), ("--ura", !self.ura.0.is_empty()));
        let is_declared = self.riichi || self.double_riichi;
        refuse(!is_declared, &[ippatsu, ura], Fault::Needs("--riichi"))?;
        refuse(!setup.rules.ippatsu, &[ippatsu], Fault::NotInRules)?;
        refuse(!setup.rules.ura_dora, &[ura], Fault::NotInRules)?;
        refuse(self.rinshan, &[ippatsu], Fault::Excludes("--rinshan"))?;

        let moments @ [_, houtei, _, chankan, first_draw] = [
            ("--haitei", self.haitei),
            ("--houtei", self.houtei),
            ("--rinshan", self.rinshan),
            ("--chankan", self.chankan),
            ("--first-draw", self.first_draw),
        ];
        for (place, &(flag, is_given)) in moments.iter().enumerate() {
            refuse(is_given, &moments[place + 1..], Fault::Excludes(flag))?;
        }
        refuse(self.tsumo, &[houtei, chankan], Fault::Excludes("--tsumo"))?;
        refuse(is_declared, &[first_draw], Fault::Excludes("--riichi"))?;
        refuse(setup.norths.iter().any(|it| it.1 > 0), &[first_draw], Fault::Excludes("--north"))?;
        refuse(!setup.melds.is_empty(), &[first_draw], Fault::Excludes("--meld"))
    }
}

#[cfg(test)]
mod tests {
    use serde_json::{Map, Value};

    use super::*;

    /// The total, or the refusal. `flags` are switched on, but for `ura`, which is given a tile.
    fn total(position: &str, win: &str, flags: &str) -> Result<i32, String> {
        let value = |flag| if flag == "ura" { Value::from("7s") } else { true.into() };
        let flags: Map<_, _> =
            flags.split_whitespace().map(|flag| (flag.into(), value(flag))).collect();
        let claim: WinQuestion = serde_json::from_value(flags.into()).unwrap();
        let question =
            WinQuestion { position: Question::typed(position), win: win.into(), ..claim };
        question.answer().map(|sheet| sheet.total.0).map_err(|error| error.to_string())
    }

    #[test]
    fn every_flag_counts_or_is_refused() {
        const PINFU: &str = "23456m234567p88s wind=S";
        const KAN: &str = "23456m234p88s closed_kan=9999p wind=S";
        let bare_rules = format!("{PINFU} rules=tenhou,ippatsu=off,ura_dora=off");
        for (position, flags, answer) in [
            (PINFU, "", Ok(2000)),
            (PINFU, "tsumo", Ok(2700)),
            (PINFU, "riichi", Ok(3900)),
            (PINFU, "double_riichi", Ok(7700)),
            (PINFU, "riichi ippatsu", Ok(7700)),
            (PINFU, "riichi ura", Ok(8000)),
            (PINFU, "haitei", Ok(5200)),
            (PINFU, "houtei", Ok(3900)),
            (PINFU, "chankan", Ok(3900)),
            (PINFU, "first_draw", Ok(32_000)),
            (KAN, "rinshan", Ok(4000)),
            (PINFU, "ippatsu", Err("in --ippatsu: it needs --riichi")),
            (PINFU, "ura", Err("in --ura: it needs --riichi")),
            (&bare_rules, "riichi ippatsu", Err("in --ippatsu: these rules have none")),
            (&bare_rules, "riichi ura", Err("in --ura: these rules have none")),
            (KAN, "riichi ippatsu rinshan", Err("in --ippatsu: it cannot be used with --rinshan")),
            (PINFU, "haitei houtei", Err("in --houtei: it cannot be used with --haitei")),
            (PINFU, "tsumo chankan", Err("in --chankan: it cannot be used with --tsumo")),
            (PINFU, "riichi first_draw", Err("in --first-draw: it cannot be used with --riichi")),
            (KAN, "first_draw", Err("in --first-draw: it cannot be used with --meld")),
            (&format!("{PINFU} turn=5"), "", Err("turn is an option of discard, not of score")),
        ] {
            assert_eq!(total(position, "7m", flags), answer.map_err(String::from), "{flags}");
        }
    }

    #[test]
    fn among_three_norths_count_and_the_empty_seat_pays_nothing() {
        for (options, flags, answer) in [
            ("wind=S", "", Ok(2000)),
            ("wind=S north=1", "", Ok(3900)),
            ("wind=S north=2", "tsumo", Ok(6000)),
            ("wind=E north=2", "tsumo", Ok(8000)),
            // A west indicator makes each north count twice.
            ("wind=S north=2 indicator=3z", "", Ok(12_000)),
            ("wind=S honba=2", "", Ok(2400)),
            ("wind=S north=2 honba=2", "tsumo", Ok(6400)),
            // Pinfu stays with a win on the replacement.
            ("wind=S north=1", "rinshan", Ok(6000)),
            (
                "wind=S",
                "rinshan",
                Err("a win on a replacement tile needs a kan or a north set aside"),
            ),
            ("north=1", "first_draw", Err("in --first-draw: it cannot be used with --north")),
        ] {
            let position = format!("23456p23456788s rules=tenhou-sanma {options}");
            assert_eq!(total(&position, "7p", flags), answer.map_err(String::from), "{options}");
        }
    }
}
