//! Walking through a game by key.

use std::io;

use anyhow::anyhow;
use console::{Key, Term, style, truncate_str};

use super::position;
use crate::analysis::Study;
use crate::analysis::{Moment, Verdict};
use crate::cli::ui::Results;
use crate::cli::{Failure, Outcome};
use crate::locale::Language;

type Judge<'a> = dyn FnMut(&Moment) -> Verdict + 'a;

const KEYS: &str = "←/→ decision, ↑/↓ hand, Home/End, q quits";

pub(super) fn run(study: &Study, judge: &mut Judge<'_>, start: usize) -> Outcome {
    let terminal = Term::buffered_stdout();
    let moments: Vec<_> = study.timeline.moments().collect();
    if !terminal.is_term() {
        return Err(Failure::bad_input(anyhow!("--step needs a terminal; use --at in a pipe")));
    } else if moments.is_empty() {
        return Err(Failure::bad_input(anyhow!("seat {} makes no decision", study.timeline.seat)));
    }
    let mut position = Some(start);
    while let Some(index) = position {
        let text = screen(study, moments[index], judge)?;
        let (height, width) = terminal.size();
        terminal.clear_screen()?;
        for line in text.lines().take(usize::from(height).saturating_sub(2)) {
            terminal.write_line(&truncate_str(line, width.into(), "…"))?;
        }
        let footer = format!("{} of {}  {KEYS}", index + 1, moments.len());
        terminal.write_line(&style(footer).dim().to_string())?;
        terminal.flush()?;
        position = moved(&moments, index, &terminal.read_key()?);
    }
    Ok(())
}

/// The moment, and after a hand's last one how the hand ended.
fn screen(study: &Study, moment: &Moment, judge: &mut Judge<'_>) -> io::Result<String> {
    let mut text = Vec::new();
    position::write(&mut text, &study.record, moment, &judge(moment))?;
    let results = Results {
        names: &study.record.names,
        ours: Some(study.timeline.seat),
        language: Language::English,
    };
    for hand in &study.timeline.hands {
        if hand.moments.last().is_some_and(|last| last.event == moment.event) {
            hand.endings()
                .try_for_each(|it| results.write_hand(&mut text, &it, &hand.last.board))?;
        }
    }
    Ok(String::from_utf8_lossy(&text).into_owned())
}

/// Where `key` leads from `index`; `None` to stop.
fn moved(moments: &[&Moment], index: usize, key: &Key) -> Option<usize> {
    let last = moments.len() - 1;
    let opens_hand =
        |&it: &usize| it == 0 || moments[it].address.hand != moments[it - 1].address.hand;
    Some(match key {
        Key::ArrowRight | Key::Enter | Key::Char(' ' | 'l') => last.min(index + 1),
        Key::ArrowLeft | Key::Backspace | Key::Char('h') => index.saturating_sub(1),
        Key::ArrowDown | Key::Char('j') => (index + 1..=last).find(opens_hand).unwrap_or(last),
        Key::ArrowUp | Key::Char('k') => (0..index).rfind(opens_hand).unwrap_or(0),
        Key::Home => 0,
        Key::End => last,
        Key::Escape | Key::CtrlC | Key::Char('q' | '\x04') => return None,
        _ => index,
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::analysis::{Timeline, noisy_game};
    use crate::game::Rules;
    use crate::tiles::Seat;

    #[test]
    fn keys_move_by_decision_and_by_hand_and_stop_at_the_ends() {
        let timeline = Timeline::of(&noisy_game(1), Rules::TENHOU, Seat::ALL[0]);
        let moments: Vec<_> = timeline.moments().collect();
        let (second_hand, last) = (timeline.hands[0].moments.len(), moments.len() - 1);
        for (from, key, to) in [
            (0, Key::ArrowRight, Some(1)),
            (0, Key::ArrowLeft, Some(0)),
            (last, Key::ArrowRight, Some(last)),
            (2, Key::ArrowDown, Some(second_hand)),
            (second_hand + 2, Key::ArrowUp, Some(second_hand)),
            (second_hand, Key::ArrowUp, Some(0)),
            (3, Key::Char('x'), Some(3)),
            (3, Key::Char('q'), None),
        ] {
            assert_eq!(moved(&moments, from, &key), to, "{key:?} from {from}");
        }
    }
}
