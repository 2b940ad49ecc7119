//! Announces held calls to a URL.
//!
//! `curl` does the sending, as an unprivileged user, so that no TLS or HTTP client runs inside a root daemon.

use std::io::Write;
use std::process::Stdio;
use std::sync::mpsc::{SyncSender, sync_channel};

use anyhow::{Context, Result, ensure};
use serde_json::{Value, json};

use super::report;
use crate::curl::{curl, is_web_url, setting};
use crate::protocol::{HeldCall, Requirement};
use crate::saved;

const MAX_QUEUED: usize = 256;

pub struct Webhook(SyncSender<String>);

impl Webhook {
    /// `target` is a URL, or `@FILE` for one that is a secret.
    pub fn start(target: &str) -> Result<Self> {
        let url = match target.strip_prefix('@') {
            Some(path) => saved::read(path).with_context(|| format!("cannot read the webhook's URL from {path}"))?,
            None => target.to_owned(),
        };
        let url = url.trim().to_owned();
        ensure!(is_web_url(&url), "the webhook must be one http:// or https:// URL");
        curl().arg("--version").status().context("the webhook needs `curl`, which cannot be run")?;
        let (sender, bodies) = sync_channel::<String>(MAX_QUEUED);
        std::thread::spawn(move || bodies.iter().for_each(|body| report("announce a held call", post(&url, &body))));
        Ok(Self(sender))
    }

    pub fn announce(&self, held: &HeldCall) {
        report(
            "announce a held call",
            self.0.try_send(body(held).to_string()).context("too many are waiting to be sent"),
        );
    }
}

/// Arguments may hold secrets, so they stay on the host. `text` is what chat services show, and has nothing in it that
/// an agent chose.
fn body(HeldCall { call, agent, session, tool, expires_in, needs, .. }: &HeldCall) -> Value {
    let rules: Vec<_> = needs.iter().map(|need| need.rule.as_str()).collect();
    let need =
        |it: &Requirement| json!({"rule": it.rule, "severity": it.severity, "group": it.group, "count": it.count});
    json!({
        "text": format!("Call {call} is held by {}. See `sinkwatch approvals`.", rules.join(", ")),
        "host": rustix::system::uname().nodename().to_string_lossy(),
        "call": call,
        "agent": agent,
        "session": session,
        "tool": tool,
        "expires_in": expires_in,
        "needs": needs.iter().map(need).collect::<Vec<_>>(),
    })
}

/// The URL goes through standard input, since anyone can read a command line.
fn post(url: &str, body: &str) -> Result<()> {
    let mut child = curl()
        .args(["--silent", "--show-error", "--fail", "--globoff", "--max-time", "10", "--retry", "2", "--config", "-"])
        .args(["--header", "Content-Type: application/json"])
        .stdin(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()?;
    let config = setting("url", url) + &setting("data-binary", body);
    let written = child.stdin.take().context("curl has no input")?.write_all(config.as_bytes());
    let output = child.wait_with_output()?;
    ensure!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr).trim());
    Ok(written?)
}
