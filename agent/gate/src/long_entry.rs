//! An entry that is too long to be searched and stored while other sessions wait.
//!
//! The request that brings it stores its summary, which keeps its place and marks its session. Before that request is
//! answered, the entry goes through [`Gate::open_search`], [`Search::run`], [`Gate::note_search`] and [`LongEntry::encode`],
//! and its pieces are stored one at a time.

use std::sync::Arc;

use sinkwatch_api::record::SessionKey;
use sinkwatch_engine::correlate::{Snapshot, TextScan};
use sinkwatch_engine::secrets::{Found, found_in_file};
use sinkwatch_engine::{Entry, Label, Observed, Policy};
use sinkwatch_store::EncodedEntry;

use crate::Result;
use crate::findings::context_in;
use crate::gate::Gate;
pub use crate::sessions::LongEntry;

/// The search of a text for what the correlator and the vault want of it. Any thread can run it.
pub struct Search {
    session: SessionKey,
    entry: Arc<Entry>,
    policy: Arc<Policy>,
    findings: Snapshot,
    tool: Option<String>,
}

#[derive(Default)]
pub struct Searched {
    scan: TextScan,
    secrets: Vec<Found>,
}

impl Searched {
    /// The correlator searches the text as it needs to.
    pub(crate) fn for_secrets(observed: &Observed) -> Self {
        let is_secret = observed.labelling.all().contains(&Label::secret());
        Self { secrets: if is_secret { found_in_file(&observed.text) } else { Vec::new() }, ..Self::default() }
    }
}

impl Search {
    pub fn run(self) -> Searched {
        let Entry::Observed(observed) = &*self.entry else { return Searched::default() };
        let context = context_in(&self.session, observed.call.as_deref(), self.tool.as_deref());
        Searched { scan: self.findings.scan(&self.policy, &context, observed), ..Searched::for_secrets(observed) }
    }
}

impl Gate {
    /// None for a call's arguments, which were searched as it was judged.
    pub fn open_search(&self, policy: &Arc<Policy>, LongEntry { session, entry, .. }: &LongEntry) -> Option<Search> {
        let Entry::Observed(observed) = &**entry else { return None };
        let (findings, tool) = (self.findings.snapshot(session.uid), self.findings.tool_of(observed));
        Some(Search { session: session.clone(), entry: Arc::clone(entry), policy: Arc::clone(policy), findings, tool })
    }

    pub fn note_search(&mut self, policy: &Policy, long: &LongEntry, searched: &Searched) -> Result<()> {
        let Entry::Observed(observed) = &*long.entry else { return Ok(()) };
        self.note_text(policy, &long.session, observed, searched)
    }

    pub(crate) fn note_text(
        &mut self,
        policy: &Policy,
        session: &SessionKey,
        text: &Observed,
        searched: &Searched,
    ) -> Result<()> {
        self.findings.observed(policy, session, text, &searched.scan);
        if !searched.secrets.is_empty() {
            self.log.store.defer(|| self.log.store.learn_secrets(session.uid, &searched.secrets))?;
        }
        Ok(())
    }
}

impl LongEntry {
    /// Returns the work, for any thread. It hides the secrets that are known by now.
    pub fn encode(&self, gate: &Gate) -> Result<impl FnOnce() -> sinkwatch_store::Result<EncodedEntry> + Send + use<>> {
        let (entry, vault) = (Arc::clone(&self.entry), gate.log.store.vault(self.session.uid)?);
        Ok(move || EncodedEntry::new(Entry::clone(&entry), &vault))
    }

    /// For when it is no longer needed. It is slow to drop.
    pub fn into_entry(self) -> Arc<Entry> {
        self.entry
    }
}
