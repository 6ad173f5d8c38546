//! The app's page, scripts, style and messages, which are part of the program.

use std::borrow::Cow;

use axum::extract::Request;
use axum::response::{IntoResponse, Response};
use http::Method;
use http::header::{CONTENT_SECURITY_POLICY, CONTENT_TYPE};

use crate::app::Refusal;
use crate::locale::Language;
use crate::page::{self, embedded};

const MODULES: [(&str, &str); 18] = embedded!(
    "app/": "address.js", "answer.js", "api.js", "editor.js", "games.js", "languages.js", "leaks.js", "library.js", "main.js",
    "play.js", "position.js", "practice.js", "scroll.js", "seat.js", "settings.js", "uploads.js", "walk.js", "widgets.js"
);

/// The type and the text of what is at `path`.
fn at(path: &str) -> Option<(&'static str, Cow<'static, str>)> {
    let module = |modules: &[(&str, &'static str)], name| {
        let &(_, text) = modules.iter().find(|(known, _)| *known == name)?;
        Some(("text/javascript", text.into()))
    };
    match Vec::from_iter(path.split('/').skip(1))[..] {
        [""] => Some(("text/html", include_str!("app/index.html").into())),
        ["page", "page.css"] => Some(("text/css", page::STYLE.into())),
        ["app", "app.css"] => Some(("text/css", include_str!("app/app.css").into())),
        ["page", name] => module(&page::MODULES, name),
        ["app", name] => module(&MODULES, name),
        ["app", "messages", code] => {
            let messages = serde_json::Value::from(code.parse::<Language>().ok()?.messages());
            Some(("application/json", messages.to_string().into()))
        }
        _ => None,
    }
}

pub(super) fn has(path: &str) -> bool {
    at(path).is_some()
}

pub(super) fn find(request: &Request) -> Option<Result<Response, Refusal>> {
    let (kind, mut text) = at(request.uri().path())?;
    if !matches!(*request.method(), Method::GET | Method::HEAD) {
        return Some(Err(Refusal::wrong_method(request.method())));
    }
    // An import map can only be inline.
    let nonce = format!("{:032x}", rand::random::<u128>());
    if kind == "text/html" {
        text = text.replace("NONCE", &nonce).replace("<!-- tiles -->", page::TILES).into();
    }
    let policy = format!(
        "default-src 'self'; script-src 'self' 'nonce-{nonce}'; style-src 'self' 'unsafe-inline'; img-src data:; base-uri 'none'; frame-ancestors 'none'"
    );
    let headers =
        [(CONTENT_TYPE, format!("{kind}; charset=utf-8")), (CONTENT_SECURITY_POLICY, policy)];
    Some(Ok((headers, text).into_response()))
}
