//! One request to an OpenAI-compatible server.

use std::time::Duration;

use anyhow::{Result, anyhow, ensure};
use serde::de::DeserializeOwned;
use serde_json::Value;
use sinkwatch_api::http::client_for;
use sinkwatch_api::reader::Endpoint;

const MAX_ANSWER: u64 = 16 << 20;

pub fn post<T: DeserializeOwned>(endpoint: &Endpoint, path: &str, mut body: Value) -> Result<T> {
    let Endpoint { url, model, key, timeout_seconds } = endpoint;
    body["model"] = model.as_str().into();
    let request = client_for(url, Duration::from_secs((*timeout_seconds).into())).post(format!("{url}/{path}"));
    let request = key.iter().fold(request, |request, key| request.header("Authorization", format!("Bearer {key}")));
    let mut response = request.content_type("application/json").send(body.to_string())?;
    ensure!(response.status().is_success(), "/{path} answered with status {}", response.status());
    let answer = response.body_mut().with_config().limit(MAX_ANSWER).read_to_vec()?;
    // serde's own message would quote the answer, which may quote the key.
    serde_json::from_slice(&answer).map_err(|_| anyhow!("the answer is not what /{path} gives in OpenAI's API"))
}
