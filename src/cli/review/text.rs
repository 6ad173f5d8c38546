//! A review for the terminal.

use std::io::{self, Write};

use console::{Style, style};

use crate::analysis::{Finding, Grade, Review, Verdict};
use crate::cli::study::explanation;
use crate::cli::ui::{Results, decision_table, wrapped};
use crate::game::Board;
use crate::locale::{Language, percent, say};
use crate::text::Safe;

/// Lines up with the hand in a decision's first line.
const INDENT: &str = "           ";
/// The least chance of dealing in that shows.
const A_RISK: f32 = 0.0005;

#[derive(Clone, Copy)]
pub(super) struct Shown {
    pub(super) all_tables: bool,
    pub(super) only_mistakes: bool,
}

/// Writes each hand's decisions and its result. Forced moves are left out.
pub(super) fn write_decisions(
    out: &mut impl Write,
    review: &Review,
    shown: Shown,
    language: Language,
) -> io::Result<()> {
    let results = Results { names: &review.names, ours: Some(review.timeline.seat), language };
    let is_shown = |it: &Verdict| {
        if shown.only_mistakes { it.grade.is_mistake() } else { it.grade != Grade::Forced }
    };
    for (hand, verdicts) in
        review.hands().filter(|it| !shown.only_mistakes || it.1.iter().any(is_shown))
    {
        writeln!(out, "{}", style(language.hand_title(&hand.start)).bold().underlined())?;
        for (moment, verdict) in hand.moments.iter().zip(verdicts).filter(|it| is_shown(it.1)) {
            write_decision(out, &moment.scene.board, verdict, language)?;
            if shown.all_tables || verdict.grade.is_mistake() {
                write_table(out, verdict, language)?;
                write_command(out, verdict)?;
            }
        }
        for ending in hand.endings() {
            results.write_hand(out, &ending, &hand.last.board)?;
        }
        writeln!(out)?;
    }
    Ok(())
}

pub(in crate::cli) fn write_decision(
    out: &mut impl Write,
    board: &Board,
    verdict: &Verdict,
    language: Language,
) -> io::Result<()> {
    let tile = match (board.drawn(), board.offered()) {
        (Some(drawn), _) => format!(" +{}", drawn.compact()),
        (None, offer) => offer.map(|(_, tile)| format!(" ?{}", tile.compact())).unwrap_or_default(),
    };
    let hand = format!("{}{tile}", board.hand_before_draw());
    let mut played = verdict.played().map_or("?".into(), |it| language.move_in_words(it));
    if let Some(risk @ A_RISK..) = verdict.played().and_then(|it| it.total_danger()) {
        played = say!(language, "review-danger", name = played, chance = percent(risk));
    }
    write!(out, "  {:<8} {hand:<22} {played}", verdict.at)?;
    if verdict.grade != Grade::Agreed {
        let label = colour(verdict.grade).apply_to(language.long_label(verdict)).to_string();
        write!(
            out,
            "{}",
            say!(
                language,
                "review-best",
                name = language.move_in_words(verdict.best()),
                label = label
            )
        )?;
    }
    writeln!(out)?;
    let lines = explanation(verdict, language, INDENT.len());
    lines.iter().try_for_each(|text| writeln!(out, "{INDENT}{}", style(text).dim()))
}

pub(in crate::cli) fn write_command(out: &mut impl Write, verdict: &Verdict) -> io::Result<()> {
    writeln!(out, "{INDENT}{}", style(verdict.command()).dim())
}

fn write_table(out: &mut impl Write, verdict: &Verdict, language: Language) -> io::Result<()> {
    let mut text = Vec::new();
    decision_table(&verdict.candidates, verdict.seat, verdict.players, verdict.played, language)
        .write(&mut text)?;
    String::from_utf8_lossy(&text).lines().try_for_each(|line| writeln!(out, "{INDENT}{line}"))
}

fn colour(grade: Grade) -> Style {
    match grade {
        Grade::Blunder => Style::new().red().bold(),
        Grade::Mistake => Style::new().red(),
        Grade::Slip => Style::new().yellow(),
        _ => Style::new(),
    }
}

/// Writes the agreement rate, the total cost and the worst mistakes.
pub(super) fn write_summary(
    out: &mut impl Write,
    review: &Review,
    language: Language,
) -> io::Result<()> {
    let it = &review.summary;
    let [name, policy] = [&it.name, &it.policy].map(|text| Safe(text).to_string());
    let share = it.agreement.map_or("-".into(), percent);
    let hands = Vec::from_iter(it.hands.iter().filter_map(|hand| {
        let cost = hand.cost.filter(|cost| cost.amount() > 0.0)?;
        Some(format!("{} {}", hand.hand, language.cost(cost.bare())))
    }));
    let opinions = || review.verdicts.iter().filter_map(Verdict::second_opinion);
    let [held, reversed, unsure] = [Finding::Held, Finding::Reversed, Finding::Unsure]
        .map(|finding| opinions().filter(|it| it.verdict == finding).count());
    let lines = [
        Some(
            style(say!(
                language,
                "review-title",
                name = name,
                seat = it.seat.index(),
                policy = policy
            ))
            .bold()
            .to_string(),
        ),
        (!review.summary.finished).then(|| say!(language, "review-cut-off")),
        it.prizes.map(|prizes| say!(language, "review-prizes", prizes = prizes.to_string())),
        Some(say!(
            language,
            "review-agreement",
            agreed = it.agreed,
            decisions = it.decisions,
            share = share
        )),
        Some(say!(
            language,
            "review-counts",
            blunders = it.blunders,
            mistakes = it.mistakes,
            slips = it.slips,
            judgements = it.judgements
        )),
        it.cost.map(|cost| say!(language, "review-given-up", cost = language.cost(cost))),
        (!hands.is_empty())
            .then(|| wrapped(&say!(language, "review-hands", hands = language.commas(&hands)), 0)),
        it.rating.map(|rating| say!(language, "review-rating", rating = format!("{rating:.0}"))),
        (held + reversed + unsure > 0).then(|| {
            say!(language, "review-opinions", held = held, reversed = reversed, unsure = unsure)
        }),
        (it.unpriced > 0).then(|| say!(language, "review-unpriced", count = it.unpriced)),
        it.prizes.map(|_| style(say!(language, "about-placement")).dim().to_string()),
        it.rating.map(|_| style(say!(language, "about-rating")).dim().to_string()),
        (!it.worst.is_empty())
            .then(|| format!("\n{}", style(say!(language, "review-worst")).bold())),
    ];
    lines.iter().flatten().try_for_each(|line| writeln!(out, "{line}"))?;
    review.worst().try_for_each(|(moment, verdict)| {
        write_decision(out, &moment.scene.board, verdict, language)
    })
}
