//! Pages for the browser: what their scripts are given, and the saved pages that hold both.

mod game;
mod leaks;
#[cfg(feature = "app")]
mod moves;
mod seats;
mod step;

use std::collections::BTreeMap;

use askama::Template;
use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use serde::Serialize;

pub(crate) use game::GameView;
pub(crate) use leaks::LeaksView;
#[cfg(feature = "app")]
pub(crate) use moves::Move;
pub(crate) use seats::{Standing, seated, shown_names};
#[cfg(feature = "app")]
pub(crate) use seats::{is_nameless, played_from, played_names};
#[cfg(feature = "app")]
pub(crate) use step::DecisionView;
pub(crate) use step::Step;

use crate::analysis::{Leaks, Review};
use crate::locale::{Language, say};
use crate::text::Safe;

/// Files of a folder beside the caller, each after its name.
macro_rules! embedded {
    ($folder:literal: $($name:literal),*) => { [$(($name, include_str!(concat!($folder, $name)))),*] };
}
#[cfg(feature = "web")]
pub(crate) use embedded;

/// The modules that the saved pages share with the app. They import each other as `page/NAME`.
pub(crate) const MODULES: [(&str, &str); 9] = embedded!(
    "": "dom.js", "fluent.js", "game.js", "leaks.js", "overview.js", "panel.js", "review.js", "table.js", "words.js"
);
const SAVED: &str = include_str!("saved.js");
pub(crate) const STYLE: &str = include_str!("page.css");
pub(crate) const TILES: &str = include_str!("tiles.svg");

#[derive(Template)]
#[template(path = "page.html")]
struct Page {
    language: &'static str,
    title: String,
    data: String,
    imports: String,
}

/// The self-contained page that `oshihiki review --html` writes.
pub fn review_page(review: &Review, language: Language) -> String {
    let title = say!(language, "title-review", name = Safe(&review.summary.name).to_string());
    saved(title, language, "game", GameView::of(review, language))
}

/// The self-contained page that `oshihiki leaks --html` writes.
pub fn leaks_page(leaks: &Leaks, language: Language) -> String {
    let title = say!(language, "title-leaks", name = Safe(&leaks.player).to_string());
    saved(title, language, "leaks", LeaksView::of(leaks, language))
}

fn saved(title: String, language: Language, key: &str, view: impl Serialize) -> String {
    let view = serde_json::to_string(&view).expect("a view is plain data");
    let messages = serde_json::Value::from(language.messages());
    // Only a `<` could end the script element that holds the JSON.
    let data = format!(r#"{{"{key}":{view},"messages":{messages}}}"#).replace('<', "\\u003c");
    let inline = |(name, text)| {
        (format!("page/{name}"), format!("data:text/javascript;base64,{}", STANDARD.encode(text)))
    };
    let imports = serde_json::json!({"imports": BTreeMap::from(MODULES.map(inline))}).to_string();
    Page { language: language.code(), title, data, imports }
        .render()
        .expect("a string can be written")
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
            assert!(
                review_page(&review, Language::ALL[end % Language::ALL.len()]).contains("E1:end")
            );
        }
    }
}
