//! Says in words why the best choice beats the runner-up.

use super::query::GoalName;
use super::report::{Figures, Report, Row, shanten_name};
use crate::cli::ui::counted;
use crate::policy;
use crate::tiles::compact;

/// The least change in the share of good waits that is worth a mention.
const NOTABLE_SHARE: f32 = 0.05;

pub(super) fn of(report: &Report) -> String {
    if let Some(sheet) = &report.score {
        return format!("The hand is complete: declare tsumo for {}.", sheet.verdict());
    }
    let mut sentences = Vec::new();
    if report.shanten < 0 {
        sentences.push("The hand is complete but has no yaku, so it cannot win yet.".to_owned());
    }
    let rows = &report.candidates;
    let best = &rows[0];
    let ties =
        rows.iter().take_while(|row| standing(row, report) == standing(best, report)).count();
    sentences.push(advice(best, &rows[1..ties]));
    if let (Some(ours), Some(other)) = (best.threat, rows.get(ties)) {
        let gap = |it: &Row| it.figures.map_or(0.0, |figures| figures.value);
        if report.goal == GoalName::Points {
            sentences.push(format!(
                "It beats {} by {:.0} points.",
                other.name(),
                gap(best) - gap(other)
            ));
        }
        sentences
            .extend(other.threat.map(|theirs| policy::reason(&ours.candidate, &theirs.candidate)));
        return sentences.join(" ");
    }
    match (best.searched(), rows.get(ties)) {
        (Some(figures), runner_up) if figures.win == 0.0 => {
            let gap = runner_up.and_then(Row::searched).filter(|it| it.tenpai < figures.tenpai);
            sentences.push(match gap {
                Some(_) => format!(
                    "No line that was searched wins, and this is likeliest to end in tenpai ({}).",
                    percent(figures.tenpai)
                ),
                None => "No line that was searched wins in the draws left.".to_owned(),
            });
        }
        (Some(ours), Some(other)) => sentences.push(match other.searched() {
            Some(theirs) if theirs.narrowed == ours.narrowed => {
                by_figures(report.goal, (best, ours), (other, theirs))
            }
            _ => by_counts(best, other),
        }),
        (None, Some(other)) => sentences.push(by_counts(best, other)),
        (Some(figures), None) => sentences.push(format!(
            "It wins {} of the time, for {:.0} on average.",
            percent(figures.win),
            figures.mean_win
        )),
        (None, None) => {}
    }
    sentences.join(" ")
}

/// Rows that are equal in this are equal as far as a reader can see.
fn standing(row: &Row, report: &Report) -> impl PartialEq + use<> {
    let shown = |it: Figures| [it.value, it.win * 1e3, it.tenpai * 1e3].map(f32::round);
    let counts = (row.shanten, row.useful_count);
    // Counting alone cannot see that a red five is worth keeping.
    let red = report.goal == GoalName::Tiles && row.discard.is_some_and(|tile| tile.is_red());
    (counts, row.searched().map(shown), red)
}

fn advice(best: &Row, equals: &[Row]) -> String {
    let action = match (best.discard.map(|tile| compact([tile])), best.riichi(), best.dama) {
        (Some(tile), true, _) => format!("Declare riichi and discard {tile}"),
        (Some(tile), _, true) => format!("Discard {tile} and stay dama"),
        (Some(tile), ..) => format!("Discard {tile}"),
        (None, true, _) => "The hand is best in riichi".to_owned(),
        (None, _, true) => "The hand is best kept dama".to_owned(),
        (None, ..) => {
            let tiles = counted(best.useful_count.into(), "useful tile");
            format!("The hand is {}, with {tiles}", shanten_name(best.shanten))
        }
    };
    let names: Vec<_> = equals.iter().map(Row::name).collect();
    match names.len() {
        0 => format!("{action}."),
        1 => format!("{action} ({} is as good).", names[0]),
        _ => format!("{action} ({} are as good).", list(&names)),
    }
}

fn by_counts(best: &Row, other: &Row) -> String {
    let name = other.name();
    if best.shanten != other.shanten {
        let [ours, theirs] = [best, other].map(|row| shanten_name(row.shanten));
        format!("That leaves the hand {ours}, where {name} leaves it {theirs}.")
    } else if best.useful_count != other.useful_count {
        let tiles = counted(best.useful_count.into(), "useful tile");
        format!("That leaves {tiles}, against {} for {name}.", other.useful_count)
    } else {
        format!("That is as wide as {name}, and keeps the red five.")
    }
}

/// The margin, how it splits into chance and size of win, and what in the tiles is behind it.
fn by_figures(
    goal: GoalName,
    (best, ours): (&Row, Figures),
    (other, theirs): (&Row, Figures),
) -> String {
    let (points, chance) = (ours.value - theirs.value, 100.0 * (ours.win - theirs.win));
    let margin = match goal {
        GoalName::Win if chance >= 0.05 => format!("{chance:.1} percentage points"),
        GoalName::Points if points >= 1.5 => format!("{points:.0} points"),
        _ => "a hair".to_owned(),
    };
    let mut effects = Balance::default();
    let (our_chance, their_chance) = (percent(ours.win), percent(theirs.win));
    if our_chance != their_chance {
        let word = if chance > 0.0 { "more" } else { "less" };
        effects.add(chance > 0.0, format!("{word} often ({our_chance} against {their_chance})"));
    }
    let (our_win, their_win) = (ours.mean_win, theirs.mean_win);
    if (our_win - their_win).abs() >= 1.0 && theirs.win > 0.0 {
        let word = if our_win > their_win { "more" } else { "less" };
        effects
            .add(our_win > their_win, format!("for {word} ({our_win:.0} against {their_win:.0})"));
    }
    let mut text = format!("It beats {} by {margin}", other.name());
    if let Some(effects) = effects.weighed(", though ") {
        text += &format!(": it wins {effects}");
    }
    match causes((best, ours), (other, theirs)).weighed(", despite ") {
        Some(causes) => format!("{text}. That comes from {causes}."),
        None => text + ".",
    }
}

fn causes((best, ours): (&Row, Figures), (other, theirs): (&Row, Figures)) -> Balance {
    let mut causes = Balance::default();
    if best.discard == other.discard {
        let riichi = "the han of riichi, ippatsu and ura dora".to_owned();
        let freedom = "the freedom to change the hand before riichi".to_owned();
        causes.add(true, if ours.riichi { riichi } else { freedom });
        return causes;
    }
    let mut compare = |ours: u8, theirs: u8, what: &str| {
        if ours != theirs {
            let word = if ours > theirs { "more" } else { "fewer" };
            causes.add(ours > theirs, format!("{word} {what} ({ours} against {theirs})"));
        }
    };
    if best.shanten == other.shanten {
        compare(
            best.useful_count,
            other.useful_count,
            if best.shanten == 0 { "winning tiles" } else { "useful tiles" },
        );
        if !ours.riichi && !theirs.riichi {
            compare(best.upgrade_count, other.upgrade_count, "upgrades");
        }
    }
    compare(best.dora, other.dora, "dora");
    if best.shanten < other.shanten {
        causes.add(
            true,
            format!(
                "a nearer hand ({} against {})",
                shanten_name(best.shanten),
                shanten_name(other.shanten)
            ),
        );
    } else if best.shanten > other.shanten {
        causes.add(
            true,
            format!("a wider hand ({})", counted(best.useful_count.into(), "useful tile")),
        );
        causes.add(false, format!("the step back to {}", shanten_name(best.shanten)));
    }
    let good_waits = [ours, theirs].map(|it| it.good_wait.unwrap_or(0.0));
    if best.shanten > 0 && good_waits[0] > good_waits[1] + NOTABLE_SHARE {
        let [ours, theirs] = good_waits.map(|share| share * 100.0);
        causes.add(true, format!("a good wait more often ({ours:.0}% against {theirs:.0}%)"));
    }
    if other.no_yaku && !best.no_yaku && !other.dama {
        causes.add(true, "having a yaku".to_owned());
    } else if causes.gains.is_empty() && ours.mean_win > theirs.mean_win * (1.0 + NOTABLE_SHARE) {
        causes.add(true, "better chances of yaku and dora".to_owned());
    }
    causes
}

/// Phrases for a choice and against it.
#[derive(Default)]
struct Balance {
    gains: Vec<String>,
    costs: Vec<String>,
}

impl Balance {
    fn add(&mut self, is_gain: bool, phrase: String) {
        if is_gain { &mut self.gains } else { &mut self.costs }.push(phrase);
    }

    /// None if nothing speaks for the choice.
    fn weighed(&self, but: &str) -> Option<String> {
        let costs =
            if self.costs.is_empty() { String::new() } else { but.to_owned() + &list(&self.costs) };
        (!self.gains.is_empty()).then(|| list(&self.gains) + &costs)
    }
}

fn list(items: &[String]) -> String {
    match items {
        [first @ .., last] if !first.is_empty() => format!("{} and {last}", first.join(", ")),
        _ => items.concat(),
    }
}

fn percent(share: f32) -> String {
    format!("{:.1}%", f64::from(share) * 100.0)
}
