//! The `[reader]` table of the daemon's configuration.

use std::num::NonZeroU32;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use serde::Deserialize;
use sinkwatch_api::http::is_web_url;
use sinkwatch_api::reader::{Endpoint, Setup};
use sinkwatch_host::saved;

const NOBODY: u32 = 65534;
const DEFAULT_INTERVAL: f64 = 60.0;
const DEFAULT_TIMEOUT: u32 = 60;
const DEFAULT_OUTLIER: f32 = 4.0;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ReaderConfig {
    user: Option<String>,
    interval_seconds: Option<f64>,
    outlier_deviations: Option<f32>,
    embeddings: Option<EndpointConfig>,
    correlator: Option<EndpointConfig>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct EndpointConfig {
    url: String,
    model: String,
    api_key_file: Option<PathBuf>,
    api_key_env: Option<String>,
    timeout_seconds: Option<NonZeroU32>,
}

impl ReaderConfig {
    pub fn interval(&self) -> Result<Duration> {
        let seconds = self.interval_seconds.unwrap_or(DEFAULT_INTERVAL);
        ensure!((0.0..=86_400.0).contains(&seconds), "`interval_seconds` must be from 0 to 86400");
        Ok(Duration::from_secs_f64(seconds))
    }

    /// Whom the reader is to become. None for a daemon that is not root, whose reader stays that user.
    pub fn uid(&self) -> Result<Option<u32>> {
        if !rustix::process::geteuid().is_root() {
            ensure!(self.user.is_none(), "only a root daemon can choose a `user`");
            return Ok(None);
        }
        let Some(user) = &self.user else { return Ok(Some(NOBODY)) };
        let uid = match user.parse() {
            Ok(uid) => uid,
            Err(_) => {
                nix::unistd::User::from_name(user)?.with_context(|| format!("there is no user `{user}`"))?.uid.into()
            }
        };
        // To the system calls, the highest id means "stay as you are".
        ensure!(uid != 0 && uid != u32::MAX, "the reader does not run as root: choose another `user`");
        Ok(Some(uid))
    }

    /// Reads the keys, which the reader could not.
    pub fn setup(&self) -> Result<Setup> {
        let outlier = self.outlier_deviations.unwrap_or(DEFAULT_OUTLIER);
        ensure!(outlier > 0.0, "`outlier_deviations` must be above 0");
        let resolve = |endpoint: &Option<EndpointConfig>| endpoint.as_ref().map(EndpointConfig::resolve).transpose();
        Ok(Setup {
            // JSON has no infinity.
            outlier: outlier.min(f32::MAX),
            embeddings: resolve(&self.embeddings).context("in `embeddings`")?,
            correlator: resolve(&self.correlator).context("in `correlator`")?,
        })
    }
}

impl EndpointConfig {
    fn resolve(&self) -> Result<Endpoint> {
        ensure!(is_web_url(&self.url), "`url` must be one http:// or https:// URL, such as http://127.0.0.1:8080/v1");
        let key = match (&self.api_key_file, &self.api_key_env) {
            (None, None) => None,
            (Some(path), None) => Some(saved::read(path).with_context(|| format!("cannot read {}", path.display()))?),
            (None, Some(name)) => Some(std::env::var(name).ok().with_context(|| format!("{name} is not set"))?),
            (Some(_), Some(_)) => bail!("give only one of `api_key_file` and `api_key_env`"),
        };
        let key = key.map(|key| key.trim().to_owned());
        let is_word = |key: &String| !key.is_empty() && key.bytes().all(|byte| byte.is_ascii_graphic());
        ensure!(key.as_ref().is_none_or(is_word), "the API key must be one word of ASCII");
        Ok(Endpoint {
            url: self.url.trim_end_matches('/').to_owned(),
            model: self.model.clone(),
            key,
            timeout_seconds: self.timeout_seconds.map_or(DEFAULT_TIMEOUT, NonZeroU32::get),
        })
    }
}
