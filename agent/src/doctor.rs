//! `sinkwatch doctor`: what this machine lacks and proof of what it can refuse, or whether a coding agent is guarded.

use std::path::Path;
use std::process::ExitCode;

use anyhow::Result;
use serde::Serialize;
use serde_json::json;
use sinkwatch_api::client::Client;
use sinkwatch_api::protocol::{Request, Status};
use sinkwatch_api::terminal::{Output, say, say_json};
use sinkwatch_gateway::Proxies;
use sinkwatch_hooks::environment::become_caller;
use sinkwatch_hooks::hook::host::Host;
use sinkwatch_hooks::preflight::{self, Invocation};
use sinkwatch_hooks::setup::shell;
use sinkwatch_host::home::Home;
use sinkwatch_host::tier::Tier;
use sinkwatch_kernel::{probes, requirements};

use crate::trial;

#[derive(clap::Args)]
pub struct Options {
    /// Check instead that this coding agent would run sinkwatch's hooks in this folder. This needs no root
    host: Option<Host>,
    #[command(flatten)]
    output: Output,
}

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
    let proxies = Proxies::from_environment().opaque.into_iter().map(|name| {
        let advice = "rules see through only a proxy whose URL starts with http://; restrict destinations in this one, or unset it";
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

fn passed(findings: &[Finding]) -> bool {
    findings.iter().all(|finding| finding.level != Level::Fail)
}

fn check_machine(home: &Home) -> (Tier, Vec<Finding>) {
    let mut findings: Vec<_> =
        requirements::CHECKS.into_iter().map(|(name, check)| finding((name, check().map_err(Into::into)))).collect();
    let mut tier = Tier::None;
    if passed(&findings) {
        match prove(&mut findings) {
            Ok(found) => tier = found,
            Err(error) => findings.push(finding(("probes", Err(error)))),
        }
    }
    findings.extend(intermediaries());
    findings.extend(running_daemon(home).unwrap_or_else(|error| vec![finding(("daemon", Err(error)))]));
    (tier, findings)
}

/// Only the hooks can fail: the rest is no fault of the coding agent's settings.
fn check_host(home: &Home, host: Host) -> Result<Vec<Finding>> {
    let (environment, dialect) = (become_caller()?, host.dialect());
    let (name, program) = (dialect.name, dialect.program);
    let or_warn =
        |check, found: Option<String>, lack| found.map_or(warning(check, lack), |it| finding((check, Ok(it))));

    let plan = preflight::inspect(&Invocation::plain(host, environment.clone()));
    let hooks = finding(("hooks", plan.map(|plan| format!("those in {} would run", plan.source)).map_err(Into::into)));
    let path = environment.find_program(program).map(|path| path.display().to_string());
    let function = shell::installed_in(&environment, dialect);
    let function = function.map(|file| format!("{} starts `{program}` under `sinkwatch run`", file.display()));
    let no_function = format!("start it with `sinkwatch run -- {program}`, or run `sinkwatch setup {name}`");
    let daemon = match Client::connect(home).and_then(|mut client| client.ask::<Status>(&Request::Status {})) {
        Ok(status) => match preflight::weakness(&status) {
            Some(weakness) => warning("daemon", weakness),
            None => finding(("daemon", Ok(format!("enforces {} on the {} tier", status.policy.path, status.tier)))),
        },
        Err(error) => warning("daemon", format!("every tool call would be refused: {error:#}")),
    };
    let program = or_warn("program", path, format!("`{program}` is not in PATH"));
    Ok([program, hooks, or_warn("shell", function, no_function), daemon].into_iter().chain(intermediaries()).collect())
}

pub fn run(home: &Home, &Options { host, output }: &Options) -> Result<ExitCode> {
    let (mut report, findings) = match host {
        Some(host) => (json!({"host": host.dialect().name}), check_host(home, host)?),
        None => {
            let (tier, findings) = check_machine(home);
            (json!({"tier": tier}), findings)
        }
    };
    let ok = passed(&findings);
    if output.json {
        (report["ok"], report["checks"]) = (ok.into(), json!(findings));
        say_json(&report)?;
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
