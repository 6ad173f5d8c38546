//! Messages as Python prints them, such as `{'type': 'dahai', 'tsumogiri': True}`.

/// Where the first brace of `line` is, if it opens a Python dict.
pub(super) fn dict_start(line: &str) -> Option<usize> {
    line.find('{').filter(|&at| line[at + 1..].starts_with('\''))
}

/// `text` with its strings and constants as JSON spells them. Whatever else is not JSON stays, for
/// the JSON reader to name.
pub(super) fn to_json(text: &str) -> String {
    let (mut json, mut rest) = (String::with_capacity(text.len()), text);
    let mut quote = None;
    while let Some(character) = rest.chars().next() {
        let respellings: &[(&str, &str)] = match quote {
            None => {
                &[("True", "true"), ("False", "false"), ("None", "null"), ("(", "["), (")", "]")]
            }
            Some(_) => &[(r"\\", r"\\"), (r"\'", "'"), ("\\\"", "\\\""), (r"\x", r"\u00")],
        };
        if let Some((old, new)) = respellings.iter().find(|(old, _)| rest.starts_with(old)) {
            json.push_str(new);
            rest = &rest[old.len()..];
            continue;
        }
        match (character, quote) {
            ('\'' | '"', None) => {
                quote = Some(character);
                json.push('"');
            }
            _ if quote == Some(character) => {
                quote = None;
                json.push('"');
            }
            ('"', _) => json.push_str("\\\""),
            _ => json.push(character),
        }
        rest = &rest[character.len_utf8()..];
    }
    json
}

#[cfg(test)]
mod tests {
    use serde_json::{Value, json};

    #[test]
    fn names_keep_their_quotes_and_their_words() {
        let printed = r#"{'names': ["Ao's", 'say "True"', 'a\'"\\', '\xa0表'], 'a': (True, None)}"#;
        assert_eq!(
            super::to_json(printed).parse::<Value>().unwrap(),
            json!({ "names": ["Ao's", "say \"True\"", "a'\"\\", "\u{a0}表"], "a": [true, null] })
        );
    }
}
