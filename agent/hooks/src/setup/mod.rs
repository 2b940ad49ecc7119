//! `sinkwatch setup`: makes a coding agent start guarded, or undoes that.

mod change;
mod service;
mod settings;
pub mod shell;
mod trust;

use anyhow::{Context, Result};
use nix::unistd::Uid;
use serde_json::json;
use sinkwatch_api::client::Client;
use sinkwatch_api::protocol::{Request, Status};
use sinkwatch_api::terminal::{complain, say};
use sinkwatch_host::home::Home;

use self::change::Change;
use self::shell::Shell;
use crate::environment::{Environment, become_caller};
use crate::hook::host::Host;
use crate::preflight::{self, Invocation, codex_trust, gemini};

#[derive(clap::Args)]
pub struct Options {
    host: Host,
    /// Change the settings of the project in this folder, not the user's. This adds no shell function
    #[arg(long)]
    project: bool,
    /// Add no shell function that starts the host under `sinkwatch run`
    #[arg(long)]
    no_shell: bool,
    /// Take out what `setup` has put in the user's files, and leave all else
    #[arg(long)]
    undo: bool,
    /// Show the changes, but do not make them
    #[arg(long)]
    dry_run: bool,
}

struct Setup<'a> {
    options: &'a Options,
    environment: Environment,
    /// The path of this program.
    sinkwatch: &'a str,
}

impl Setup<'_> {
    fn with_hooks(&self, text: &str) -> Result<String> {
        let file = settings::File::parse(text, self.options.host.dialect(), self.sinkwatch)?;
        if self.options.undo { Ok(file.without_hooks()) } else { file.with_hooks() }
    }

    fn hooks(&self) -> Result<Change> {
        let (settings, environment) = (&self.options.host.dialect().settings, &self.environment);
        let mut change = Change::of(match self.options.host {
            _ if self.options.project => environment.folder.join(settings.folder).join(settings.project_file),
            Host::Codex => codex_trust::codex_home(environment)?.join(settings.user_file),
            _ => environment.user_folder(settings)?.join(settings.user_file),
        })?;
        let edited = self.with_hooks(&change.old);
        change.new = edited.with_context(|| format!("{} was left as it is", change.path.display()))?;
        Ok(change)
    }

    fn gemini_extension(&self) -> Result<[Change; 2]> {
        let folder = self.environment.user_folder(&self.options.host.dialect().settings)?;
        let [manifest, hooks] = gemini::extension_files(&folder);
        let description = "Runs sinkwatch's hooks, also in folders that are not trusted";
        let about = json!({"name": gemini::EXTENSION, "version": "1.0.0", "description": description});
        let unless_undone = |text| if self.options.undo { String::new() } else { text };
        Ok([
            Change::of_own_file(hooks, 2, unless_undone(self.with_hooks("")?))?,
            Change::of_own_file(manifest, 1, unless_undone(format!("{about:#}\n")))?,
        ])
    }

    fn host_changes(&self) -> Result<Vec<Change>> {
        let mut changes = vec![self.hooks()?];
        match self.options.host {
            Host::Codex => changes.push(trust::change(&changes[0], &self.environment)?),
            Host::Gemini if !self.options.project => changes.extend(self.gemini_extension()?),
            _ => {}
        }
        changes.retain(Change::is_needed);
        Ok(changes)
    }

    /// A start-up file that cannot be changed, as where Nix manages it, does not stop the rest.
    fn shell_changes(&self) -> Vec<Change> {
        let Options { host, project, no_shell, undo, .. } = *self.options;
        let concerned = |shell: &Shell| !project && !no_shell && (undo || Shell::of(&self.environment) == Some(*shell));
        let change = |shell: Shell| shell.change(&self.environment, host.dialect(), (!undo).then_some(self.sinkwatch));
        let changes = Shell::ALL.into_iter().filter(concerned).map(change);
        changes.filter_map(|it| it.inspect_err(warn).ok()).filter(Change::is_needed).collect()
    }

    fn show_next_steps(&self, home: &Home) -> Result<()> {
        let (host, dialect) = (self.options.host, self.options.host.dialect());
        let program = dialect.program;
        if let Err(problem) = preflight::inspect(&Invocation::plain(host, self.environment.clone())) {
            complain(&format!("{program} would not start here yet: {problem}"));
        }
        let status = Client::if_running(home).ok().flatten().and_then(|mut it| it.ask(&Request::Status {}).ok());
        match &status {
            None => {
                say("No daemon runs, and without one every tool call is refused. Start the service, or:")?;
                say("  sinkwatch init workstation && sudo sinkwatch daemon --policy policy.yaml")?;
            }
            Some(status) => show_weakness(status, dialect.name)?,
        }
        Ok(say(&match shell::installed_in(&self.environment, dialect) {
            Some(_) => {
                format!("In a new terminal, `{program}` starts guarded. In this one: sinkwatch run -- {program}")
            }
            None => format!("To start it guarded: sinkwatch run -- {program}"),
        })?)
    }
}

fn warn(error: &anyhow::Error) {
    complain(&format!("{error:#}"));
}

fn show_weakness(status: &Status, host: &str) -> Result<()> {
    let Some(weakness) = preflight::weakness(status) else { return Ok(()) };
    say(&format!("Note that {weakness}."))?;
    if service::can_switch_on(status) {
        say(&format!("To have it enforce the workstation pack: sudo sinkwatch setup {host}"))?;
    }
    Ok(())
}

pub fn run(home: &Home, options: &Options) -> Result<()> {
    let Options { host, project, undo, dry_run, .. } = *options;
    let sinkwatch = std::env::current_exe().context("cannot find this program")?;
    let sinkwatch = sinkwatch.to_str().context("this program's path is not UTF-8, so JSON cannot hold it")?;
    // Someone who is root anyway has not asked for more than their own settings.
    if Uid::effective().is_root() && std::env::var_os("SUDO_UID").is_some() && !undo {
        service::switch_on(home, dry_run)?;
    }
    let setup = Setup { options, environment: become_caller()?, sinkwatch };

    let (for_host, for_shell) = (setup.host_changes()?, setup.shell_changes());
    let (name, is_needed) = (host.dialect().name, !for_host.is_empty() || !for_shell.is_empty());
    for_host.iter().chain(&for_shell).try_for_each(Change::show)?;
    if dry_run && is_needed {
        return Ok(say("This was a dry run: nothing was changed.")?);
    }
    for_host.iter().try_for_each(Change::make)?;
    for_shell.iter().filter_map(|change| change.make().err()).for_each(|error| warn(&error));

    let scope = if project { " --project" } else { "" };
    say(&match (undo, is_needed) {
        (true, true) => {
            format!("Took the hooks out of the settings of {name}. Open terminals keep the shell function.")
        }
        (true, false) => format!("The settings of {name} have no hooks of sinkwatch's."),
        (false, true) => format!("Set up {name}. To undo: sinkwatch setup {name}{scope} --undo"),
        (false, false) => format!("The settings of {name} have sinkwatch's hooks already."),
    })?;
    if undo || dry_run { Ok(()) } else { setup.show_next_steps(home) }
}
