//! The ways in which coding agents differ.

use anyhow::{Result, ensure};
use serde_json::Value;
pub use sinkwatch_engine::conversation::Intent;

use super::payload::Payload;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Stage {
    /// A conversation begins, or is resumed, forked or compacted.
    Start,
    Prompt,
    Before,
    After,
    End,
}

/// What a tool has put before the model.
#[derive(Default)]
pub struct Shown {
    pub text: String,
    /// Candidates for the files that a search quotes. Those that do not exist are dropped.
    pub quoted: Vec<String>,
    /// A response that shows nothing, if the host can be told to put one in its place.
    pub blank: Option<Value>,
}

/// What the hook has to say, before it is put in a host's terms. There is no way to say "allow", which would skip the
/// host's own permission check.
pub enum Answer {
    NoObjection,
    /// For the user alone.
    Warn(String),
    Deny(String),
    /// `input` replaces the tool's.
    Ask {
        reason: String,
        input: Option<Value>,
    },
    /// For the model, beside the tool's result.
    Explain(String),
    /// For the model, in place of the result where the host can do that.
    Withhold {
        reason: String,
        blank: Option<Value>,
    },
}

pub struct Settings {
    /// The host's folder, in the home folder and in a project.
    pub folder: &'static str,
    /// The variable that moves the user's folder, and the way from its value to that folder.
    pub moved_by: (&'static str, &'static str),
    pub user_file: &'static str,
    pub project_file: &'static str,
    pub allows_comments: bool,
    /// How many of the units of `timeout` make a second.
    pub ticks: u32,
}

/// Whether a hook can have the host ask its user, about an input that the hook may have changed.
pub enum Questions {
    Asked,
    /// `batch` are the arguments that make `program` run without its user interface.
    Held {
        program: &'static str,
        batch: &'static [&'static str],
    },
}

pub struct Dialect {
    pub name: &'static str,
    pub program: &'static str,
    pub events: &'static [(&'static str, Stage)],
    /// Its other events, which carry nothing to judge.
    pub bystanders: &'static [&'static str],
    /// The seconds that it gives a hook whose settings name none.
    pub timeout: u32,
    pub questions: Questions,
    pub intent: fn(&Payload) -> Intent,
    pub shown: fn(&Payload) -> Shown,
    /// The output for an event of this name, if it needs any.
    pub spell: fn(&str, Answer) -> Option<Value>,
    pub settings: Settings,
}

impl Dialect {
    /// An event that we do not know is an error: it may be a call, under a new name or from another host.
    pub fn stage(&self, event: &str) -> Result<Option<Stage>> {
        let stage = self.events.iter().find(|(name, _)| *name == event).map(|&(_, stage)| stage);
        ensure!(stage.is_some() || self.bystanders.contains(&event), "`{event}` is no event of {}", self.name);
        Ok(stage)
    }
}
