//! The app's page, script and style, which are part of the program.

use axum::Json;
use axum::http::header::CONTENT_TYPE;
use axum::response::{Html, IntoResponse};

use super::request::Lang;
use crate::page;

/// The app's own modules, each after those that it imports.
const MODULES: [&str; 9] = [
    include_str!("app/api.js"),
    include_str!("app/editor.js"),
    include_str!("app/answer.js"),
    include_str!("app/position.js"),
    include_str!("app/games.js"),
    include_str!("app/seat.js"),
    include_str!("app/practice.js"),
    include_str!("app/play.js"),
    include_str!("app/main.js"),
];

pub(super) async fn index() -> Html<String> {
    Html(include_str!("app/index.html").replace("<!-- tiles -->", page::TILES))
}

pub(super) async fn script() -> impl IntoResponse {
    ([(CONTENT_TYPE, "text/javascript; charset=utf-8")], page::script(&MODULES))
}

pub(super) async fn style() -> impl IntoResponse {
    (
        [(CONTENT_TYPE, "text/css; charset=utf-8")],
        [page::STYLE, include_str!("app/app.css")].concat(),
    )
}

pub(super) async fn messages(Lang(language): Lang) -> impl IntoResponse {
    Json(language.messages())
}
