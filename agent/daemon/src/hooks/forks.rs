//! Gives a forked conversation what its parent saw, and one whose past is not known the labels of every source.

use anyhow::{Result, bail};
use sinkwatch_api::protocol::Code;
use sinkwatch_api::protocol::conversation::{ConversationRequest, ConversationStep, Progress};
use sinkwatch_api::record::{Kind, Record, SessionKey};
use sinkwatch_engine::{Entry, Forgotten, Label};
use sinkwatch_gate::sender::{Sender, name};

use super::late_output::observe_late;
use crate::context::Context;
use crate::state::State;

/// The daemon's thread makes the copy. A ledger could not hold this much text either, and would go by its sources.
const MAX_INHERITED_BYTES: u64 = 64 << 20;

fn log_line(session: &SessionKey, parent: &str) -> Record {
    let mut line = Record::new(Kind::Agent, "inherit", parent.into());
    (line.agent, line.session) = (Some(session.agent.clone()), Some(session.id.clone()));
    line.details.owner = Some(session.uid);
    line
}

/// Unlike other hook requests, this does not make the sender's parent a host. A host may announce a conversation
/// before it starts its MCP servers.
pub fn serve_conversation(state: &mut State, sender: &Sender, request: ConversationRequest) -> Result<Progress> {
    if sender.sealed.is_some() {
        bail!(Code::Forbidden.because(super::NO_HOOK));
    }
    let session = sender.session(request.session)?;

    let mut progress = Progress::default();
    match request.step {
        ConversationStep::Status { transcript } => {
            let conversation = state.cx.store.conversation(&session)?;
            progress.settled = conversation.is_some_and(|it| it.agent == session.agent && !it.pending);
            progress.offset = state.cx.store.transcript_offset(&session, &transcript)?;
        }
        ConversationStep::Continued {} if has_moved(&state.cx, &session)? => {
            progress.unseen_past = settle_origin(state, &session, None, true)?;
        }
        ConversationStep::Continued {} => {
            let was_pending = state.cx.store.conversation(&session)?.is_some_and(|it| it.pending);
            state.cx.store.save_conversation(&session, was_pending || state.cx.store.session_bytes(&session)? == 0)?;
        }
        ConversationStep::Origin { parent, had_turns } => {
            progress.unseen_past = settle_origin(state, &session, parent, had_turns)?;
        }
        ConversationStep::Background { key, task } => {
            name("a task's name", &task)?;
            for call in state.cx.store.hook_calls(&session, &key)? {
                state.cx.store.save_background_call(&session, &task, call)?;
            }
        }
        ConversationStep::Output { text, of, tool } => observe_late(state, sender, &session, text, &of, tool)?,
        ConversationStep::Searched { transcript, offset } => {
            if transcript.len() > libc::PATH_MAX as usize {
                bail!(Code::Invalid.because("the path of the transcript is too long"));
            }
            state.cx.store.save_transcript_offset(&session, &transcript, offset)?;
        }
    }
    Ok(progress)
}

/// Whether the conversation last ran under another agent name, as it does when started without `sinkwatch run`.
fn has_moved(cx: &Context, session: &SessionKey) -> Result<bool> {
    Ok(cx.store.conversation(session)?.is_some_and(|it| it.agent != session.agent))
}

/// Returns whether the session has a past that was not seen.
fn settle_origin(state: &mut State, session: &SessionKey, parent: Option<String>, had_turns: bool) -> Result<bool> {
    let known = state.cx.store.conversation(session)?;
    // The hooks of parallel calls may each bring the news.
    if known.as_ref().is_some_and(|it| it.agent == session.agent && !it.pending) {
        return Ok(false);
    }
    let parent = parent.filter(|id| *id != session.id).map(|id| SessionKey { id, ..session.clone() });
    let mut is_unseen = had_turns && (has_moved(&state.cx, session)? || state.cx.store.session_bytes(session)? == 0);
    match parent {
        Some(parent) => {
            let is_whole =
                !has_moved(&state.cx, &parent)? && !state.cx.store.conversation(&parent)?.is_some_and(|it| it.pending);
            let is_kept = (1..=MAX_INHERITED_BYTES).contains(&state.cx.store.session_bytes(&parent)?);
            is_unseen |= !(is_whole && is_kept);
            if !is_unseen {
                inherit_session(state, &parent, session)?;
            }
        }
        None => is_unseen |= known.is_some_and(|it| it.pending),
    }
    if is_unseen {
        assume_every_source(state, session)?;
    }
    // Last, so that a failure above has the next hook try again.
    state.cx.store.save_conversation(session, false)?;
    Ok(is_unseen)
}

/// Gives `child` all that `parent` has by now. Both are of one agent name and user.
fn inherit_session(state: &mut State, parent: &SessionKey, child: &SessionKey) -> Result<()> {
    state.cx.store.copy_session(parent, child)?;
    state.gate.answers.inherit(parent, child)?;
    state.gate.sessions.unload(child);
    state.cx.log.record([log_line(child, &parent.id)]);
    Ok(())
}

/// As with text that retention has removed, any value may have come from these sources, and none is vouched for.
fn assume_every_source(state: &mut State, session: &SessionKey) -> Result<()> {
    let sources =
        state.cx.rules.policy.labels().map(Label::stored).filter(|it| ![Label::user(), Label::model()].contains(it));
    let forgotten = Forgotten { sources: sources.collect(), entries: 1 };
    let mut line = log_line(session, "unknown");
    line.set_labels(&forgotten.sources);
    state.gate.sessions.add(session, Entry::Forgotten(forgotten))?;
    state.cx.log.record([line]);
    Ok(())
}
