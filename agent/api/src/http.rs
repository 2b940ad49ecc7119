//! The HTTP client of the exports and the reader.

use std::sync::Arc;
use std::time::Duration;

use ureq::tls::{RootCerts, TlsConfig};
use ureq::{Agent, Proxy};

pub fn is_web_url(url: &str) -> bool {
    (url.starts_with("https://") || url.starts_with("http://")) && url.parse::<ureq::http::Uri>().is_ok()
}

/// It trusts the machine's certificates, and follows no redirect, which could take a key elsewhere.
#[expect(deprecated, reason = "the provider with post-quantum key exchange takes minutes to compile")]
pub fn client_for(url: &str, timeout: Duration) -> Agent {
    // As with curl, a proxy that is set only for HTTPS must not get plain requests to a server nearby.
    let variables = if url.starts_with("https://") { ["https_proxy", "HTTPS_PROXY"] } else { ["http_proxy"; 2] };
    let has_proxy = variables.iter().chain(&["all_proxy", "ALL_PROXY"]).any(|name| std::env::var_os(name).is_some());
    let tls = TlsConfig::builder()
        .root_certs(RootCerts::PlatformVerifier)
        .unversioned_rustls_crypto_provider(Arc::new(rustls::crypto::ring::default_provider()));
    let config = Agent::config_builder().tls_config(tls.build()).proxy(Proxy::try_from_env().filter(|_| has_proxy));
    config.timeout_global(Some(timeout)).max_redirects(0).http_status_as_error(false).build().into()
}
