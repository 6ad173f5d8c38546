//! Keeping out other sites and other machines.

use std::net::{IpAddr, Ipv4Addr, SocketAddr};

use axum::extract::{Request, State};
use axum::http::StatusCode;
use axum::http::header::{self, HeaderName, HeaderValue};
use axum::http::uri::Authority;
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};
use ring::digest::{SHA256, digest};

use super::request::Refusal;

const HEADERS: [(HeaderName, &str); 4] = [
    (
        header::CONTENT_SECURITY_POLICY,
        "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src data:; base-uri 'none'; frame-ancestors 'none'",
    ),
    (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
    (header::REFERRER_POLICY, "same-origin"),
    (header::CACHE_CONTROL, "no-store"),
];

#[derive(Clone)]
pub(super) struct Guard {
    address: SocketAddr,
    /// Beyond loopback, what every request must carry.
    token: Option<String>,
}

impl Guard {
    pub(super) fn new(address: SocketAddr) -> Self {
        Self {
            address,
            token: (!address.ip().is_loopback())
                .then(|| format!("{:032x}", rand::random::<u128>())),
        }
    }

    pub(super) fn url(&self) -> String {
        let ip = Some(self.address.ip())
            .filter(|ip| !ip.is_unspecified())
            .unwrap_or(Ipv4Addr::LOCALHOST.into());
        let query = self.token.as_ref().map(|token| format!("/?token={token}")).unwrap_or_default();
        format!("http://{}{query}", SocketAddr::new(ip, self.address.port()))
    }

    /// Any name but `localhost` could be another site's, pointed at this machine.
    fn is_ours(&self, host: &str) -> bool {
        let Ok(host) = host.parse::<Authority>() else { return false };
        let ip = host.host().trim_matches(['[', ']']).parse::<IpAddr>();
        host.host().eq_ignore_ascii_case("localhost")
            || ip.is_ok_and(|ip| ip.is_loopback() || self.token.is_some())
    }

    /// Browsers share cookies among ports.
    fn cookie_name(&self) -> String {
        format!("oshihiki-{}=", self.address.port())
    }

    fn admit(&self, request: &Request) -> Result<(), Refusal> {
        let given =
            |name: &str| request.headers().get(name).map(|it| it.to_str().unwrap_or_default());
        let host = given("host").filter(|host| self.is_ours(host));
        let host =
            host.ok_or(Refusal::new(StatusCode::FORBIDDEN, "the Host is not this server's"))?;
        // Another site may link to the page, and ask for nothing else.
        let is_embedded = matches!(given("sec-fetch-site"), Some("cross-site" | "same-site"))
            && request.uri().path() != "/";
        if is_embedded
            || given("origin").is_some_and(|origin| origin.strip_prefix("http://") != Some(host))
        {
            return Err(Refusal::new(StatusCode::FORBIDDEN, "the Origin is not this server's"));
        }
        let Some(token) = &self.token else { return Ok(()) };
        let name = self.cookie_name();
        let in_cookies = given("cookie")
            .unwrap_or_default()
            .split(';')
            .filter_map(|it| it.trim().strip_prefix(&name));
        let in_query = request
            .uri()
            .query()
            .unwrap_or_default()
            .split('&')
            .filter_map(|it| it.strip_prefix("token="));
        // Hashes are compared, so that the time taken tells nothing of the token.
        let hash = |text: &str| digest(&SHA256, text.as_bytes());
        if in_cookies.chain(in_query).any(|shown| hash(shown).as_ref() == hash(token).as_ref()) {
            return Ok(());
        }
        Err(Refusal::new(
            StatusCode::UNAUTHORIZED,
            "open the address that oshihiki printed, with its token",
        ))
    }
}

pub(super) async fn check(State(guard): State<Guard>, request: Request, next: Next) -> Response {
    let admitted = guard.admit(&request);
    let token = guard.token.as_ref().filter(|_| admitted.is_ok());
    let cookie = token
        .map(|token| format!("{}{token}; Path=/; HttpOnly; SameSite=Strict", guard.cookie_name()));
    let mut response = match admitted {
        Ok(()) => next.run(request).await,
        Err(refusal) => refusal.into_response(),
    };
    let headers = response.headers_mut();
    headers.extend(HEADERS.map(|(name, value)| (name, HeaderValue::from_static(value))));
    headers.extend(cookie.and_then(|cookie| Some((header::SET_COOKIE, cookie.parse().ok()?))));
    response
}

#[cfg(test)]
mod tests {
    use super::*;

    fn status(guard: &Guard, path: &str, headers: &[(&str, &str)]) -> u16 {
        let request = headers
            .iter()
            .fold(Request::builder().uri(path), |request, it| request.header(it.0, it.1));
        guard
            .admit(&request.body(Default::default()).unwrap())
            .map_or_else(|it| it.into_response().status().as_u16(), |()| 200)
    }

    #[test]
    fn beyond_loopback_every_request_needs_the_token() {
        let guard = Guard::new("192.0.2.7:80".parse().unwrap());
        let (host, token) = (("host", "192.0.2.7"), guard.token.clone().unwrap());
        assert_eq!(guard.url(), format!("http://192.0.2.7:80/?token={token}"));
        assert_ne!(Guard::new(guard.address).token, guard.token);
        assert_eq!(status(&guard, "/", &[host]), 401);
        assert_eq!(status(&guard, "/?token=", &[host]), 401);
        assert_eq!(status(&guard, &format!("/?token={token}"), &[host]), 200);
        assert_eq!(status(&guard, &format!("/?token={token}"), &[("host", "other.example")]), 403);
        assert_eq!(
            status(&guard, "/api/games", &[host, ("cookie", &format!("a=b; oshihiki-80={token}"))]),
            200
        );
        assert_eq!(
            status(
                &guard,
                "/api/games",
                &[host, ("cookie", &format!("oshihiki-80={}", &token[1..]))]
            ),
            401
        );
    }
}
