//! Keeping out other sites, other machines and other users.

use std::net::{IpAddr, Ipv4Addr, SocketAddr};

use axum::extract::{Request, State};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};
use cookie::time::Duration;
use cookie::{Cookie, SameSite};
use http::StatusCode;
use http::header::{self, HeaderName, HeaderValue};
use http::uri::Authority;
use subtle::ConstantTimeEq;

use super::assets;
use crate::app::{Refusal, stores_nothing};
use crate::phrase::{Phrase, phrase};

const HEADERS: [(HeaderName, &str); 3] = [
    (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
    (header::REFERRER_POLICY, "same-origin"),
    (header::CACHE_CONTROL, "no-store"),
];
/// As long as browsers keep one, so that a bookmark needs no token.
const COOKIE_LIFE: Duration = Duration::days(400);

#[derive(Clone)]
pub(super) struct Guard {
    address: SocketAddr,
    token: String,
}

impl Guard {
    pub(super) fn new(address: SocketAddr, token: &str) -> Self {
        Self { address, token: token.into() }
    }

    pub(super) fn origin(&self) -> String {
        let ip = self.address.ip();
        let ip = if ip.is_unspecified() { Ipv4Addr::LOCALHOST.into() } else { ip };
        format!("http://{}", SocketAddr::new(ip, self.address.port()))
    }

    fn is_on_loopback(&self) -> bool {
        self.address.ip().is_loopback()
    }

    /// Any name but `localhost` could be another site's, pointed at this machine.
    fn is_ours(&self, host: &str) -> bool {
        let Ok(host) = host.parse::<Authority>() else { return false };
        let ip = host.host().trim_matches(['[', ']']).parse::<IpAddr>();
        host.host().eq_ignore_ascii_case("localhost")
            || ip.is_ok_and(|ip| ip.is_loopback() || !self.is_on_loopback())
    }

    /// Browsers share cookies among ports.
    fn cookie_name(&self) -> String {
        format!("oshihiki-{}", self.address.port())
    }

    fn has_token(&self, request: &Request) -> bool {
        let is_token = |shown: &str| bool::from(shown.as_bytes().ct_eq(self.token.as_bytes()));
        let mut cookies = Cookie::split_parse(header_of(request, "cookie").unwrap_or_default());
        let query = request.uri().query().unwrap_or_default();
        let bearer =
            header_of(request, "authorization").and_then(|value| value.strip_prefix("Bearer "));
        bearer.is_some_and(is_token)
            || form_urlencoded::parse(query.as_bytes())
                .any(|(key, value)| key == "token" && is_token(&value))
            || cookies.any(|cookie| {
                cookie.is_ok_and(|cookie| {
                    cookie.name() == self.cookie_name() && is_token(cookie.value())
                })
            })
    }

    fn admit(&self, request: &Request) -> Result<(), Refusal> {
        let forbidden = |why: Phrase| Refusal::new(StatusCode::FORBIDDEN, why);
        let (given, path) = (|name| header_of(request, name), request.uri().path());
        let host = given("host").filter(|host| self.is_ours(host));
        let host = host.ok_or_else(|| forbidden(phrase!("web-host")))?;
        // Another site may link to the page, and ask for nothing else.
        let is_embedded =
            matches!(given("sec-fetch-site"), Some("cross-site" | "same-site")) && path != "/";
        if is_embedded
            || given("origin").is_some_and(|origin| origin.strip_prefix("http://") != Some(host))
        {
            return Err(forbidden(phrase!("web-origin")));
        }
        let is_open = self.is_on_loopback() && (stores_nothing(path) || assets::has(path));
        if is_open || self.has_token(request) {
            return Ok(());
        }
        let why = phrase!("web-token");
        Err(Refusal::new(StatusCode::UNAUTHORIZED, why))
    }
}

fn header_of<'a>(request: &'a Request, name: &str) -> Option<&'a str> {
    request.headers().get(name).map(|value| value.to_str().unwrap_or_default())
}

pub(super) async fn check(State(guard): State<Guard>, request: Request, next: Next) -> Response {
    let admitted = guard.admit(&request);
    let gives_cookie = admitted.is_ok() && guard.has_token(&request);
    let mut response = match admitted {
        Ok(()) => next.run(request).await,
        Err(refusal) => {
            refusal.answering(request.uri().query().unwrap_or_default()).into_response()
        }
    };
    let headers = response.headers_mut();
    headers.extend(HEADERS.map(|(name, value)| (name, HeaderValue::from_static(value))));
    if gives_cookie {
        let cookie = Cookie::build((guard.cookie_name(), &guard.token)).path("/").http_only(true);
        let cookie = cookie.same_site(SameSite::Strict).max_age(COOKIE_LIFE).to_string();
        headers.insert(header::SET_COOKIE, cookie.parse().expect("a token is letters and digits"));
    }
    response
}

#[cfg(test)]
mod tests {
    use super::*;

    const TOKEN: &str = "0123456789abcdef0123456789abcdef";

    fn status(address: &str, path: &str, headers: &[(&str, &str)]) -> u16 {
        let mut request = Request::builder().uri(path);
        for &(name, value) in headers {
            request = request.header(name, value);
        }
        let guard = Guard::new(address.parse().unwrap(), TOKEN);
        let admitted = guard.admit(&request.body(Default::default()).unwrap());
        admitted.map_or_else(|refusal| refusal.status.as_u16(), |()| 200)
    }

    #[test]
    fn beyond_loopback_every_request_needs_the_token() {
        let status = |path: &str, headers: &[_]| status("192.0.2.7:80", path, headers);
        let host = ("host", "192.0.2.7");
        for path in ["/", "/?token=", "/api/discard"] {
            assert_eq!(status(path, &[host]), 401);
        }
        assert_eq!(status(&format!("/?token={TOKEN}"), &[host]), 200);
        assert_eq!(status(&format!("/?token={TOKEN}"), &[("host", "other.example")]), 403);
    }

    #[test]
    fn on_loopback_whatever_is_stored_needs_the_token() {
        let host = ("host", "localhost");
        let status = |path, header: (&str, &str)| status("127.0.0.1:80", path, &[host, header]);
        for path in ["/", "/api/discard", "/app/position"] {
            assert_eq!(status(path, ("accept", "*/*")), 200, "{path}");
        }
        for path in
            ["/api/games", "/api/export", "/api/leaks", "/app/play", "/app/practice", "/new"]
        {
            assert_eq!(status(path, ("cookie", &format!("a=b; oshihiki-80={TOKEN}"))), 200);
            assert_eq!(status(path, ("authorization", &format!("Bearer {TOKEN}"))), 200);
            assert_eq!(status(path, ("cookie", &format!("oshihiki-80={}", &TOKEN[1..]))), 401);
            assert_eq!(status(path, ("cookie", &format!("oshihiki-81={TOKEN}"))), 401);
            assert_eq!(status(path, ("accept", "*/*")), 401, "{path}");
        }
    }
}
