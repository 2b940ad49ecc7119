//! Finds out, before a coding agent starts, whether it would run sinkwatch's hooks, and do its work in its own process.
//!
//! Each host has ways to skip hooks without a word, and to hand its work to a background server that is not enrolled.

mod claude_code;
mod codex;
mod codex_query;
pub mod codex_trust;
pub mod gemini;
mod handlers;
mod invocation;
mod layers;

use std::ffi::OsString;
use std::process::Command;

use anyhow::{Result, anyhow};
use sinkwatch_api::client::Client;
use sinkwatch_api::protocol::{Request, Status};
use sinkwatch_api::terminal::complain;
use sinkwatch_host::home::Home;
use sinkwatch_host::tier::Tier;

pub use self::invocation::Invocation;
use crate::environment::Environment;
use crate::hook::host::Host;

/// Every agent gets these, so that they also reach a host that a script starts. Claude Code then has no background
/// sessions. Codex does not use its shared server once an executor is named, and an empty name is this machine.
const NO_BACKGROUND_SERVERS: [(&str, &str); 2] =
    [("CLAUDE_CODE_DISABLE_AGENT_VIEW", "1"), ("CODEX_EXEC_SERVER_URL", "")];

/// Why a host would not be guarded, and what to do about it.
#[derive(Debug, thiserror::Error)]
#[error("{cause}. {remedy}.")]
pub struct Problem {
    cause: String,
    remedy: String,
}

/// Whether a host must have hooks.
#[derive(Clone, Copy, PartialEq)]
pub enum Need {
    Required,
    /// It has a gateway.
    Optional,
}

impl Problem {
    fn new(cause: impl Into<String>, remedy: impl Into<String>) -> Self {
        Self { cause: cause.into(), remedy: remedy.into() }
    }

    /// `what` is a flag, a subcommand or a variable that has the work done by a process that `run` has not started.
    fn elsewhere(what: &str, host: Host) -> Self {
        let program = host.dialect().program;
        Self::new(
            format!("{what} hands the work to a process that is not enrolled"),
            format!("Leave it out, or go without the guard: `command {program}`"),
        )
    }

    /// `what` is a setting that has a host reach its model in another way.
    fn past_gateway(what: &str, host: Host) -> Self {
        let name = host.dialect().name;
        Self::new(
            format!("{what} takes it past the gateway"),
            format!("Change that, or add hooks: `sinkwatch setup {name}`"),
        )
    }
}

/// A host whose hooks would run, and what keeps it so when its settings change while it runs.
#[derive(Default)]
pub struct Plan {
    /// Where the hooks were found.
    pub source: String,
    /// In place of the host's own.
    arguments: Option<Vec<OsString>>,
    variables: Vec<(&'static str, &'static str)>,
    /// What could not be prevented.
    caveat: Option<String>,
}

pub fn inspect(invocation: &Invocation) -> Result<Plan, Problem> {
    match invocation.host {
        Host::ClaudeCode => claude_code::inspect(invocation),
        Host::Codex => codex::inspect(invocation),
        Host::Gemini => gemini::inspect(invocation),
    }
}

/// Either its hooks or the gateway must guard it.
fn inspect_behind_gateway(invocation: &Invocation) -> Result<Plan, Problem> {
    let routed = match invocation.host {
        Host::ClaudeCode => claude_code::check_gateway(invocation),
        Host::Codex => codex::check_gateway(invocation),
        Host::Gemini => gemini::check_gateway(invocation),
    };
    match (inspect(invocation), routed) {
        (Ok(hooked), Ok(routed)) => Ok(Plan { arguments: routed.arguments.or(hooked.arguments), ..hooked }),
        (Ok(hooked), Err(Problem { cause, .. })) => {
            complain(&format!("{cause}, so only its hooks guard it; if its key is refused, leave out --gateway"));
            Ok(hooked)
        }
        (Err(_), routed) => routed,
    }
}

/// Whether the host is asked for its version, its help or a subcommand in which no model takes part.
fn is_housekeeping(invocation: &Invocation) -> bool {
    let subcommands = match invocation.host {
        Host::ClaudeCode => claude_code::HOUSEKEEPING,
        Host::Codex => codex::HOUSEKEEPING,
        Host::Gemini => gemini::HOUSEKEEPING,
    };
    let mut known = subcommands.iter().chain(&["--help", "-h", "--version"]);
    invocation.first_argument().is_some_and(|first| known.any(|word| *word == first))
}

/// Why the daemon would let a hooked call, or what it runs, do anything.
pub fn weakness(status: &Status) -> Option<String> {
    if status.policy.mode == "monitor" {
        return Some(format!("{} is in monitor mode, so its rules refuse nothing", status.policy.path));
    }
    (status.tier == Tier::None)
        .then(|| "the daemon runs with --no-kernel, so nothing guards what a command does".into())
}

/// Returns `command` as it is to be started, or refuses a host that would not be guarded. With no `hooks`, nothing is checked.
pub fn guard(home: &Home, mut command: Command, hooks: Option<Need>) -> Result<Command> {
    let unset =
        NO_BACKGROUND_SERVERS.into_iter().filter(|(name, _)| std::env::var_os(name).is_none_or(|it| it.is_empty()));
    command.envs(unset);
    let words: Vec<OsString> = [command.get_program()].into_iter().chain(command.get_args()).map(Into::into).collect();
    let invocation = Invocation::recognise(&words, Environment::of(&command));
    let Some(invocation) = invocation.filter(|it| hooks.is_some() && !is_housekeeping(it)) else { return Ok(command) };

    let program = invocation.host.dialect().program;
    let plan = if hooks == Some(Need::Optional) { inspect_behind_gateway(&invocation) } else { inspect(&invocation) };
    let plan = plan.map_err(|Problem { cause, remedy }| {
        anyhow!("{program} was not started, as it would not be guarded: {cause}.\n{remedy}.")
    })?;
    let status: Status = Client::connect(home)?.ask(&Request::Status {})?;
    // `join` has spoken of a daemon without a kernel.
    weakness(&status).filter(|_| status.tier != Tier::None).inspect(|weakness| complain(weakness));

    plan.caveat.inspect(|caveat| complain(caveat));

    command.envs(plan.variables);
    let Some(arguments) = plan.arguments else { return Ok(command) };
    let Some(start) = invocation.arguments_start else {
        complain(&format!(
            "a shell starts {program}, so a change to its settings could switch the hooks off later. \
             To prevent that, put `sinkwatch run --` directly before `{program}`"
        ));
        return Ok(command);
    };
    let mut guarded = Command::new(&words[0]);
    guarded.args(&words[1..start]).args(arguments);
    guarded.envs(command.get_envs().filter_map(|(name, value)| Some((name, value?))));
    Ok(guarded)
}
