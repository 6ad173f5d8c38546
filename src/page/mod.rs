//! Pages for the browser: what their scripts are given, and the saved pages that hold both.

mod game;
mod leaks;
mod step;

use askama::Template;
use serde::Serialize;

pub(crate) use game::GameView;
pub(crate) use leaks::LeaksView;
pub(crate) use step::{DecisionView, Step};

use crate::analysis::{Leaks, Review};
use crate::locale::{Language, say};
use crate::text::Safe;

/// The modules that the saved pages share with the app, each after those that it imports.
const SHARED: [&str; 8] = [
    include_str!("game.js"),
    include_str!("words.js"),
    include_str!("dom.js"),
    include_str!("table.js"),
    include_str!("panel.js"),
    include_str!("overview.js"),
    include_str!("review.js"),
    include_str!("leaks.js"),
];
pub(crate) const STYLE: &str = include_str!("page.css");
pub(crate) const TILES: &str = include_str!("tiles.svg");

#[derive(Template)]
#[template(path = "page.html")]
struct Page {
    language: &'static str,
    title: String,
    data: String,
    script: String,
}

/// The page for `review`, which must have at least one hand.
pub(crate) fn review_page(review: &Review, language: Language) -> askama::Result<String> {
    let title = say!(language, "title-review", name = Safe(&review.summary.name).to_string());
    saved(title, language, "game", GameView::of(review, language))
}

pub(crate) fn leaks_page(leaks: &Leaks, language: Language) -> askama::Result<String> {
    let title = say!(language, "title-leaks", name = Safe(&leaks.player).to_string());
    saved(title, language, "leaks", LeaksView::of(leaks, language))
}

fn saved(
    title: String,
    language: Language,
    key: &str,
    view: impl Serialize,
) -> askama::Result<String> {
    let view = serde_json::to_string(&view).map_err(askama::Error::custom)?;
    let messages = serde_json::Value::from(language.messages());
    // Only a `<` could end the script element that holds the JSON.
    let data = format!(r#"{{"{key}":{view},"messages":{messages}}}"#).replace('<', "\\u003c");
    Page { language: language.code(), title, data, script: script(&[include_str!("saved.js")]) }
        .render()
}

/// The shared modules and then `more` as one, which needs no imports. No two may define one name.
pub(crate) fn script(more: &[&str]) -> String {
    let mut is_import = false;
    let lines = SHARED.iter().chain(more).flat_map(|module| module.split_inclusive('\n'));
    let kept = lines.filter(|line| {
        let is_kept = !is_import && !line.starts_with("import ");
        is_import = !is_kept && !line.trim_end().ends_with(';');
        is_kept
    });
    kept.collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::analysis::{Timeline, noisy_game};
    use crate::game::Rules;
    use crate::tiles::{BySeat, Seat};

    #[test]
    fn a_log_that_stops_after_any_event_has_a_page() {
        let (events, player) = (noisy_game(1), "greedy".parse().unwrap());
        for end in 2..200 {
            let timeline = Timeline::of(&events[..end], Rules::TENHOU, Seat::ALL[0]);
            let review = Review::of(timeline, &BySeat::default(), &player);
            assert!(review_page(&review, Language::ALL[end % 2]).unwrap().contains("E1:end"));
        }
    }
}
