//! The proxy that the environment names. One that is set is used, or nothing is connected.

use std::error::Error;
use std::io;
use std::net::IpAddr;
use std::pin::Pin;
use std::task::{Context, Poll, ready};

use futures_util::future::BoxFuture;
use hyper_util::client::legacy::connect::proxy::{SocksV4, SocksV5, Tunnel};
use hyper_util::client::proxy::matcher::{Intercept, Matcher};
use hyper_util::rt::TokioIo;
use tokio::io::{AsyncRead, Join, ReadBuf};
use tokio::net::TcpStream;
use tokio::net::tcp::{OwnedReadHalf, OwnedWriteHalf};
use tower_service::Service;
use ureq::http::Uri;
use url::Url;

use super::address::{host_of, port_of};

const HTTPS: [&str; 2] = ["https_proxy", "HTTPS_PROXY"];
const HTTP: [&str; 2] = ["http_proxy", "HTTP_PROXY"];
const ALL: [&str; 2] = ["all_proxy", "ALL_PROXY"];
const EXEMPT: [&str; 2] = ["no_proxy", "NO_PROXY"];
const SOCKS_PORT: u16 = 1080;

/// It has no way to be printed, since it may hold a password.
pub(super) struct Proxy {
    variable: &'static str,
    url: Url,
    intercept: Intercept,
}

impl Proxy {
    /// The proxy for `target`. There is none for this machine, or for a host in `NO_PROXY`.
    pub(super) fn from_env(target: &Url) -> Result<Option<Self>, String> {
        Self::choose(target, |name| Some(std::env::var_os(name)?.to_string_lossy().into()))
    }

    fn choose(target: &Url, env: impl Fn(&str) -> Option<String>) -> Result<Option<Self>, String> {
        let first_set = |groups: &[[&'static str; 2]]| {
            let values = groups.as_flattened().iter().filter_map(|&name| Some((name, env(name)?)));
            values
                .map(|(name, value)| (name, value.trim().to_owned()))
                .find(|set| !set.1.is_empty())
        };
        let set = match target.scheme() {
            "https" | "wss" => first_set(&[HTTPS, ALL, HTTP]),
            "http" | "ws" => first_set(&[HTTP, ALL, HTTPS]),
            _ => first_set(&[ALL]),
        };
        let Some((variable, value)) = set else { return Ok(None) };
        let exempt = first_set(&[EXEMPT]).unwrap_or_default().1.replace("*.", ".");
        let uri = uri_of(target).map_err(|error| error.to_string())?;
        let through =
            |proxy: &str| Matcher::builder().all(proxy).no(&exempt).build().intercept(&uri);
        if is_this_machine(target) || exempt == "*" || through("any").is_none() {
            return Ok(None);
        }
        let proxy = parse(&value)
            .and_then(|url| Some(Self { variable, intercept: through(url.as_str())?, url }));
        proxy.map(Some).ok_or_else(|| {
            format!(
                "{variable} is not the address of an http://, socks5:// or socks4:// proxy; \
                 correct it, or list the host in NO_PROXY"
            )
        })
    }

    #[cfg(feature = "logs")]
    pub(super) fn for_http(&self) -> Result<ureq::Proxy, String> {
        ureq::Proxy::new(self.url.as_str()).map_err(|error| format!("{}: {error}", self.variable))
    }

    /// A stream to `target`, through the proxy.
    pub(super) async fn connect(&self, target: &Url) -> io::Result<TcpStream> {
        let (proxy, target) = (self.intercept.uri().clone(), uri_of(target)?);
        let dial = Dial(host_of(&self.url).into(), self.url.port_or_known_default());
        let stream = match self.url.scheme() {
            "http" => {
                let login = self.intercept.basic_auth().cloned().into_iter();
                let mut tunnel = login.fold(Tunnel::new(proxy, dial), Tunnel::with_auth);
                tunnel.call(target).await.map_err(|error| self.failure(&error))?
            }
            "socks5h" => {
                let mut socks = SocksV5::new(proxy, dial);
                if let Some((user, password)) = self.intercept.raw_auth() {
                    socks = socks.with_auth(user.into(), password.into());
                }
                socks.call(target).await.map_err(|error| self.failure(&error))?
            }
            scheme => {
                let mut socks = SocksV4::new(proxy, dial).local_dns(scheme == "socks4");
                socks.call(target).await.map_err(|error| self.failure(&error))?
            }
        };
        let (ByteByByte(reader), writer) = stream.into_inner().into_inner();
        reader.reunite(writer).map_err(io::Error::other)
    }

    fn failure(&self, error: &dyn Error) -> io::Error {
        let cause = error.source().unwrap_or(error);
        io::Error::other(format!("the proxy in {}: {cause}", self.variable))
    }
}

fn parse(value: &str) -> Option<Url> {
    let scheme = if value.contains("://") { "" } else { "http://" };
    let mut url = Url::parse(&format!("{scheme}{value}")).ok()?;
    match url.scheme() {
        "http" | "socks4" | "socks4a" => {}
        // The proxy looks the name up, since a look-up from here would go round it.
        "socks" | "socks5" | "socks5h" => url.set_scheme("socks5h").ok()?,
        _ => return None,
    }
    Some(url)
}

fn is_this_machine(url: &Url) -> bool {
    let host = host_of(url);
    host.eq_ignore_ascii_case("localhost")
        || host.parse().is_ok_and(|ip: IpAddr| ip.is_loopback() || ip.is_unspecified())
}

/// All that a proxy is told of `target`.
fn uri_of(target: &Url) -> io::Result<Uri> {
    let port = port_of(target);
    let uri = format!("https://{}:{port}", target.host_str().unwrap_or_default());
    uri.parse().map_err(io::Error::other)
}

/// Connects to the proxy at this host and port.
struct Dial(String, Option<u16>);

impl Service<Uri> for Dial {
    type Response = TokioIo<Join<ByteByByte, OwnedWriteHalf>>;
    type Error = io::Error;
    type Future = BoxFuture<'static, io::Result<Self::Response>>;

    fn poll_ready(&mut self, _: &mut Context<'_>) -> Poll<io::Result<()>> {
        Poll::Ready(Ok(()))
    }

    fn call(&mut self, _: Uri) -> Self::Future {
        let place = (self.0.clone(), self.1.unwrap_or(SOCKS_PORT));
        Box::pin(async move {
            let (reader, writer) = TcpStream::connect(place).await?.into_split();
            Ok(TokioIo::new(tokio::io::join(ByteByByte(reader), writer)))
        })
    }
}

/// An mjai host speaks first, and a handshake that read ahead would swallow its `hello`.
struct ByteByByte(OwnedReadHalf);

impl AsyncRead for ByteByByte {
    fn poll_read(
        mut self: Pin<&mut Self>,
        context: &mut Context<'_>,
        out: &mut ReadBuf<'_>,
    ) -> Poll<io::Result<()>> {
        let mut byte = [0];
        let mut one = ReadBuf::new(&mut byte[..out.remaining().min(1)]);
        ready!(Pin::new(&mut self.0).poll_read(context, &mut one))?;
        out.put_slice(one.filled());
        Poll::Ready(Ok(()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The variable that is used, given settings such as `A=1 B=2`. Nothing is connected.
    fn chosen(target: &str, settings: &str) -> Result<Option<&'static str>, String> {
        let env = |name: &str| {
            let mut settings = settings.split(' ').filter_map(|setting| setting.split_once('='));
            settings.find(|setting| setting.0 == name).map(|setting| setting.1.to_owned())
        };
        Ok(Proxy::choose(&target.parse().unwrap(), env)?.map(|proxy| proxy.variable))
    }

    #[test]
    fn the_most_particular_variable_is_used_unless_the_host_is_exempt() {
        for (target, settings, expected) in [
            ("wss://a.test", "ALL_PROXY=p HTTPS_PROXY=p https_proxy=p", Some("https_proxy")),
            ("wss://a.test", "https_proxy= HTTP_PROXY=p ALL_PROXY=SOCKS5://p", Some("ALL_PROXY")),
            ("https://a.test", "HTTP_PROXY=p:3128", Some("HTTP_PROXY")),
            ("ws://a.test", "https_proxy=p http_proxy=http://[::1]:1/", Some("http_proxy")),
            ("mjsonp://a.test", "https_proxy=p all_proxy=socks://p", Some("all_proxy")),
            ("mjsonp://a.test", "https_proxy=p http_proxy=p", None),
            ("mjsonp://localhost", "all_proxy=p", None),
            ("ws://[::1]", "all_proxy=p", None),
            ("wss://a.test", "all_proxy=p NO_PROXY=b.test,A.TEST", None),
            ("wss://a.test", "all_proxy=ftp://p no_proxy=*.test", None),
            ("wss://aa.test", "all_proxy=p no_proxy=a.test", Some("all_proxy")),
            ("mjsonp://192.0.2.1", "all_proxy=p no_proxy=192.0.2.0/24", None),
            ("mjsonp://192.0.2.1", "all_proxy=p no_proxy=*", None),
        ] {
            assert_eq!(chosen(target, settings), Ok(expected), "{target} with {settings}");
        }
    }

    #[test]
    fn a_setting_that_cannot_be_used_is_an_error_without_its_password() {
        for value in ["ftp://me:secret@p", "https://p", "http://me:secret@p:port", "socks5://", ":"]
        {
            let error = chosen("wss://a.test", &format!("HTTPS_PROXY={value} all_proxy=p"));
            let error = error.expect_err(value);
            assert!(error.starts_with("HTTPS_PROXY is not") && !error.contains("secret"));
        }
    }
}
