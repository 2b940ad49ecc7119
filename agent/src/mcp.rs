//! `sinkwatch mcp`: enrolls this process, starts an MCP server under it, and stands between that and its client.
//! With `--url`, the server is a remote one.

use std::ffi::OsString;
use std::fs::File;
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};
use std::process::{ChildStdin, ExitCode};
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use sha2::{Digest, Sha256};
use sinkwatch_api::client::Client;
use sinkwatch_api::protocol::{Request, Status};
use sinkwatch_api::terminal::complain;
use sinkwatch_engine::destinations::Place;
use sinkwatch_gateway::mcp::stdio::{self, Remote};
use sinkwatch_host::home::{self, Home};
use sinkwatch_host::identity::Identity;
use sinkwatch_kernel::requirements;
use sinkwatch_mcp::{Link, Roles, Settings, server, streams};

use crate::{gateway, hosted, run};

/// The same for every server, since a session is private to an agent's name.
const DEFAULT_AGENT: &str = "mcp";
/// Words of a command that say nothing of which server it starts.
const LAUNCHERS: [&str; 14] =
    ["bunx", "deno", "dlx", "docker", "env", "node", "npx", "pipx", "pnpm", "python", "python3", "run", "uv", "uvx"];

#[derive(clap::Args)]
pub struct Options {
    /// Host a daemon with this policy, unless one runs with it already. Hosting needs root
    #[arg(long, value_name = "FILE")]
    policy: Option<PathBuf>,
    /// The agent's name, unless this runs inside an agent [default: $SINKWATCH_AGENT, or mcp]
    #[arg(long, value_name = "NAME")]
    agent: Option<String>,
    /// Run as this user, by name or id [default: under sudo, the caller]
    #[arg(long, value_name = "USER")]
    user: Option<String>,
    /// The session [default: $SINKWATCH_SESSION, or one that all servers of this client share]
    #[arg(long, value_name = "ID")]
    session: Option<String>,
    /// The server's name, under which its tools' definitions and its memories are kept [default: from the command or the URL]
    #[arg(long)]
    name: Option<String>,
    /// Put this before each tool's name, for the policy and the log
    #[arg(long, value_name = "TEXT", default_value = "", hide_default_value = true)]
    prefix: String,
    /// Give this label to what the server says outside any call, its tools' descriptions included
    #[arg(long, value_name = "LABEL")]
    source: Option<String>,
    /// Take a cancelled call for over after this long [default: only once the server answers it]
    #[arg(long, value_name = "SECONDS")]
    cancel_grace: Option<u64>,
    /// A remote server, which speaks streamable HTTP, in place of a command
    #[arg(long, value_name = "URL", conflicts_with_all = ["command", "cancel_grace"])]
    url: Option<String>,
    /// With --url: send this header. ${VARIABLE} in it is replaced, so that a token need not be on the command line
    #[arg(long, value_name = "'NAME: VALUE'", requires = "url")]
    header: Vec<String>,
    #[arg(required_unless_present = "url", trailing_var_arg = true, value_name = "SERVER")]
    command: Vec<OsString>,
    #[command(flatten)]
    memory: Roles,
}

fn chosen(option: Option<&String>, variable: &str) -> Option<String> {
    option.cloned().or_else(|| std::env::var(variable).ok().filter(|value| !value.is_empty()))
}

fn guess_name(command: &[OsString]) -> String {
    let words = command.iter().map(|word| word.to_string_lossy()).filter(|word| !word.starts_with('-'));
    // A word with `=` sets a variable, perhaps to a secret.
    let mut names =
        words.filter(|word| !word.contains('=')).filter_map(|word| Some(word.rsplit('/').next()?.to_owned()));
    let name = names.find(|name| !name.is_empty() && !LAUNCHERS.contains(&name.as_str()));
    name.map_or_else(|| "server".into(), |name| name[..name.floor_char_boundary(64)].into())
}

/// Puts the value of each variable in place of its `${NAME}`.
fn expand(text: &str) -> Result<String> {
    let Some((before, (name, rest))) =
        text.split_once("${").and_then(|(before, rest)| Some((before, rest.split_once('}')?)))
    else {
        return Ok(text.to_owned());
    };
    let value = std::env::var(name).with_context(|| format!("a --header needs the variable {name}"))?;
    Ok(format!("{before}{value}{}", expand(rest)?))
}

/// There is no server here to confine, so this process is not enrolled.
fn relay_remote(home: &Home, options: &Options, url: &str) -> Result<ExitCode> {
    Identity::wanted(options.user.as_deref())?.map(|identity| identity.assume()).transpose()?;
    let headers = options.header.iter().map(|line| expand(line)).collect::<Result<_>>()?;
    let session = chosen(options.session.as_ref(), "SINKWATCH_SESSION");
    gateway::confine()?;
    stdio::relay(home, Remote { url: url.into(), headers, agent: options.agent(), session }, options.settings())?;
    Ok(ExitCode::SUCCESS)
}

impl Options {
    fn agent(&self) -> String {
        chosen(self.agent.as_ref(), "SINKWATCH_AGENT").unwrap_or_else(|| DEFAULT_AGENT.into())
    }
    fn settings(&self) -> Settings {
        let words = self.command.iter().map(|word| word.as_bytes()).chain(self.url.as_deref().map(str::as_bytes));
        let line = words.collect::<Vec<_>>().join(&0);
        let host = self.url.as_deref().and_then(Place::of_link).map(|place| format!("{:.64}", place.host()));
        Settings {
            name: self.name.clone().or(host).unwrap_or_else(|| guess_name(&self.command)),
            fingerprint: if self.name.is_some() { String::new() } else { hex::encode(Sha256::digest(&line)) },
            prefix: self.prefix.clone(),
            source: self.source.clone(),
            cancel_grace: self.cancel_grace.map(Duration::from_secs),
            memory: self.memory.chosen(),
        }
    }
}

/// Connects to a daemon that has `policy`. If that had to be started, it stays while the returned pipe is open, and
/// after that for as long as any proxy is enrolled.
fn provide_daemon(home: &Home, policy: &Path) -> Result<(Client, Option<ChildStdin>)> {
    let mut lifeline = None;
    if Client::if_running(home)?.is_none() {
        requirements::check()?;
        home.prepare()?;
        // A client starts all its servers at once, so they take turns.
        let turn = File::open(home.state())?;
        turn.lock()?;
        if Client::if_running(home)?.is_none() {
            lifeline = hosted::start_daemon(policy, None)?.context("the daemon did not start")?.0.stdin;
        }
    }
    let mut client = Client::connect(home)?;
    let in_force = client.ask::<Status>(&Request::Status {})?.policy.path;
    let wanted = policy.canonicalize().with_context(|| format!("cannot find {}", policy.display()))?;
    ensure!(
        Path::new(&in_force).canonicalize().is_ok_and(|path| path == wanted),
        "a daemon is already running with the policy {in_force}: leave out --policy, or set {} for a private instance",
        home::VARIABLE
    );
    Ok((client, lifeline))
}

pub fn run(home: &Home, options: &Options) -> Result<ExitCode> {
    ensure!(options.source.as_deref() != Some("user"), "a server does not speak for the user: choose another --source");
    let home = &home.or_own_agents();
    let (client, _lifeline) = match &options.policy {
        Some(policy) => provide_daemon(home, policy)?,
        None if home.only_monitors() && Client::if_running(home)?.is_none() => {
            if let Some(url) = &options.url {
                return relay_remote(home, options, url);
            }
            return run::unwatched(&options.command, options.user.as_deref());
        }
        None => (Client::connect(home)?, None),
    };
    if let Some(url) = &options.url {
        return relay_remote(home, options, url);
    }
    if client.greeting.sealed {
        complain("a tool call started this proxy: calls are gated, and the kernel judges the server as that one call");
    }
    let agent = options.agent();
    let launch = crate::launch::Options {
        policy: None,
        tier: None,
        agent: Some(agent.clone()),
        user: options.user.clone(),
        allow_privileges: false,
        skip_hook_check: false,
        gateway: false,
        mcp: Vec::new(),
        command: options.command.clone(),
    };
    let command = run::enter(home, client, &launch)?;

    let settings = options.settings();
    let mut link = Link::new(home.clone(), agent, chosen(options.session.as_ref(), "SINKWATCH_SESSION"));
    if let Some(source) = &options.source {
        // A misspelt label should stop the start, and not every answer.
        link.observe("", source)?;
    }
    match server::spawn(&mut link, &settings.name, command)? {
        Ok((server, binder)) => Ok(hosted::end_like(streams::relay(settings, link, server, binder)?)),
        Err(error) => Ok(run::not_started(&options.command[0], &error)),
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_server_is_named_for_what_its_launcher_starts() {
        for (command, name) in [
            ("npx -y @modelcontextprotocol/server-filesystem /srv", "server-filesystem"),
            ("env TOKEN=a/b /usr/bin/python3 -m mcp_server_git", "mcp_server_git"),
            ("uvx", "server"),
        ] {
            assert_eq!(super::guess_name(&command.split(' ').map(Into::into).collect::<Vec<_>>()), name);
        }
    }
}
