//! Keeping the token and the address's query out of whatever a host says back.

use std::borrow::Cow;
use std::cmp::Reverse;

use percent_encoding::percent_decode_str;
use serde_json::Value;

use super::{Address, Token};

/// Anything shorter could be a tile, or part of any message.
const SHORTEST: usize = 4;
/// A number with fewer digits could be a score.
const SHORTEST_NUMBER: usize = 7;
/// The protocol's own words, which a query may hold by chance and which play cannot do without.
const PROTOCOL_KEYS: [&str; 5] = ["type", "gametype", "rules", "status", "request_id"];
/// No key or word of the protocol is longer.
const LONGEST_WORD: usize = 17;

/// Each secret with what is shown in its place, longest first.
pub(super) struct Secrets(Vec<(String, &'static str)>);

impl Secrets {
    pub(super) fn of(address: &Address, token: Option<&Token>) -> Self {
        let query = address.0.query().unwrap_or_default();
        let pairs = query.split('&');
        let values = pairs.clone().filter_map(|pair| Some(pair.split_once('=')?.1));
        let parts = [query].into_iter().chain(pairs).chain(values).flat_map(spellings);
        let token = token.into_iter().flat_map(|token| spellings(token.expose()));
        let mut secrets: Vec<_> = (token.map(|text| (text, "[token]")))
            .chain(parts.map(|text| (text, "[query]")))
            .filter(|(text, _)| text.len() >= SHORTEST)
            .collect();
        secrets.sort_by_key(|(text, _)| Reverse(text.len()));
        secrets.dedup_by(|later, earlier| later.0 == earlier.0);
        Self(secrets)
    }

    /// `text` without any secret. JSON is searched string by string, whatever its escapes, and a
    /// message keeps its meaning.
    pub(super) fn redact(&self, text: String) -> String {
        if self.0.is_empty() {
            return text;
        }
        let Ok(mut json) = serde_json::from_str::<Value>(&text) else {
            return self.replace(text, SHORTEST);
        };
        let text = if self.redact_json(&mut json) { json.to_string() } else { text };
        self.replace(text, LONGEST_WORD + 1)
    }

    /// Whether anything was taken out.
    fn redact_json(&self, json: &mut Value) -> bool {
        let (text, shortest) = match json {
            Value::Array(items) => {
                return items.iter_mut().fold(false, |any, item| any | self.redact_json(item));
            }
            Value::Object(fields) => {
                let free = fields.iter_mut().filter(|(key, _)| !PROTOCOL_KEYS.contains(&&key[..]));
                return free.fold(false, |any, (_, value)| any | self.redact_json(value));
            }
            Value::String(text) => (text.clone(), SHORTEST),
            Value::Number(number) => (number.to_string(), SHORTEST_NUMBER),
            Value::Null | Value::Bool(_) => return false,
        };
        let redacted = self.replace(text.clone(), shortest);
        let is_changed = redacted != text;
        if is_changed {
            *json = redacted.into();
        }
        is_changed
    }

    fn replace(&self, text: String, shortest: usize) -> String {
        let secrets = self.0.iter().filter(|(secret, _)| secret.len() >= shortest);
        secrets.fold(text, |text, (secret, shown)| text.replace(secret, shown))
    }
}

/// As it was sent, decoded either way, and encoded again.
fn spellings(sent: &str) -> [String; 4] {
    let decode = |text: &str| percent_decode_str(text).decode_utf8_lossy().into_owned();
    let decoded = decode(sent);
    let encoded: Cow<str> = form_urlencoded::byte_serialize(decoded.as_bytes()).collect();
    [sent.into(), decode(&sent.replace('+', " ")), encoded.into(), decoded]
}

#[cfg(test)]
mod tests {
    use super::*;

    fn redacted(query: &str, text: &str) -> String {
        let address = format!("wss://h/?{query}").parse().unwrap();
        Secrets::of(&address, Token::new("t0ken").as_ref()).redact(text.into())
    }

    #[test]
    fn a_secret_is_found_however_the_host_spells_it() {
        for (query, said, shown) in [
            ("key=a%2Fb+c&n=1", "no /?key=a%2Fb+c&n=1 for t0ken", "no /?[query] for [token]"),
            ("key=a%2Fb+c", "bad key a/b c", "bad key [query]"),
            ("key=ab/cd", "bad key ab%2Fcd", "bad key [query]"),
            ("key=ab/cd", r#"{"error":["ab\/c\u0064"]}"#, r#"{"error":["[query]"]}"#),
            ("pin=12345678", r#"{"pin":12345678}"#, r#"{"pin":"[query]"}"#),
            ("bare-secret", r#"{"names":["bare-secret"]}"#, r#"{"names":["[query]"]}"#),
        ] {
            assert_eq!(redacted(query, said), shown);
        }
    }

    #[test]
    fn a_query_that_holds_words_of_the_protocol_leaves_the_game_alone() {
        let message = r#"{"type": "dahai", "pai": "5mr", "tsumogiri": true, "scores": [25000]}"#;
        assert_eq!(redacted("bot=tsumogiri&first=dahai&tile=5mr&start=25000", message), message);
    }
}
