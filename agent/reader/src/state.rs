//! What is saved of one agent from job to job.

use std::collections::BTreeSet;

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};
use sinkwatch_api::reader::Alert;
use sinkwatch_engine::coreset::Coreset;

const VERSION: u32 = 1;

#[derive(Serialize, Deserialize)]
pub struct State {
    version: u32,
    /// What made the embeddings. Those of two spaces cannot be compared.
    pub space: String,
    pub coreset: Coreset,
    /// The coreset has changed since the correlator read it.
    pub(crate) unread: bool,
    /// The fragments that the correlator has raised an alert about.
    reported: BTreeSet<u64>,
}

impl State {
    pub fn new(space: String) -> Self {
        Self { version: VERSION, space, coreset: Coreset::default(), unread: false, reported: BTreeSet::new() }
    }

    pub fn parse(saved: &str) -> Result<Self> {
        let state: Self = serde_json::from_str(saved).context("cannot read a saved coreset")?;
        ensure!(state.version == VERSION, "a saved coreset has version {}, not {VERSION}", state.version);
        Ok(state)
    }

    /// Returns whether the alert cites anything that no earlier one did.
    pub(crate) fn note_reported(&mut self, alert: &Alert) -> bool {
        self.reported.retain(|number| self.coreset.kept().iter().any(|it| it.number == *number));
        let before = self.reported.len();
        self.reported.extend(alert.cited.iter().map(|it| it.number));
        self.reported.len() > before
    }
}
