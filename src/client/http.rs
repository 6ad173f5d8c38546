//! Downloads, with the same proxy and TLS as a connection to a host.

use std::time::Duration;

use url::Url;

use super::USER_AGENT;
use super::proxy::Proxy;
use super::tls::Tls;

/// An agent for requests to `site`, each of which may take `time_limit`.
pub(crate) fn agent_for(site: &str, time_limit: Duration) -> Result<ureq::Agent, String> {
    let site = Url::parse(site).map_err(|error| format!("the site is no URL ({error})"))?;
    let proxy = Proxy::from_env(&site)?.as_ref().map(Proxy::for_http).transpose()?;
    let config = ureq::Agent::config_builder()
        .tls_config(Tls::from_env()?.for_http())
        .proxy(proxy)
        .timeout_global(Some(time_limit))
        .user_agent(USER_AGENT);
    Ok(config.build().new_agent())
}
