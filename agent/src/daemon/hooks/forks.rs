//! Gives a forked conversation what its parent saw, and one whose past is not known the labels of every source.

use sinkwatch_engine::{Entry, Forgotten, Label};

use crate::daemon::Daemon;
use crate::daemon::requests::name;
use crate::daemon::sender::Sender;
use crate::protocol::conversation::{ConversationRequest, ConversationStep, Progress};
use crate::protocol::{Code, Failure};
use crate::store::{Kind, Record, SessionKey};

/// The daemon's thread makes the copy. A ledger could not hold this much text either, and would go by its sources.
const MAX_INHERITED_BYTES: u64 = 64 << 20;

fn log_line(session: &SessionKey, parent: &str) -> Record {
    let mut line = Record::new(Kind::Agent, "inherit", parent.into());
    (line.agent, line.session) = (Some(session.agent.clone()), Some(session.id.clone()));
    line.details.owner = Some(session.uid);
    line
}

impl Daemon {
    /// Unlike other hook requests, this does not make the sender's parent a host. A host may announce a conversation
    /// before it starts its MCP servers.
    pub(in crate::daemon) fn serve_conversation(
        &mut self,
        sender: &Sender,
        request: ConversationRequest,
    ) -> Result<Progress, Failure> {
        if sender.sealed.is_some() {
            return Err(Code::Forbidden.because(super::NO_HOOK));
        }
        let session = self.session_of(sender, request.session)?;
        // While the hook's process is there to be recognised.
        self.drain();
        let mut progress = Progress::default();
        match request.step {
            ConversationStep::Status { transcript } => {
                let conversation = self.store.conversation(&session)?;
                progress.settled = conversation.is_some_and(|it| it.agent == session.agent && !it.pending);
                progress.offset = self.store.transcript_offset(&session, &transcript)?;
            }
            ConversationStep::Continued {} if self.has_moved(&session)? => {
                progress.unseen_past = self.settle_origin(&session, None, true)?;
            }
            ConversationStep::Continued {} => {
                let was_pending = self.store.conversation(&session)?.is_some_and(|it| it.pending);
                self.store.save_conversation(&session, was_pending || self.store.session_bytes(&session)? == 0)?;
            }
            ConversationStep::Origin { parent, had_turns } => {
                progress.unseen_past = self.settle_origin(&session, parent, had_turns)?;
            }
            ConversationStep::Background { key, task } => {
                name("a task's name", &task)?;
                for call in self.store.hook_calls(&session, &key)? {
                    self.store.save_background_call(&session, &task, call)?;
                }
            }
            ConversationStep::Output { text, of, tool } => self.observe_late(sender, &session, text, &of, tool)?,
            ConversationStep::Searched { transcript, offset } => {
                if transcript.len() > libc::PATH_MAX as usize {
                    return Err(Code::Invalid.because("the path of the transcript is too long"));
                }
                self.store.save_transcript_offset(&session, &transcript, offset)?;
            }
        }
        Ok(progress)
    }

    /// Whether the conversation last ran under another agent name, as it does when started without `sinkwatch run`.
    fn has_moved(&self, session: &SessionKey) -> Result<bool, Failure> {
        Ok(self.store.conversation(session)?.is_some_and(|it| it.agent != session.agent))
    }

    /// Returns whether the session has a past that was not seen.
    fn settle_origin(
        &mut self,
        session: &SessionKey,
        parent: Option<String>,
        had_turns: bool,
    ) -> Result<bool, Failure> {
        let known = self.store.conversation(session)?;
        // The hooks of parallel calls may each bring the news.
        if known.as_ref().is_some_and(|it| it.agent == session.agent && !it.pending) {
            return Ok(false);
        }
        let parent = parent.filter(|id| *id != session.id).map(|id| SessionKey { id, ..session.clone() });
        let mut is_unseen = had_turns && (self.has_moved(session)? || self.store.session_bytes(session)? == 0);
        match parent {
            Some(parent) => {
                let is_whole =
                    !self.has_moved(&parent)? && !self.store.conversation(&parent)?.is_some_and(|it| it.pending);
                let is_kept = (1..=MAX_INHERITED_BYTES).contains(&self.store.session_bytes(&parent)?);
                is_unseen |= !(is_whole && is_kept);
                if !is_unseen {
                    self.inherit_session(&parent, session)?;
                }
            }
            None => is_unseen |= known.is_some_and(|it| it.pending),
        }
        if is_unseen {
            self.assume_every_source(session)?;
        }
        // Last, so that a failure above has the next hook try again.
        self.store.save_conversation(session, false)?;
        Ok(is_unseen)
    }

    /// Gives `child` all that `parent` has by now. Both are of one agent name and user.
    fn inherit_session(&mut self, parent: &SessionKey, child: &SessionKey) -> Result<(), Failure> {
        self.store.copy_session(parent, child)?;
        self.inherit_answers(parent, child)?;
        self.sessions.unload(child);
        self.record(&[log_line(child, &parent.id)]);
        Ok(())
    }

    /// As with text that retention has removed, any value may have come from these sources, and none is vouched for.
    fn assume_every_source(&mut self, session: &SessionKey) -> Result<(), Failure> {
        let sources =
            self.rules.policy.labels().map(Label::stored).filter(|it| ![Label::user(), Label::model()].contains(it));
        let forgotten = Forgotten { sources: sources.collect(), entries: 1 };
        let mut line = log_line(session, "unknown");
        line.set_labels(&forgotten.sources);
        self.sessions.add(&self.store, session, Entry::Forgotten(forgotten))?;
        self.record(&[line]);
        Ok(())
    }
}
