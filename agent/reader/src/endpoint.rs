//! One request to a model's server.

use std::time::Duration;

use anyhow::{Result, anyhow, ensure};
use serde::de::DeserializeOwned;
use serde_json::Value;
use sinkwatch_api::http::client_for;
use sinkwatch_api::reader::Endpoint;

const MAX_ANSWER: u64 = 16 << 20;
pub const ANTHROPIC_MESSAGES: &str = "messages";

pub fn post<T: DeserializeOwned>(endpoint: &Endpoint, path: &str, mut body: Value) -> Result<T> {
    let Endpoint { url, model, key, timeout_seconds } = endpoint;
    body["model"] = model.as_str().into();
    let request = client_for(url, Duration::from_secs((*timeout_seconds).into())).post(format!("{url}/{path}"));
    let request = if path == ANTHROPIC_MESSAGES {
        key.iter()
            .fold(request.header("anthropic-version", "2023-06-01"), |request, key| request.header("x-api-key", key))
    } else {
        key.iter().fold(request, |request, key| request.header("Authorization", format!("Bearer {key}")))
    };
    let mut response = request.content_type("application/json").send(body.to_string())?;
    ensure!(response.status().is_success(), "/{path} answered with status {}", response.status());
    let answer = response.body_mut().with_config().limit(MAX_ANSWER).read_to_vec()?;
    // serde's own message would quote the answer, which may quote the key.
    serde_json::from_slice(&answer).map_err(|_| anyhow!("the answer is not what /{path} should give"))
}

/// Servers that ignore a schema let a model wrap its object in prose or Markdown.
pub fn object_in<T: DeserializeOwned>(answer: &str) -> Option<T> {
    serde_json::from_str(answer.get(answer.find('{')?..=answer.rfind('}')?)?).ok()
}
