//! A shell function with the host's name, which starts it under `sinkwatch run`.
//!
//! Not a folder in PATH: Debian's ~/.profile and version managers put theirs first after ~/.bashrc has been read.

use std::path::{Path, PathBuf};

use anyhow::Result;

use super::change::Change;
use crate::environment::Environment;
use crate::hook::dialect::Dialect;

#[derive(Clone, Copy, PartialEq)]
pub enum Shell {
    Bash,
    Zsh,
    Fish,
}

impl Shell {
    pub const ALL: [Self; 3] = [Self::Bash, Self::Zsh, Self::Fish];

    /// The user's, if it is one of these.
    pub fn of(environment: &Environment) -> Option<Self> {
        match Path::new(environment.get("SHELL")?).file_name()?.to_str()? {
            "bash" => Some(Self::Bash),
            "zsh" => Some(Self::Zsh),
            "fish" => Some(Self::Fish),
            _ => None,
        }
    }

    fn start_up_file(self, environment: &Environment) -> Result<PathBuf> {
        let home = environment.home()?;
        Ok(match self {
            Self::Bash => home.join(".bashrc"),
            Self::Zsh => environment.path("ZDOTDIR").unwrap_or(home).join(".zshrc"),
            Self::Fish => environment.path("XDG_CONFIG_HOME").unwrap_or(home.join(".config")).join("fish/config.fish"),
        })
    }

    fn function(self, name: &str, sinkwatch: &str) -> Result<String> {
        Ok(match self {
            // In the form `name() {`, an alias of that name would be expanded.
            Self::Bash | Self::Zsh => {
                format!("function {name} {{ {} run -- {name} \"$@\"; }}", shlex::try_quote(sinkwatch)?)
            }
            Self::Fish => {
                let quoted = sinkwatch.replace('\\', r"\\").replace('\'', r"\'");
                format!("function {name}; '{quoted}' run -- {name} $argv; end")
            }
        })
    }

    /// Puts the function in the start-up file, or with no `sinkwatch` to call takes it out.
    pub fn change(self, environment: &Environment, dialect: &Dialect, sinkwatch: Option<&str>) -> Result<Change> {
        let mut change = Change::of(self.start_up_file(environment)?)?;
        let mark = mark(dialect);
        let function = sinkwatch.map(|sinkwatch| self.function(dialect.program, sinkwatch)).transpose()?;
        let mut wanted = function.map(|function| format!("{function}{mark}\n"));
        let lines = change.old.split_inclusive('\n');
        let kept =
            lines.filter_map(|line| if line.trim_end().ends_with(&mark) { wanted.take() } else { Some(line.into()) });
        change.new = kept.collect();
        if let Some(line) = wanted {
            let is_open = !change.new.is_empty() && !change.new.ends_with('\n');
            change.new += &format!("{}{line}", if is_open { "\n" } else { "" });
        }
        Ok(change)
    }
}

fn mark(dialect: &Dialect) -> String {
    format!(" # Added by `sinkwatch setup {}`", dialect.name)
}

/// The start-up file of the user's shell, if it has the function.
pub fn installed_in(environment: &Environment, dialect: &Dialect) -> Option<PathBuf> {
    let removal = Shell::of(environment)?.change(environment, dialect, None).ok()?;
    removal.is_needed().then_some(removal.path)
}
