//! Downloading the game that a Tenhou link names.

use std::borrow::Cow;
use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::time::Duration;

use url::Url;

use crate::client::agent_for;
use crate::phrase::{Phrase, phrase};
use crate::records::link::parameter;
use crate::records::{Cause, excerpt, limits, malformed};

const HOST: &str = "tenhou.net";
const SITE: &str = "https://tenhou.net";
/// Names another server to ask in place of [`SITE`].
const SITE_VARIABLE: &str = "OSHIHIKI_TENHOU_URL";
const TIME_LIMIT: Duration = Duration::from_secs(20);

/// Fetches the game that a link names, in Tenhou's JSON.
pub(super) fn download(link: &str) -> Result<Vec<u8>, Cause> {
    let site = std::env::var(SITE_VARIABLE).ok().filter(|site| !site.is_empty());
    let id = game_id(link)?;
    let _turn = take_turn()
        .map_err(|error| failed(phrase!("link-no-turn", error = Phrase::from(error))))?;
    fetch(site.as_deref().unwrap_or(SITE), &id, TIME_LIMIT)
}

/// Waits until no other thread or process of this user is downloading, since Tenhou allows one
/// download at a time. The turn ends when the file is closed, however the process ends.
fn take_turn() -> io::Result<File> {
    let folder = dirs::cache_dir().unwrap_or_else(std::env::temp_dir).join("oshihiki");
    let path = folder.join("tenhou.lock");
    let opened = fs::create_dir_all(&folder)
        .and_then(|()| File::options().create(true).append(true).read(true).open(&path));
    let locked = opened.and_then(|file| file.lock().map(|()| file));
    locked.map_err(|error| io::Error::new(error.kind(), format!("{}: {error}", path.display())))
}

/// From links such as `/0/?log=ID`, `/0/log/?ID` and `/5/mjlog2json.cgi?ID`.
fn game_id(link: &str) -> Result<Cow<'_, str>, Cause> {
    let url = Url::parse(link).or_else(|_| Url::parse(&format!("https://{link}")));
    if !url.is_ok_and(|url| matches!(url.host_str(), Some(HOST | "www.tenhou.net"))) {
        return Err(malformed(phrase!("link-other-site")));
    }
    let is_id = |id: &Cow<str>| id.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'-');
    let bare = || link.split(['?', '&', '#']).nth(1).filter(|id| id.contains("gm-")).map(Cow::from);
    let id = (parameter(link, "log").or_else(bare).filter(|id| !id.is_empty()).filter(is_id))
        .ok_or_else(|| malformed(phrase!("link-no-game")))?;
    Ok(unscrambled(&id).map_or(id, Cow::from))
}

/// The plain form of an id that ends in `x` and twelve digits, as Tenhou's old client saved them.
fn unscrambled(id: &str) -> Option<String> {
    const KEYS: [u16; 34] = [
        22136, 52719, 55146, 42104, 59591, 46934, 9248, 28891, 49597, 52974, 62844, 4015, 18311,
        50730, 43056, 17939, 64838, 38145, 27008, 39128, 35652, 63407, 65535, 23473, 35164, 55230,
        27536, 4386, 64920, 29075, 42617, 17294, 18868, 2081,
    ];
    let (start, code) = id.rsplit_once("-x").filter(|(_, code)| code.len() == 12)?;
    let word = |at: usize| u16::from_str_radix(&code[at..at + 4], 16).ok();
    let (a, b, c) = (word(0)?, word(4)?, word(8)?);
    // From that hour on, the month, day and hour choose the key.
    let hour: usize = id.get(4..10)?.parse().ok()?;
    let key =
        if id.get(..12)? > "2010041111gm" { (3_000_000 + hour) % (33 - hour % 10) } else { 0 };
    Some(format!("{start}-{:04x}{:04x}", a ^ b ^ KEYS[key], b ^ c ^ KEYS[key] ^ KEYS[key + 1]))
}

fn fetch(site: &str, id: &str, time_limit: Duration) -> Result<Vec<u8>, Cause> {
    let agent = agent_for(site, time_limit).map_err(no_connection)?;
    let url = format!("{}/5/mjlog2json.cgi?{id}", site.trim_end_matches('/'));
    let request = agent.get(url).header("Referer", format!("{SITE}/"));
    let body = request.call().and_then(|response| {
        response.into_body().with_config().limit(limits::PIECE as u64).read_to_vec()
    });
    let body = body.map_err(|error| match error {
        ureq::Error::Timeout(_) => {
            failed(phrase!("link-timeout", detail = format!("{time_limit:?}")))
        }
        ureq::Error::StatusCode(status) => failed(phrase!("link-status", status)),
        other => no_connection(other),
    })?;
    if body.trim_ascii_start().starts_with(b"{") {
        return Ok(body);
    }
    let page = excerpt(String::from_utf8_lossy(&body).trim());
    Err(failed(phrase!("link-other-page", page = format!("{page:?}"))))
}

fn no_connection(error: impl ToString) -> Cause {
    failed(phrase!("link-no-connection", detail = error.to_string()))
}

fn failed(why: Phrase) -> Cause {
    io::Error::new(ErrorKind::NetworkUnreachable, phrase!("link-failed", why)).into()
}

#[cfg(test)]
mod tests {
    use std::net::TcpListener;

    use super::*;

    #[test]
    fn a_link_gives_its_game() {
        let link = "https://tenhou.net/3/?tw=2&log=2030010100gm-00a9-0000-0123abcd&ts=1";
        assert_eq!(game_id(link).unwrap(), "2030010100gm-00a9-0000-0123abcd");
        assert_eq!(game_id("tenhou.net/0/?log=a-1&amp;tw=1").unwrap(), "a-1");
        for path in ["0/log/?2030gm-1", "5/mjlog2json.cgi?2030gm-1&tw=1"] {
            assert_eq!(game_id(&format!("https://tenhou.net/{path}")).unwrap(), "2030gm-1");
        }
    }

    #[test]
    fn a_scrambled_id_is_made_plain() {
        for (scrambled, plain) in [
            ("2010010100gm-00a9-0000-x0123456789ab", "2010010100gm-00a9-0000-123c575b"),
            ("2030112317gm-00a9-0000-x0123456789ab", "2030112317gm-00a9-0000-826ea2d6"),
        ] {
            assert_eq!(game_id(&format!("tenhou.net/0/?log={scrambled}")).unwrap(), plain);
        }
    }

    #[test]
    fn other_sites_and_odd_ids_are_refused() {
        for link in [
            "https://tenhou.net.example/0/?log=a",
            "https://example.org/tenhou.net/?log=a",
            "https://tenhou.net/0/?log=../a",
            "https://tenhou.net/0/?log=",
        ] {
            assert!(game_id(link).is_err(), "{link}");
        }
    }

    #[test]
    fn a_silent_site_times_out() {
        let silent = TcpListener::bind("127.0.0.1:0").unwrap();
        let site = format!("http://{}", silent.local_addr().unwrap());
        let error = fetch(&site, "id", Duration::from_millis(100)).unwrap_err();
        assert_eq!(error.to_string(), "cannot download the game: no answer within 100ms");
    }
}
