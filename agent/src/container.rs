//! `sinkwatch container`: the commands that a container engine or a kubelet runs.

use std::ffi::{OsStr, OsString};
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::ExitCode;

use anyhow::Result;
use sinkwatch_containers::{hook, runtime, watcher};
use sinkwatch_host::home::Home;
use sinkwatch_kernel::sys::seccomp;
use sinkwatch_policy::own_binary;

use crate::{node, run};

#[derive(clap::Subcommand)]
pub enum Command {
    /// Run runc or crun, and guard the containers that the configuration selects. `sinkwatch-runc` is short for this
    Runtime {
        /// The real runtime, and its arguments
        #[arg(required = true, trailing_var_arg = true, allow_hyphen_values = true, value_name = "RUNTIME")]
        words: Vec<OsString>,
    },
    /// Be an OCI `createRuntime` hook, which enrolls the container if the configuration selects it
    Hook {
        #[arg(hide = true)]
        selection: Option<String>,
    },
    /// Run the daemon on a Kubernetes node, from inside its pod
    Node(node::Options),
    #[command(hide = true)]
    Watch { selectors: String },
}

/// Engines take a runtime's path and no arguments, so this program also answers to the names `sinkwatch-RUNTIME`.
pub fn by_name() -> Option<Command> {
    let mut words: Vec<_> = std::env::args_os().collect();
    let name = Path::new(words.first()?).file_name().and_then(OsStr::to_str)?.strip_prefix("sinkwatch-")?;
    words[0] = ["runc", "crun"].into_iter().find(|&runtime| runtime == name)?.into();
    Some(Command::Runtime { words })
}

pub fn run(home: &Home, command: Command) -> Result<ExitCode> {
    match command {
        Command::Runtime { words } => {
            let (real, arguments) = (&words[0], &words[1..]);
            runtime::prepare(home, own_binary()?, (real, arguments), seccomp::install)?;
            return Ok(run::not_started(real, &std::process::Command::new(real).args(arguments).exec()));
        }
        Command::Hook { selection } => hook::run(home, selection.as_deref())?,
        Command::Node(options) => return node::run(home, options),
        Command::Watch { selectors } => watcher::run(home, own_binary()?, &selectors)?,
    }
    Ok(ExitCode::SUCCESS)
}
