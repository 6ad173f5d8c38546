//! A match's result, for people and for scripts.

use std::io::{self, Write};

use console::style;
use serde_json::{Value, json};

use crate::analysis::Leaks;
use crate::arena::{Figures, Settings, Shard, Side, Standings, Verdict};
use crate::cli::ui::{Cell, Table, counted, write_json_line};
use crate::locale::{Language, percent};
use crate::stats::{Rate, Ratio};
use crate::text::Safe;

/// So many level sets and no others do not come about by chance.
const TELLING_TIES: u64 = 10;
/// With fewer, margins are often wider than the whole scale.
const SETS_FOR_MARGINS: u64 = 5;

pub(super) struct Report<'a> {
    pub(super) settings: &'a Settings,
    pub(super) standings: &'a Standings,
    /// The challenger's.
    pub(super) leaks: Option<&'a Leaks>,
    /// The rest were read from a folder.
    pub(super) games_played_now: u64,
    pub(super) seconds: f64,
    pub(super) is_finished: bool,
}

impl Report<'_> {
    pub(super) fn write(&self, out: &mut impl Write) -> io::Result<()> {
        let standings = self.standings;
        self.write_heading(out)?;
        if standings.sets() > 0 {
            self.table().write(out)?;
            writeln!(out)?;
        }
        self.write_faults(out)?;
        self.write_tactics(out)?;
        if standings.sets() >= TELLING_TIES && standings.uneven_sets() == 0 {
            writeln!(
                out,
                "Every set ended level, as it does when both sides play the same moves."
            )?;
        }
        writeln!(out, "{}", style(self.verdict()).bold())?;
        self.leaks.into_iter().filter(|leaks| leaks.games > 0).try_for_each(|leaks| {
            writeln!(out)?;
            crate::cli::leaks::write(out, leaks, Language::English)
        })
    }

    fn write_tactics(&self, out: &mut impl Write) -> io::Result<()> {
        for side in Side::BOTH {
            let changed = self.standings.figures()[side].overruled;
            if changed.trials > 0 {
                let (moves, share) = (counted(changed.hits, "move"), percent(changed.value()));
                writeln!(
                    out,
                    "The {}'s tactic changed {moves}, in {share} of its {} choices.",
                    side.name(),
                    changed.trials
                )?;
            }
        }
        Ok(())
    }

    fn verdict(&self) -> Verdict {
        self.standings.verdict(self.settings.test())
    }

    fn write_heading(&self, out: &mut impl Write) -> io::Result<()> {
        let Settings { players, split, length, rules, seed, shard, .. } = self.settings;
        for side in Side::BOTH {
            writeln!(out, "{:<12}{}", side.name(), Safe(&players[side]))?;
        }
        let (length, rules) = (Safe(length), Safe(rules));
        write!(out, "{:<12}{split}, length {length}, {rules} rules, seed {seed}", "match")?;
        if *shard != Shard::WHOLE {
            write!(out, ", shard {shard}")?;
        }
        let (games, sets) = (self.standings.games(), self.standings.sets());
        write!(out, "\n{:<12}{} in {}", "played", counted(games, "game"), counted(sets, "set"))?;
        match self.games_played_now {
            0 => {}
            now if now == games => write!(out, ", in {:.1} s", self.seconds)?,
            now => write!(out, ", the last {now} in {:.1} s", self.seconds)?,
        }
        writeln!(out, "{}\n", if self.is_finished { "" } else { " (unfinished)" })
    }

    fn write_faults(&self, out: &mut impl Write) -> io::Result<()> {
        for side in Side::BOTH {
            let (role, name) = (side.name(), Safe(&self.settings.players[side]));
            for (kind, faults) in &self.standings.figures()[side].faults {
                let summary =
                    format!("The {role}, {name}, {kind} {}.", counted(faults.count, "time"));
                writeln!(out, "{}", style(summary).red())?;
                writeln!(
                    out,
                    "  First in game {}, seat {}: {}",
                    faults.game, faults.seat, faults.first
                )?;
            }
        }
        if self.standings.faults() > 0 {
            writeln!(out, "After a fault the seat discards what it draws until that game ends.\n")?;
        }
        Ok(())
    }

    fn table(&self) -> Table {
        let has_margins = self.standings.sets() >= SETS_FOR_MARGINS;
        let corner = if has_margins { "with 95% margins" } else { "too few sets for margins" };
        let mut table = Table::new([corner, "challenger", "field"]);
        let mut row = |label: &str, cell: &dyn Fn(&Figures) -> Cell| {
            let [challenger, field] = Side::BOTH.map(|side| cell(&self.standings.figures()[side]));
            table.row([label.into(), challenger, field]);
        };
        let interval = |figure: Ratio| if has_margins { figure.interval() } else { None };
        let mean =
            |figure: Ratio, decimals| Cell::within(figure.value(), interval(figure), decimals);
        let share = |figure: Ratio| Cell::percent_within(figure.value(), interval(figure), 1);
        row("mean placement", &|side| mean(side.placement, 3));
        for (place, label) in ["first", "second", "third", "fourth"]
            [..self.standings.players().count()]
            .iter()
            .enumerate()
        {
            row(&format!("  {label}"), &|side| share(side.places[place]));
        }
        let scale =
            Vec::from_iter(self.standings.prizes().map(|prize| prize.to_string())).join("/");
        row(&format!("rank points {scale}"), &|side| mean(side.rank_points, 1));
        row("points gained a game", &|side| mean(side.points, 0));
        row("win rate", &|side| share(side.wins));
        row("deal-in rate", &|side| share(side.deal_ins));
        row("riichi rate", &|side| share(side.riichi));
        row("call rate", &|side| share(side.calls));
        table
    }

    pub(super) fn write_json(&self, out: &mut impl Write) -> io::Result<()> {
        let (settings, verdict) = (self.settings, self.verdict());
        let report = json!({
            "games": self.standings.games(),
            "sets": self.standings.sets(),
            "seconds": self.seconds,
            "finished": self.is_finished,
            "split": settings.split,
            "length": settings.length,
            "rules": settings.rules,
            "seed": settings.seed,
            "shard": settings.shard,
            "sprt": settings.sprt,
            "verdict": verdict.key(),
            "more_games": verdict.more_games(),
            "challenger": self.side_json(Side::Challenger),
            "field": self.side_json(Side::Field),
            "prizes": settings.prizes,
            "leaks": self.leaks.map(|leaks| Language::English.leaks_json(leaks)),
        });
        write_json_line(out, &report)
    }

    fn side_json(&self, side: Side) -> Value {
        let figures = &self.standings.figures()[side];
        let value = |figure: Ratio| (figure.batches() > 0).then(|| figure.value());
        let mut json = json!({
            "player": self.settings.players[side],
            "placement": value(figures.placement),
            "ci95": figures.placement.interval(),
            "places": Vec::from_iter(figures.places.iter().copied().map(value)),
            "places_ci95": Vec::from_iter(figures.places.iter().map(Ratio::interval)),
        });
        for (key, figure) in [
            ("rank_points", figures.rank_points),
            ("points", figures.points),
            ("win_rate", figures.wins),
            ("deal_in_rate", figures.deal_ins),
            ("riichi_rate", figures.riichi),
            ("call_rate", figures.calls),
        ] {
            json[key] = json!(value(figure));
            json[format!("{key}_ci95")] = json!(figure.interval());
        }
        if let changed @ Rate { trials: 1.., .. } = figures.overruled {
            json["tactic"] = json!({"changed": changed.hits, "choices": changed.trials});
        }
        json["faults"] = json!(figures.faults.values().collect::<Vec<_>>());
        json
    }
}
