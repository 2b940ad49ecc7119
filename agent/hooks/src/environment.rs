//! The variables and the folder with which a command starts, and the files that they lead a coding agent to.

use std::collections::BTreeMap;
use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};
use rustix::fs::{Access, access};
use sinkwatch_host::identity::Identity;

use crate::hook::dialect::Settings;

#[derive(Clone)]
pub struct Environment {
    pub variables: BTreeMap<OsString, OsString>,
    pub folder: PathBuf,
}

impl Environment {
    /// This process's. If its folder has been deleted, no project's settings are found.
    pub fn current() -> Self {
        Self { variables: std::env::vars_os().collect(), folder: std::env::current_dir().unwrap_or_default() }
    }

    pub fn of(command: &Command) -> Self {
        let mut environment = Self::current();
        environment.variables.extend(command.get_envs().filter_map(|(name, value)| Some((name.into(), value?.into()))));
        environment
    }

    /// None also if it is empty.
    pub fn get(&self, name: &str) -> Option<&OsStr> {
        self.variables.get(OsStr::new(name)).map(OsString::as_os_str).filter(|value| !value.is_empty())
    }

    pub fn text(&self, name: &str) -> Option<&str> {
        self.get(name)?.to_str()
    }

    pub fn path(&self, name: &str) -> Option<PathBuf> {
        self.get(name).map(|path| self.folder.join(path))
    }

    pub fn home(&self) -> Result<PathBuf> {
        self.path("HOME").or_else(std::env::home_dir).context("HOME is not set")
    }

    /// The folder with the user's settings for a host, such as ~/.claude.
    pub fn user_folder(&self, settings: &Settings) -> Result<PathBuf> {
        let (variable, below) = settings.moved_by;
        let folder = match self.path(variable) {
            Some(moved) => moved.join(below),
            None => self.home()?.join(settings.folder),
        };
        Ok(folder.components().collect())
    }

    /// The top of the repository that holds `folder`, or else `folder` itself.
    pub fn project_root(&self) -> &Path {
        self.folder.ancestors().find(|folder| folder.join(".git").exists()).unwrap_or(&self.folder)
    }

    /// The file that a shell would run for `program`.
    pub fn find_program(&self, program: &str) -> Option<PathBuf> {
        let runs = |path: &PathBuf| path.is_file() && access(path, Access::EXEC_OK).is_ok();
        if program.contains('/') {
            return Some(self.folder.join(program)).filter(runs);
        }
        std::env::split_paths(self.get("PATH")?).map(|folder| self.folder.join(folder).join(program)).find(runs)
    }
}

/// Under sudo, becomes the caller. Returns the environment in which to look for the user's files.
pub fn become_caller() -> Result<Environment> {
    let mut environment = Environment::current();
    if let Some(caller) = Identity::wanted(None)? {
        let account = caller.account.as_ref().with_context(|| format!("user {} has no home folder", caller.uid))?;
        environment.variables.insert("SHELL".into(), account.shell.clone().into());
        environment.variables.extend(caller.assume()?);
    }
    Ok(environment)
}
