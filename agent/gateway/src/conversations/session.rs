//! What a session has yet to be told. While the daemon is away, text goes on to the model and waits here.

use std::cell::{Cell, RefCell};
use std::collections::VecDeque;

use serde::de::IgnoredAny;
use serde_json::{Map, Value};
use sinkwatch_api::protocol::Request;
use sinkwatch_api::protocol::conversation::{ConversationRequest, ConversationStep};
use sinkwatch_api::protocol::tools::Listing;
use sinkwatch_engine::Label;
use tokio::sync::Mutex;

use crate::daemon::{Result, is_outage};
use crate::digest::Digest;
use crate::link::{Link, Note, Origin, Ticket};

/// Of each session, once the daemon has been found away. Beyond it, only the sources are kept.
const MAX_WAITING_BYTES: usize = 1 << 20;

pub enum Step {
    /// The session is a copy of this one, or with none has a past that was not seen.
    Origin(Option<String>),
    Tools(Vec<Value>),
    /// With no text, the model has read something that the gateway has not.
    Text(Label, Option<String>),
    /// The result of a call that was not made through the gateway.
    History {
        tool: String,
        args: Map<String, Value>,
        text: String,
    },
    Result {
        ticket: Ticket,
        text: String,
        turn: Digest,
    },
}

pub struct Session {
    pub id: String,
    backlog: RefCell<VecDeque<Step>>,
    has_unseen_past: Cell<bool>,
    telling: Mutex<()>,
}

impl Step {
    fn bytes(&self) -> usize {
        match self {
            Self::Text(_, Some(text)) | Self::History { text, .. } | Self::Result { text, .. } => text.len(),
            Self::Origin(_) | Self::Tools(_) | Self::Text(_, None) => size_of::<Self>(),
        }
    }

    /// Returns what the model is to be told beside a result.
    async fn tell(&self, link: &Link, session: &str) -> Result<Option<(Digest, Note)>> {
        let request = match self {
            Self::Origin(parent) => {
                let step = ConversationStep::Origin { parent: parent.clone(), had_turns: parent.is_none() };
                Request::Conversation(ConversationRequest { session: session.into(), step })
            }
            Self::Tools(tools) => {
                let (session, server, fingerprint) = (session.into(), "gateway".into(), String::new());
                Request::Tools(Listing { session, server, fingerprint, tools: tools.clone(), own: true })
            }
            Self::Text(source, text) => {
                return link.observe(session, Origin::Source(source.as_str()), text.as_deref()).await.map(|()| None);
            }
            Self::History { tool, args, text } => {
                return link.observe(session, Origin::Call(tool, args), Some(text)).await.map(|()| None);
            }
            Self::Result { ticket, text, turn } => {
                return Ok(Note::of(&link.finish(session, ticket, text).await?).map(|note| (*turn, note)));
            }
        };
        link.ask::<IgnoredAny>(&request).await.map(|_| None)
    }

    /// Whether hooks would not have reported it.
    fn is_beyond_hooks(&self) -> bool {
        matches!(self, Self::Tools(_)) || matches!(self, Self::Text(source, _) if *source != Label::user())
    }
}

impl Session {
    pub fn new(id: String) -> Self {
        Self { id, backlog: RefCell::default(), has_unseen_past: Cell::new(false), telling: Mutex::new(()) }
    }

    pub fn add(&self, step: Step) {
        self.backlog.borrow_mut().push_back(step);
    }

    pub fn is_up_to_date(&self) -> bool {
        self.backlog.borrow().is_empty() && !self.has_unseen_past.get() && self.telling.try_lock().is_ok()
    }

    /// Tells the daemon all that waits. Until this has succeeded, no call of the session may be judged. With `hooks`, that
    /// session gets what they do not show.
    pub async fn catch_up(&self, link: &Link, hooks: Option<&str>, notes: &mut Vec<(Digest, Note)>) -> Result<()> {
        let (_turn, id) = (self.telling.lock().await, hooks.unwrap_or(&self.id));
        let next = || self.backlog.borrow_mut().pop_front();
        while let Some(step) = next() {
            if hooks.is_some() && !step.is_beyond_hooks() {
                continue;
            }
            match step.tell(link, id).await {
                Ok(note) => notes.extend(note),
                Err(error) if is_outage(&error) => {
                    self.keep(step);
                    return Err(error);
                }
                // Without these, a call is judged no less strictly.
                Err(_)
                    if matches!(&step, Step::Tools(_))
                        || matches!(&step, Step::Text(it, _) if *it == Label::user()) => {}
                Err(_) => self.has_unseen_past.set(true),
            }
        }
        if self.has_unseen_past.get() {
            for source in ["web", "file", "retrieval", "memory", "previous-tool"] {
                link.observe(id, Origin::Source(source), None).await?;
            }
            self.has_unseen_past.set(false);
        }
        Ok(())
    }

    fn keep(&self, step: Step) {
        let mut backlog = self.backlog.borrow_mut();
        backlog.push_front(step);
        if backlog.iter().map(Step::bytes).sum::<usize>() > MAX_WAITING_BYTES {
            backlog.clear();
            self.has_unseen_past.set(true);
        }
    }
}
