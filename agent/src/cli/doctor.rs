//! `sinkwatch doctor`: what this host lacks, and proof of what it can refuse.

use std::path::Path;
use std::process::ExitCode;

use anyhow::Result;
use serde::Serialize;
use serde_json::json;

use super::terminal::{say, say_json};
use super::{Output, trial};
use crate::client::Client;
use crate::home::Home;
use crate::kernel::{Tier, probes, requirements};
use crate::protocol::{Request, Status};

#[derive(Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
enum Level {
    Ok,
    Warn,
    Fail,
}

#[derive(Serialize)]
struct Finding {
    check: &'static str,
    level: Level,
    detail: String,
}

fn finding((check, result): (&'static str, Result<String>)) -> Finding {
    match result {
        Ok(detail) => Finding { check, level: Level::Ok, detail },
        Err(error) => Finding { check, level: Level::Fail, detail: format!("{error:#}") },
    }
}

fn warning(check: &'static str, detail: String) -> Finding {
    Finding { check, level: Level::Warn, detail }
}

fn prove(findings: &mut Vec<Finding>) -> Result<Tier> {
    let obstacle = probes::lsm_obstacle()?;
    findings.push(match &obstacle {
        None => finding(("tier", Ok("lsm".into()))),
        Some(why) => warning("tier", format!("compat, where a tool can race file and exec rules, because {why}")),
    });
    findings.extend(trial::prove()?.into_iter().map(finding));
    Ok(if obstacle.is_none() { Tier::Lsm } else { Tier::Compat })
}

/// What stands between an agent and its destinations, so that `connect` rules see only the go-between.
fn intermediaries() -> Vec<Finding> {
    let is_proxy =
        |name: &str| ["http_proxy", "https_proxy", "all_proxy"].contains(&name.to_ascii_lowercase().as_str());
    // The value may hold a password, so only the name is shown.
    let set =
        std::env::vars_os().filter(|(_, value)| !value.is_empty()).filter_map(|(name, _)| name.into_string().ok());
    let proxies = set.filter(|name| is_proxy(name)).map(|name| {
        let advice =
            "connect rules see the proxy, not the destination; restrict destinations in the proxy, or unset it";
        warning("proxy", format!("{name} is set: {advice}"))
    });

    let services = std::fs::read_to_string("/etc/nsswitch.conf").unwrap_or_default();
    let resolved =
        services.lines().any(|line| line.starts_with("hosts:") && line.split_whitespace().any(|it| it == "resolve"));
    let cached = Path::new("/run/nscd/socket").exists();
    let lookups =
        [(resolved, "nss-resolve"), (cached, "nscd")].into_iter().filter(|(used, _)| *used).map(|(_, service)| {
            let advice =
                "host name rules do not see them; take it out of the agent's lookups, or write rules on addresses";
            warning("lookups", format!("{service} makes lookups on a process's behalf: {advice}"))
        });
    proxies.chain(lookups).collect()
}

fn running_daemon(home: &Home) -> Result<Vec<Finding>> {
    let Some(mut client) = Client::if_running(home)? else { return Ok(Vec::new()) };
    let status: Status = client.ask(&Request::Status {})?;
    let mut findings = vec![finding(("daemon", Ok(format!("pid {}, {} tier", status.pid, status.tier))))];
    for agent in status.agents {
        findings.extend(agent.degraded.iter().map(|weakness| warning("agent", format!("{}: {weakness}", agent.name))));
    }
    Ok(findings)
}

pub fn run(home: &Home, output: Output) -> Result<ExitCode> {
    let passed = |findings: &[Finding]| findings.iter().all(|finding| finding.level != Level::Fail);
    let mut findings: Vec<_> = requirements::CHECKS.into_iter().map(|(name, check)| finding((name, check()))).collect();
    let mut tier = Tier::None;
    if passed(&findings) {
        match prove(&mut findings) {
            Ok(found) => tier = found,
            Err(error) => findings.push(finding(("probes", Err(error)))),
        }
    }
    findings.extend(intermediaries());
    findings.extend(running_daemon(home).unwrap_or_else(|error| vec![finding(("daemon", Err(error)))]));

    let ok = passed(&findings);
    if output.json {
        say_json(&json!({"ok": ok, "tier": tier, "checks": findings}))?;
    } else {
        for Finding { check, level, detail } in &findings {
            let level = match level {
                Level::Ok => "ok",
                Level::Warn => "warn",
                Level::Fail => "FAIL",
            };
            say(&format!("{level:<5} {check:<13} {detail}"))?;
        }
    }
    Ok(if ok { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}
