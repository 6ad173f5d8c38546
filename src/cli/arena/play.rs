//! `oshihiki arena CHALLENGER FIELD`.

use std::io;
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, anyhow, bail, ensure};
use clap::value_parser;
use indicatif::ProgressBar;

use super::{Output, Report, Trace};
use crate::analysis::{Leaks, Review, Timeline};
use crate::arena::{
    Arena, BySide, DropoutKind, Entrant, Folder, GameResult, MOST_FORKS, MOST_GAMES, Pins,
    Settings, Shard, Side, Split, Standings, Stop, Test,
};
use crate::cli::logs::{Logs, warn};
use crate::cli::options::{RulesArgs, seconds};
use crate::cli::ui::{counted, progress_bar};
use crate::cli::{Failure, Outcome, signal};
use crate::game::{Event, Prizes, Rules};
use crate::records::ReadOptions;
use crate::tiles::Seat;

const GAMES: u64 = 1000;
const SPRT_GAMES: u64 = 1_000_000;
const TIMEOUT: Duration = Duration::from_secs(60);
const MOST_THREADS: i64 = 4096;
/// How often the estimate beside the progress bar is renewed.
const REFRESH: Duration = Duration::from_millis(250);

// clap takes the group for a sign of these arguments, and leaves it empty if any are flattened.
#[derive(Debug, clap::Args)]
pub(super) struct Play {
    /// The player under test
    #[arg(value_parser = Entrant::parse, group = "Play")]
    challenger: Entrant,
    /// Its opponents
    #[arg(value_parser = Entrant::parse)]
    field: Entrant,
    /// Only there so that a third player is not taken for a subcommand
    #[arg(hide = true)]
    more: Vec<String>,
    /// Games to play, rounded up to whole sets [default: 1000; with --sprt, at most 1000000]
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..=MOST_GAMES))]
    games: Option<u64>,
    /// Play no match: collect N positions where the challenger departs from the field, and play each on both ways
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..=MOST_FORKS))]
    #[arg(conflicts_with_all = ["games", "split", "sprt", "margin", "shard", "out", "logs", "leaks", "timeout"])]
    forks: Option<u64>,
    /// How the seats are shared [default: 1v3, or 1v2 in a three-player game]
    #[arg(long, value_enum)]
    split: Option<Split>,
    #[command(flatten)]
    rules: RulesArgs,
    /// The seed that the walls follow from
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Games to play at once [default: one for each core]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=MOST_THREADS))]
    threads: Option<u16>,
    /// Stop as soon as the challenger is shown to be stronger, weaker or equal
    #[arg(long, conflicts_with = "shard")]
    sprt: bool,
    /// The smallest difference in mean placement that --sprt must not miss
    #[arg(long, value_name = "PLACES", default_value_t = 0.05, value_parser = margin)]
    #[arg(requires = "sprt", conflicts_with = "shard")]
    margin: f64,
    /// Play only the Ith of N equal shares of the games, for `arena merge` to put together
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,
    /// Keep each game's result in this folder. The same command resumes it; more --games extend it
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Keep each game's mjai log there too
    #[arg(long, requires = "out")]
    logs: bool,
    /// What the places pay, such as tenhou-phoenix-7 or 90/45/0/-135: built-in players play for it, and rank points follow it
    #[arg(long, value_name = "PRESET|A/B/C/D", allow_hyphen_values = true)]
    prizes: Option<Prizes>,
    /// End with where the challenger loses its points, as `leaks` finds it. Games of earlier runs need their --logs
    #[arg(long)]
    leaks: bool,
    /// The time that another program has to start, and for each answer [default: 60]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    timeout: Option<Duration>,
}

fn margin(text: &str) -> Result<f64, &'static str> {
    let margin = text.parse().ok().filter(|margin| (0.001..=1.0).contains(margin));
    margin.ok_or("a margin is a number of places from 0.001 to 1")
}

impl Play {
    pub(super) fn run(self, output: &Output) -> Outcome {
        let start = Instant::now();
        self.check(output).map_err(Failure::BadInput)?;
        let stop = stop_on_signal()?;
        let mut arena = self.arena(self.rules.rules()?).map_err(Failure::BadInput)?;
        if let Some(count) = self.forks {
            return super::forks::run(&arena, count, &stop, output);
        }
        let mut pins = BySide::from_fn(|side| arena.players[side].pins());
        let settings = self.settings(&arena, &pins);
        prepare_programs(&mut arena, self.timeout.unwrap_or(TIMEOUT), &stop)?;

        let (mut standings, mut trace) = (Standings::of(&settings), Trace::default());
        let resume = |result| {
            standings.enter(result);
            trace.note(&standings);
        };
        let folder = self.out.as_ref().map(|path| Folder::open(path, &settings, resume));
        let mut folder = folder.transpose().map_err(Failure::BadInput)?;
        let games_before = standings.games();

        let test = settings.test();
        let mut leaks = self.leaks.then(|| Leaks::new(&settings.players.challenger));
        if let Some(folder) = &folder
            && (self.logs || self.leaks)
        {
            let has_games_left =
                standings.games_entered() < settings.share() && !standings.settles(test);
            let logged = self.logged_games(folder, &settings, &standings, has_games_left);
            for game in logged.map_err(Failure::BadInput)? {
                let Some(leaks) = leaks.as_mut() else { break };
                let path = [folder.log_of(game).into()];
                let mut logs = Logs::new(&path, ReadOptions::default());
                for record in logs.by_ref().flatten() {
                    self.add_leaks(leaks, &arena, game, &record.events, Some(folder));
                }
                logs.outcome_with_warning()?;
            }
        }

        let mut progress = Progress::new(&settings, &standings);
        let mut is_first_game = true;
        let outcome = arena.play_on(&mut standings, settings.games, test, &stop, |played, now| {
            if std::mem::take(&mut is_first_game) {
                Side::BOTH.into_iter().for_each(|side| pins[side].drop_outputs());
                let hashes = BySide::from_fn(|side| pins[side].hashes());
                folder.as_mut().map_or(Ok(()), |folder| folder.pin(&hashes))?;
            }
            Side::BOTH.into_iter().try_for_each(|side| pins[side].check())?;
            folder.as_mut().map_or(Ok(()), |folder| folder.add(played, self.logs))?;
            if let (Some(leaks), Some(log)) = (&mut leaks, &played.log) {
                let logs = if self.logs { folder.as_ref() } else { None };
                self.add_leaks(leaks, &arena, played.result.game, &log.events, logs);
            }
            trace.note(now);
            progress.advance(&played.result, now);
            Ok(())
        });
        drop(progress);

        let report = Report {
            settings: &settings,
            leaks: leaks.as_ref(),
            standings: &standings,
            games_played_now: standings.games() - games_before,
            seconds: start.elapsed().as_secs_f64(),
            is_finished: standings.games() == settings.share() || standings.settles(test),
        };
        let given = output.give(&report, &trace);
        outcome?;
        if !report.is_finished {
            let advice = if folder.is_some() { "; the same command carries on" } else { "" };
            return Err(
                anyhow!("stopped after {}{advice}", counted(standings.games(), "game")).into()
            );
        }
        given
    }

    fn check(&self, output: &Output) -> anyhow::Result<()> {
        if let Some(third) = self.more.first() {
            bail!("a match has two players, a challenger and its field, and {third:?} is a third");
        }
        if let (Some(chart), Some(folder)) = (&output.plot, &self.out) {
            ensure!(!chart.output.is_at(folder), "--plot and --out name the same file");
        }
        ensure!(
            self.timeout.is_none() || self.has_program(),
            "--timeout is only for a cmd: player"
        );
        ensure!(
            self.forks.is_none() || !self.has_program(),
            "--forks needs built-in players, since another program cannot join in the middle of a hand"
        );
        Ok(())
    }

    fn has_program(&self) -> bool {
        self.challenger.is_program() || self.field.is_program()
    }

    /// The games of earlier runs that have a log. It is an error if some have none, and there is
    /// nothing new for `--logs` or `--leaks` to work on.
    fn logged_games(
        &self,
        folder: &Folder,
        settings: &Settings,
        standings: &Standings,
        has_games_left: bool,
    ) -> anyhow::Result<Vec<u64>> {
        let (shard, played) = (settings.shard, standings.games_entered());
        let games = (0..played).map(|position| shard.game(position, settings.split));
        let logged: Vec<_> = games.filter(|&game| folder.log_of(game).is_file()).collect();
        if let missing @ 1.. = played - logged.len() as u64 {
            let option = if self.leaks { "--leaks" } else { "--logs" };
            let gap =
                format!("{option} cannot cover {} played without logs", counted(missing, "game"));
            ensure!(
                has_games_left,
                "{gap}, and none is left to play; give more --games or a new --out"
            );
            warn(gap);
        }
        Ok(logged)
    }

    /// Reviews each of the challenger's seats. A case names its log, if there is a `folder` of them.
    fn add_leaks(
        &self,
        leaks: &mut Leaks,
        arena: &Arena,
        game: u64,
        events: &[Event],
        folder: Option<&Folder>,
    ) {
        let (seating, names, judge) =
            (arena.split.seating(game), arena.names_in(game), arena.judge());
        let file = folder
            .map_or(format!("game {game}"), |folder| folder.log_of(game).display().to_string());
        for seat in Seat::ALL.into_iter().filter(|&seat| seating[seat] == Side::Challenger) {
            let timeline = Timeline::of(events, arena.rules, seat);
            leaks.add(&Review::of(timeline, &names, &judge), &file, 1);
        }
    }

    fn arena(&self, rules: Rules) -> anyhow::Result<Arena> {
        let paid =
            |entrant: &Entrant| self.prizes.into_iter().fold(entrant.clone(), Entrant::with_prizes);
        let arena = Arena::new(paid(&self.challenger), paid(&self.field));
        let split = self.split.unwrap_or(Split::alone_among(rules.players));
        ensure!(
            split.players() == rules.players,
            "--split {split} is not for a {} game",
            rules.players
        );
        let arena = Arena {
            split,
            shard: self.shard.unwrap_or(Shard::WHOLE),
            threads: self
                .threads
                .and_then(|n| NonZeroUsize::new(n.into()))
                .unwrap_or(arena.threads),
            keeps_logs: self.logs || self.leaks,
            prizes: self.prizes,
            ..arena.rules(rules).seed(self.seed)
        };
        arena.check()?;
        Ok(arena)
    }

    fn settings(&self, arena: &Arena, pins: &BySide<Pins>) -> Settings {
        let games = self.games.unwrap_or(if self.sprt { SPRT_GAMES } else { GAMES });
        Settings {
            players: arena.names(),
            weights_sha256: BySide::from_fn(|side| arena.players[side].weights_hash()),
            program_sha256: BySide::from_fn(|side| pins[side].hashes()),
            split: arena.split,
            length: arena.rules.length.name().into(),
            rules: arena.rules.name(),
            seed: arena.seed,
            games: Shard::WHOLE.share_of(games, arena.split),
            shard: arena.shard,
            sprt: self.sprt.then_some(self.margin),
            timeout: self.has_program().then_some(self.timeout.unwrap_or(TIMEOUT).as_secs_f64()),
            prizes: self.prizes,
        }
    }
}

/// The first signal stops the match. A second ends the process, should a player never return.
fn stop_on_signal() -> io::Result<Stop> {
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    let first = runtime.block_on(async { signal::stop_requested() })?;
    let stop = Stop::default();
    let handle = stop.clone();
    thread::Builder::new().spawn(move || {
        runtime.block_on(async {
            first.await;
            handle.request();
            // One Ctrl-C can arrive twice, from the terminal and from a wrapper that passes it on.
            tokio::time::sleep(Duration::from_secs(1)).await;
            if let Ok(second) = signal::stop_requested() {
                second.await;
                std::process::exit(1);
            }
        });
    })?;
    Ok(stop)
}

fn prepare_programs(arena: &mut Arena, time_limit: Duration, stop: &Stop) -> Outcome {
    for side in Side::BOTH {
        let Some(program) = arena.players[side].program_mut() else { continue };
        let prepared = program.prepare(arena.rules, time_limit, stop).context(side.name());
        if let Some(doubt) = prepared.map_err(Failure::BadInput)?
            && !stop.is_requested()
        {
            let (side, guess, fault) = (side.name(), doubt.guess, doubt.fault);
            if fault.kind == DropoutKind::Crash {
                return Err(Failure::BadInput(anyhow!(
                    "the {side} crashed before its first move, in every dialect: {fault}"
                )));
            }
            warn(format_args!(
                "the {side} made no first move in any dialect, so \"{guess}\" is assumed: {fault}"
            ));
        }
    }
    Ok(())
}

/// The progress bar, and word of each side's first fault.
struct Progress<'a> {
    settings: &'a Settings,
    bar: ProgressBar,
    refreshed: Option<Instant>,
    warned: Vec<Side>,
}

impl<'a> Progress<'a> {
    fn new(settings: &'a Settings, standings: &Standings) -> Self {
        let bar = progress_bar(settings.share(), "games").with_position(standings.games_entered());
        bar.reset_eta();
        bar.tick();
        Self { settings, bar, refreshed: None, warned: Vec::new() }
    }

    fn advance(&mut self, result: &GameResult, standings: &Standings) {
        self.bar.inc(1);
        for (side, seat, fault) in result.faults(self.settings.split) {
            if !self.warned.contains(&side) {
                self.warned.push(side);
                let (side, kind, game) = (side.name(), fault.kind, result.game);
                let text = format!("the {side} {kind} in game {game}, seat {seat}: {fault}");
                self.bar.suspend(|| warn(&text));
            }
        }
        if !self.bar.is_hidden() && self.refreshed.is_none_or(|then| then.elapsed() > REFRESH) {
            self.refreshed = Some(Instant::now());
            self.refresh(standings);
        }
    }

    fn refresh(&self, standings: &Standings) {
        let placement = standings.figures().challenger.placement;
        if let Some(margin) = placement.margin() {
            self.bar.set_message(format!("  placement {:.3} ± {margin:.3}", placement.value()));
        }
        // A sequential test has no set length, so the bar shows the best guess at one.
        if let test @ Test::Sequential { .. } = self.settings.test() {
            let more = standings.verdict(test).more_games().unwrap_or(0);
            self.bar.set_length((standings.games_entered() + more).min(self.settings.share()));
        }
    }
}
