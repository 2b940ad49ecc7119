//! `sinkwatch run`: enrolls this very process and then becomes the command, which so keeps its id, terminal and status.

use std::ffi::{OsStr, OsString};
use std::io::ErrorKind;
use std::os::fd::AsRawFd;
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};

use anyhow::{Context, Result, bail, ensure};
use nix::unistd::Uid;
use sinkwatch_api::client::Client;
use sinkwatch_api::protocol::{Filter, Greeting, Launch, Request, VERSION};
use sinkwatch_api::terminal::complain;
use sinkwatch_gateway::Proxies;
use sinkwatch_hooks::preflight::{self, Need};
use sinkwatch_host::home::{self, Home};
use sinkwatch_host::identity::Identity;
use sinkwatch_host::tier::Tier;
use sinkwatch_kernel::sys::seccomp;

use crate::launch::Options;
use crate::{gateway, hosted};

const NOT_RUNNABLE: u8 = 126;
const NOT_FOUND: u8 = 127;

/// Returns whether the daemon now expects a gateway.
fn join(client: &mut Client, agent: &str, (uid, home): (u32, Option<PathBuf>), options: &Options) -> Result<bool> {
    let launch: Launch = client.ask(&Request::Launch { agent: agent.to_owned(), uid })?;
    if client.greeting.tier == Tier::None {
        complain("the daemon runs with --no-kernel: tool calls are gated, but kernel rules are not enforced");
        return Ok(false);
    }
    let Proxies { readable, opaque } = Proxies::from_environment();
    if launch.judges_destinations && !opaque.is_empty() {
        complain(&format!(
            "a proxy hides destinations ({}): rules see through only a proxy whose URL starts with http://, so a script can \
             reach any host through this one. Unset that, or restrict destinations in the proxy",
            opaque.join(", ")
        ));
    }
    let (gateway, allow_privileges) = (options.gateway || !readable.is_empty(), options.allow_privileges);
    let survey = Box::new(sinkwatch_policy::survey::take(home));
    let install = |coverage| match seccomp::install(&launch.filter) {
        Ok(listener) => Ok((listener, coverage)),
        Err(error) if error.kind() == ErrorKind::ResourceBusy => {
            bail!(
                "another seccomp supervisor already watches this process, and the compat tier needs to be the only one"
            )
        }
        Err(error) if error.kind() == ErrorKind::PermissionDenied && allow_privileges => {
            bail!("on the compat tier --allow-privileges needs root: use sudo, with --user if need be")
        }
        Err(error) => Err(error).context("cannot install the seccomp filter; the kernel needs CONFIG_SECCOMP_FILTER"),
    };
    let installed = launch.coverage.map(install).transpose()?;
    let filter =
        installed.as_ref().map(|(listener, coverage)| Filter { listener: listener.as_raw_fd(), coverage: *coverage });
    client.ask::<serde_json::Value>(&Request::Join { agent: agent.to_owned(), uid, filter, survey, gateway })?;
    // The probes note a process at its first hook. This send is one, and comes while we are still this program.
    Ok(client.ask::<Greeting>(&Request::Hello { version: VERSION, agent: None }).map(|_| gateway)?)
}

pub fn run(home: &Home, options: &Options) -> Result<ExitCode> {
    let client = match (&options.policy, Client::if_running(home)?) {
        (Some(policy), None) => return hosted::run(policy, options),
        (Some(_), Some(_)) => bail!(
            "a daemon is already running with its own policy: leave out --policy, or set {} for a private instance",
            home::VARIABLE
        ),
        (None, None) if home.only_monitors() => return unwatched(&options.command, options.user.as_deref()),
        (None, None) => {
            bail!("no daemon is listening on {}: start one, or give --policy FILE", home.socket().display())
        }
        (None, Some(client)) => client,
    };
    // After `enter`, so that the user's files are read as the user, and a host that is asked about them is enrolled.
    let need = if options.gateway { Need::Optional } else { Need::Required };
    let mut command =
        preflight::guard(home, enter(home, client, options)?, (!options.skip_hook_check).then_some(need))?;
    Ok(not_started(&options.command[0], &command.exec()))
}

/// For when there is no daemon, and its policy would have refused nothing.
pub fn unwatched(words: &[OsString], user: Option<&str>) -> Result<ExitCode> {
    complain("no daemon is running, and its policy only monitors: the command runs, and nothing is recorded");
    let mut command = Command::new(&words[0]);
    if let Some(identity) = Identity::wanted(user)? {
        command.envs(identity.assume()?);
    }
    Ok(not_started(&words[0], &command.args(&words[1..]).exec()))
}

/// Enrolls this process and becomes the agent's user. Returns the command, ready to start.
pub fn enter(home: &Home, mut client: Client, options: &Options) -> Result<Command> {
    let program = &options.command[0];
    let own_name = || Path::new(program).file_name().unwrap_or(program).to_string_lossy().into_owned();
    let identity = Identity::wanted(options.user.as_deref())?;
    let uid = identity.as_ref().map_or_else(Uid::effective, |identity| identity.uid);

    if !options.allow_privileges {
        rustix::thread::set_no_new_privs(true)?;
    }
    // Inside an agent, the enrolment that we have is the one that holds.
    let (mut agent, mut redirects) = (client.greeting.agent.clone(), false);
    if !client.greeting.enrolled {
        agent = options.agent.clone().unwrap_or_else(own_name);
        let account = identity.as_ref().and_then(|identity| identity.account.as_ref());
        let folder = account.map(|account| account.dir.clone()).or_else(std::env::home_dir);
        redirects = join(&mut client, &agent, (uid.as_raw(), folder), options)?;
    }

    let mut command = Command::new(program);
    command.args(&options.command[1..]).env("SINKWATCH_AGENT", &agent);
    command.envs(home.private().map(|folder| (home::VARIABLE, folder)));
    if let Some(identity) = identity {
        command.envs(identity.assume()?);
        if let Err(error) = rustix::fs::access(home.socket(), rustix::fs::Access::WRITE_OK) {
            complain(&format!(
                "user {uid} cannot reach {}, so an SDK will find no daemon: {error}",
                home.socket().display()
            ));
        }
    }
    if options.gateway || redirects {
        ensure!(
            !client.greeting.sealed,
            "a tool call started this process, so it cannot have a gateway; leave out --gateway"
        );
        gateway::start_beside(home, options, (agent, redirects), &mut command)?;
    }
    Ok(command)
}

pub fn not_started(program: &OsStr, error: &std::io::Error) -> ExitCode {
    complain(&format!("cannot run {}: {error}", program.display()));
    ExitCode::from(if error.kind() == ErrorKind::NotFound { NOT_FOUND } else { NOT_RUNNABLE })
}
