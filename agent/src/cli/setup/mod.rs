//! `sinkwatch setup`: puts the hooks into a coding agent's settings file, or takes them out.

mod settings;

use std::fs::{self, Metadata};
use std::io::{ErrorKind, Write};
use std::os::unix::fs::{MetadataExt, fchown};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use similar::TextDiff;

use super::hook::host::{Dialect, Host, Settings};
use super::hook::paths::resolve;
use super::terminal::{complain, say};

#[derive(clap::Args)]
pub struct Options {
    host: Host,
    /// Change the settings of the project in this folder, not the user's
    #[arg(long)]
    project: bool,
    /// Take sinkwatch's hooks out again, and leave all else
    #[arg(long)]
    undo: bool,
    /// Show the change, but do not make it
    #[arg(long)]
    dry_run: bool,
}

fn locate(settings: &Settings, project: bool) -> Result<PathBuf> {
    let (variable, below) = settings.moved_by;
    let path = match std::env::var_os(variable).filter(|moved| !moved.is_empty()) {
        _ if project => Path::new(settings.folder).join(settings.project_file),
        Some(moved) => Path::new(&moved).join(below).join(settings.user_file),
        None => std::env::home_dir().context("HOME is not set")?.join(settings.folder).join(settings.user_file),
    };
    std::path::absolute(path).context("cannot find the current folder")
}

/// None if there is no such file.
fn read(path: &Path) -> Result<Option<(String, Metadata)>> {
    let found = match fs::metadata(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(None),
        found => found?,
    };
    ensure!(found.is_file(), "it is not a file");
    Ok(Some((fs::read_to_string(path)?, found)))
}

/// Replaces the file in one step. A link to it stays a link, and it keeps its owner and mode.
fn write(path: &Path, text: &str, old: Option<&Metadata>) -> Result<()> {
    let path = resolve(path);
    let folder = path.parent().context("it is not a file")?;
    fs::create_dir_all(folder)?;
    let mut new = tempfile::NamedTempFile::new_in(folder)?;
    new.write_all(text.as_bytes())?;
    if let Some(old) = old {
        fchown(&new, Some(old.uid()), Some(old.gid()))?;
        new.as_file().set_permissions(old.permissions())?;
    }
    new.as_file().sync_all()?;
    new.persist(&path).map_err(|failure| failure.error)?;
    Ok(())
}

fn show_diff(path: &Path, old: &str, new: &str) -> Result<()> {
    let name = path.display().to_string();
    let diff = TextDiff::from_lines(old, new).unified_diff().header(&name, &name).to_string();
    Ok(diff.lines().try_for_each(|line| say(&line.replace('\t', "    ")))?)
}

fn show_next_steps(Dialect { program, settings, .. }: &Dialect) -> Result<()> {
    say("Next:")?;
    say("  1. Have a daemon running, since without one the hooks refuse every tool call:")?;
    say("       sinkwatch init workstation && sudo sinkwatch daemon --policy policy.yaml")?;
    say(&format!("  2. Start the agent so that the kernel guards it: sinkwatch run -- {program}"))?;
    Ok(say(&format!("  3. {}", settings.last_step))?)
}

pub fn run(&Options { host, project, undo, dry_run }: &Options) -> Result<()> {
    let dialect = host.dialect();
    let path = locate(&dialect.settings, project)?;
    let name = path.display();
    let found = read(&path).with_context(|| format!("cannot read {name}"))?;
    let old = found.as_ref().map_or("", |(text, _)| text);

    let program = std::env::current_exe().context("cannot find this program")?;
    let program = program.to_str().context("this program's path is not UTF-8, so JSON cannot hold it")?;
    let file = settings::File::parse(old, dialect, program).with_context(|| format!("{name} was left as it is"))?;
    if !undo && file.disables_hooks() {
        complain(&format!("{name} switches all hooks off, and so these too"));
    }
    let new = if undo { file.without_hooks() } else { file.with_hooks()? };
    if new == old {
        let state = if undo { "no hooks of sinkwatch's" } else { "sinkwatch's hooks already" };
        return Ok(say(&format!("{name} has {state}."))?);
    }
    show_diff(&path, old, &new)?;
    if dry_run {
        return Ok(say("This was a dry run: nothing was changed.")?);
    }
    write(&path, &new, found.as_ref().map(|(_, old)| old)).with_context(|| format!("cannot write {name}"))?;
    if undo {
        return Ok(say(&format!("Took the hooks out of {name}."))?);
    }
    let scope = if project { " --project" } else { "" };
    say(&format!("Wrote {name}. To undo: sinkwatch setup {}{scope} --undo", dialect.name))?;
    show_next_steps(dialect)
}
