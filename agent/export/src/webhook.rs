//! Announces held calls to a URL.

use std::time::Duration;

use anyhow::{Context, Result, ensure};
use serde_json::{Value, json};
use sinkwatch_api::export::Notifier;
use sinkwatch_api::http::{client_for, is_web_url};
use sinkwatch_api::protocol::{HeldCall, Requirement};
use sinkwatch_api::record::HOST;
use sinkwatch_host::saved;

const TIMEOUT: Duration = Duration::from_secs(10);
/// Before each further try, in seconds.
const PAUSES: [u64; 2] = [1, 2];

/// `target` is a URL, or `@FILE` for one that is a secret.
pub fn notifier(target: &str) -> Result<Notifier> {
    let url = match target.strip_prefix('@') {
        Some(path) => saved::read(path).with_context(|| format!("cannot read the webhook's URL from {path}"))?,
        None => target.to_owned(),
    };
    let url = url.trim().to_owned();
    ensure!(is_web_url(&url), "the webhook must be one http:// or https:// URL");
    let client = client_for(&url, TIMEOUT);
    Ok(Box::new(move |held| {
        let (body, mut pauses) = (body(held).to_string(), PAUSES.into_iter());
        loop {
            let status = client.post(&url).content_type("application/json").send(&body).map(|it| it.status().as_u16());
            match (status, pauses.next()) {
                (Ok(..400), _) => return Ok(()),
                (Ok(408 | 429 | 500 | 502..=504) | Err(ureq::Error::Timeout(_)), Some(seconds)) => {
                    std::thread::sleep(Duration::from_secs(seconds));
                }
                (status, _) => return Err(format!("the webhook answered with status {}", status?).into()),
            }
        }
    }))
}

/// Arguments may hold secrets, so they stay on the host. `text` is what chat services show, and has nothing in it that
/// an agent chose.
fn body(HeldCall { call, agent, session, tool, expires_in, needs, .. }: &HeldCall) -> Value {
    let rules: Vec<_> = needs.iter().map(|need| need.rule.as_str()).collect();
    let need =
        |it: &Requirement| json!({"rule": it.rule, "severity": it.severity, "group": it.group, "count": it.count});
    json!({
        "text": format!("Call {call} is held by {}. See `sinkwatch approvals`.", rules.join(", ")),
        "host": *HOST,
        "call": call,
        "agent": agent,
        "session": session,
        "tool": tool,
        "expires_in": expires_in,
        "needs": needs.iter().map(need).collect::<Vec<_>>(),
    })
}
