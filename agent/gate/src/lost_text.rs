//! Text that a model has seen, but that its session could not be given. The session still gets the text's sources, and
//! then every value that is not the user's carries them.

use std::collections::HashMap;

use sinkwatch_api::record::{CallRecord, SessionKey};
use sinkwatch_common::state::CallId;
use sinkwatch_engine::{Entry, Forgotten, Label, Labels, Policy};
use sinkwatch_store::Store;

use crate::Result;
use crate::sender::Sender;
use crate::sessions::Sessions;

#[derive(Default)]
pub struct LostText {
    /// Until the store takes them.
    sources: HashMap<SessionKey, Labels>,
    /// Of the text that waits for the next commit.
    uncommitted: Vec<(SessionKey, Labels)>,
    /// The calls that were running when the last daemon ended. Their results may have come while none ran.
    awaited: HashMap<CallId, CallRecord>,
}

impl LostText {
    pub(crate) fn after_start(store: &Store) -> Result<Self> {
        let mut awaited = HashMap::new();
        for id in store.running_calls()? {
            awaited.extend(store.call(id)?.map(|call| (id, call)));
        }
        Ok(Self { awaited, ..Self::default() })
    }

    /// To lose the user's words makes no value more suspect.
    pub fn note(&mut self, session: &SessionKey, mut sources: Labels) {
        sources.remove(&Label::user());
        if !sources.is_empty() {
            self.sources.entry(session.clone()).or_default().extend(sources);
        }
    }

    /// Returns the result's sources.
    pub fn note_result(&mut self, policy: &Policy, call: &CallRecord) -> Labels {
        let sources = &policy.returns(&call.tool).all() | &policy.passed_on(&call.gained);
        self.note(&call.session, sources.clone());
        sources
    }

    pub(crate) fn note_uncommitted(&mut self, session: &SessionKey, sources: Labels) {
        self.uncommitted.push((session.clone(), sources));
    }

    pub fn committed(&mut self) {
        self.uncommitted.clear();
    }

    pub(crate) fn lose_uncommitted(&mut self) {
        std::mem::take(&mut self.uncommitted).into_iter().for_each(|(session, sources)| self.note(&session, sources));
    }

    /// The sender's call with this key, if an earlier daemon let it run.
    pub fn find(&self, sender: &Sender, key: &str) -> Option<CallId> {
        self.awaited.iter().find(|(_, call)| sender.gave_key(call, key)).map(|(&id, _)| id)
    }

    /// The call's result has come, or it has none.
    pub fn arrived(&mut self, call: CallId) {
        self.awaited.remove(&call);
    }

    /// Stops waiting for the results of the calls that are over.
    pub fn give_up(&mut self, policy: &Policy, mut is_over: impl FnMut(CallId, &CallRecord) -> bool) {
        let over: Vec<_> = self.awaited.extract_if(|&id, call| is_over(id, call)).collect();
        over.iter().for_each(|(_, call)| drop(self.note_result(policy, call)));
    }

    pub(crate) fn store(&mut self, store: &Store, sessions: &mut Sessions) -> Result<()> {
        while let Some((session, sources)) = self.sources.iter().next() {
            let (session, entry) =
                (session.clone(), Entry::Forgotten(Forgotten { sources: sources.clone(), entries: 0 }));
            store.save_entry(&session, &entry)?;
            sessions.note_stored(&session, entry.into());
            self.sources.remove(&session);
        }
        Ok(())
    }
}
