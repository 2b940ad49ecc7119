//! Keeps the policy in force up to date between reloads, and says what it is.

use anyhow::Result;
use sinkwatch_api::latch::FLEET;
use sinkwatch_api::outcomes::now;
use sinkwatch_api::protocol::PolicyStatus;
use sinkwatch_api::record::{Kind, Record};
use sinkwatch_engine::{Moment, Policy};
use sinkwatch_gate::Gate;
use sinkwatch_policy::{PolicyFile, Resolved, located};

use crate::context::Context;
use crate::rules::{Candidate, Rules};

/// Ends the exceptions whose time is up.
pub fn expire_exceptions(cx: &mut Context) -> Result<()> {
    let (since, now) = (cx.rules.compiled_at, now());
    if !cx.rules.policy.expiries().iter().any(|expiry| since < expiry.until && expiry.until <= now) {
        return Ok(());
    }
    let installed = compile_again(cx, cx.rules.resolved.clone());
    if installed.is_err() {
        cx.metrics.count_reload(false);
        // Rules on calls need nothing of the host, so theirs end now. The tables are tried again.
        cx.rules.policy = Policy::parse_at(cx.rules.text.as_bytes(), now)?.into();
    }
    installed
}

/// Compiles the text in force again. The file may have been edited since, and nobody has asked for that.
pub fn compile_again(cx: &mut Context, resolved: Resolved) -> Result<()> {
    let (text, since) = (cx.rules.text.clone().into_bytes(), cx.rules.compiled_at);
    let file = PolicyFile::fit(&cx.rules.path, text, resolved, &cx.home, &cx.protected, &mut cx.bits)?;
    let candidate = Candidate::new(file, cx.bits.clone(), &cx.root, cx.kernel.as_ref().map(|it| &it.objects))?;
    cx.rules = candidate.install(&cx.store, &mut cx.bits)?;
    announce_expiries(cx, since);
    Ok(())
}

/// Logs each exception that ended after `since`, and is not honoured.
fn announce_expiries(cx: &Context, since: Moment) {
    let Rules { policy, path, .. } = &cx.rules;
    let ended = policy.expiries().iter().filter(|expiry| since < expiry.until && expiry.until <= policy.as_of());
    cx.log.record(ended.map(|expiry| {
        let reason = format!("line {}: {} has expired", expiry.line(), expiry.what);
        tracing::info!("{reason}");
        Record { reason: Some(reason), ..Record::new(Kind::Policy, "expire", path.display().to_string()) }
    }));
}

/// Of the rules on fields that the tools of MCP servers do not have.
pub fn field_warnings(cx: &Context, gate: &Gate) -> Vec<String> {
    located(&cx.rules.path, &cx.rules.policy.check_tools(&gate.definitions.known))
}

fn lack_of_room(cx: &Context) -> Option<String> {
    let kernel = cx.kernel.as_ref().filter(|_| !cx.rules.policy.persisted_labels().is_empty())?;
    let (room, wanted) = (kernel.files.fill().capacity, kernel.sizes.labelled_files() as usize);
    (room < wanted)
        .then(|| format!("`persist` has room for {room} files; for {wanted}, restart the daemon while no agent runs"))
}

fn unshared_totals(cx: &Context) -> impl Iterator<Item = String> {
    let rules = cx.rules.policy.fleet_limits().filter(|_| !cx.is_in_fleet);
    rules.map(|(rule, _)| {
        format!("rule `{rule}` has `scope: fleet`, but this host is in no fleet, so it counts only its own calls")
    })
}

pub fn status(cx: &Context, gate: &Gate) -> PolicyStatus {
    let Rules { path, digest, policy, warnings, .. } = &cx.rules;
    PolicyStatus {
        path: path.display().to_string(),
        digest: digest.clone(),
        rules: policy.rule_count(),
        mode: if policy.is_monitoring() { "monitor" } else { "enforce" }.into(),
        warnings: warnings
            .iter()
            .cloned()
            .chain(lack_of_room(cx))
            .chain(unshared_totals(cx))
            .chain(field_warnings(cx, gate))
            .collect(),
    }
}

/// Logs that it has come into force, and what has expired `since` the one before was compiled.
pub fn announce(cx: &Context, gate: &Gate, op: &str, since: Moment) {
    let status = status(cx, gate);
    status.warnings.iter().for_each(|warning| tracing::warn!("{warning}"));
    let source = if cx.has_fleet_policy { "the fleet" } else { &status.path };
    tracing::info!("{} rules from {source} in {} mode", status.rules, status.mode);
    cx.metrics.set_policy(&status);
    let record = Record::new(Kind::Policy, op, if cx.has_fleet_policy { FLEET.into() } else { status.path });
    cx.log.record([Record { reason: Some(format!("sha256:{}", status.digest)), ..record }]);
    announce_expiries(cx, since);
}
