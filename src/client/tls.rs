//! The one TLS set-up, for WebSockets and downloads alike.

use std::sync::Arc;

use tokio_rustls::rustls::crypto::CryptoProvider;
use tokio_rustls::rustls::pki_types::CertificateDer;
use tokio_rustls::rustls::pki_types::pem::PemObject;
use tokio_rustls::rustls::{self, ClientConfig, RootCertStore};

pub(super) struct Tls {
    provider: Arc<CryptoProvider>,
    authorities: Vec<CertificateDer<'static>>,
}

impl Tls {
    /// Trusts Mozilla's authorities, and any in the file that `SSL_CERT_FILE` names.
    pub(super) fn from_env() -> Result<Self, String> {
        let mut authorities = webpki_root_certs::TLS_SERVER_ROOT_CERTS.to_vec();
        if let Some(path) = std::env::var_os("SSL_CERT_FILE").filter(|path| !path.is_empty()) {
            let own: Result<Vec<_>, _> =
                CertificateDer::pem_file_iter(&path).and_then(Iterator::collect);
            let named = |error| format!("SSL_CERT_FILE {}: {error}", path.display());
            authorities.extend(own.map_err(named)?);
        }
        #[allow(deprecated, reason = "ring has no post-quantum key exchange, but needs no CMake")]
        let provider = rustls::crypto::ring::default_provider();
        Ok(Self { provider: provider.into(), authorities })
    }

    pub(super) fn for_websocket(self) -> Result<Arc<ClientConfig>, String> {
        let mut roots = RootCertStore::empty();
        roots.add_parsable_certificates(self.authorities);
        let builder = ClientConfig::builder_with_provider(self.provider)
            .with_safe_default_protocol_versions()
            .map_err(|error| error.to_string())?;
        Ok(builder.with_root_certificates(roots).with_no_client_auth().into())
    }

    #[cfg(feature = "logs")]
    pub(super) fn for_http(self) -> ureq::tls::TlsConfig {
        use ureq::tls::{Certificate, TlsConfig};
        let roots = self.authorities.iter().map(|der| Certificate::from_der(der).to_owned());
        TlsConfig::builder()
            .unversioned_rustls_crypto_provider(self.provider)
            .root_certs(roots.into())
            .build()
    }
}
