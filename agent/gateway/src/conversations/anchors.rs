//! Finds the conversation that a request continues, by something that its model has said.
//!
//! A client sends the model's replies back in its own spelling, and may have dropped all but the last. So each reply
//! leaves *anchors*: digests of its calls, of its text and of its ids.

use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::Weak;

use serde_json::{Map, Value};
use sinkwatch_engine::conversation::Turn;

use super::conversation::{Conversation, Shared};
use super::prompt::{Message, Prompt};
use crate::digest::{Digest, digest};

/// An id or a text as long as this belongs to one conversation. `call_0` and "Done." do not.
const DISTINCT_ID: usize = 16;
const DISTINCT_TEXT: usize = 64;

/// Something that a model has said.
#[derive(Clone, Copy)]
pub enum Key<'a> {
    /// The id is empty if it has none.
    Call(&'a str, &'a str, &'a Map<String, Value>),
    Text(&'a str),
    /// The id of a response or of an item.
    Reference(&'a str),
}

/// How its conversation stood when a reply was given.
#[derive(Clone)]
pub struct Anchor {
    pub conversation: Weak<RefCell<Conversation>>,
    pub request: u32,
    pub turns: usize,
    pub is_replayable: bool,
    /// The last turn that the model had been shown.
    pub context: Option<Digest>,
}

pub struct Found {
    pub conversation: Shared,
    pub anchor: Anchor,
    /// The request goes on from that conversation's last reply, or from a call that still waits.
    pub is_latest: bool,
}

#[derive(Default)]
pub struct Anchors(HashMap<Digest, Vec<Anchor>>);

impl Key<'_> {
    fn digest(self, scope: Digest) -> Digest {
        match self {
            Self::Call("", tool, args) => digest((scope, tool, args)),
            Self::Call(id, tool, _) => digest((scope, id, tool)),
            // Clients trim and join its parts as they like.
            Self::Text(text) => digest((scope, 0, String::from_iter(text.split_whitespace()))),
            Self::Reference(id) => digest((scope, 1, id)),
        }
    }
}

/// The last turn that the model was shown in these messages.
pub fn context_of(messages: &[Message]) -> Option<Digest> {
    messages.iter().rev().find_map(|message| message.read().shown().next_back())
}

impl Anchors {
    pub fn add(&mut self, scope: Digest, key: Key, anchor: &Anchor) {
        let known = self.0.entry(key.digest(scope)).or_default();
        known.retain(|it| !(it.conversation.ptr_eq(&anchor.conversation) && it.context == anchor.context));
        known.push(anchor.clone());
    }

    pub fn forget_dropped(&mut self) {
        self.0.retain(|_, anchors| {
            anchors.retain(|anchor| anchor.conversation.strong_count() != 0);
            !anchors.is_empty()
        });
    }

    /// `before` are the messages that come before it in the request.
    pub fn find(&self, prompt: &Prompt, key: Key, before: &[Message]) -> Option<Found> {
        let anchors = self.0.get(&key.digest(prompt.scope))?;
        let context = context_of(before);
        let is_distinct = match key {
            Key::Reference(_) => true,
            Key::Call(id, ..) => context.is_none() || (anchors.len() == 1 && id.len() >= DISTINCT_ID),
            Key::Text(text) => anchors.len() == 1 && text.len() >= DISTINCT_TEXT,
        };
        let candidate = |anchor: &Anchor| {
            let conversation = anchor.conversation.upgrade()?;
            let (known, is_exact) = (conversation.borrow(), anchor.context == context);
            let waits =
                matches!(key, Key::Call(id, ..) if id.len() >= DISTINCT_ID && known.open.iter().any(|it| it.id == id));
            let is_latest = anchor.request == known.requests || waits;
            // Some agents end each request with a message that they do not keep.
            let is_near = is_latest && context.is_some_and(|it| known.known.contains(&it));
            (is_exact || is_distinct || is_near).then_some(())?;
            let shared = || prompt.messages.iter().filter(|it| known.known.contains(&it.digest)).count();
            let rank = (is_exact, is_latest, if anchors.len() > 1 { shared() } else { 0 });
            drop(known);
            Some((rank, Found { conversation, anchor: anchor.clone(), is_latest }))
        };
        anchors.iter().filter_map(candidate).max_by_key(|it| it.0).map(|it| it.1)
    }

    /// By the latest reply that is known. Of the first `known` messages, only as many are read as hold one reply.
    pub fn recognise(&self, prompt: &Prompt, known: usize) -> Option<Found> {
        let (messages, mut spoken, mut has_seen_reply) = (&prompt.messages, Vec::new(), false);
        for (at, message) in messages.iter().enumerate().rev() {
            let (reading, before) = (message.read(), &messages[..at]);
            let calls = reading.turns.iter().flat_map(|(turn, _)| match turn {
                Turn::Call { id, tool, args } => vec![Key::Call(id, tool, args), Key::Call("", tool, args)],
                _ => Vec::new(),
            });
            // One reply may be kept as several messages.
            spoken.push(reading.spoken.as_str());
            let is_first = before.last().is_none_or(|it| it.read().shown().next().is_some());
            let text = if is_first { String::from_iter(spoken.drain(..).rev()) } else { String::new() };
            let mut keys = calls
                .chain(reading.reference.as_deref().map(Key::Reference))
                .chain((!text.is_empty()).then_some(Key::Text(&text)));
            if let Some(found) = keys.find_map(|key| self.find(prompt, key, before)) {
                return Some(found);
            }
            has_seen_reply |= reading.is_models();
            if at < known && is_first && has_seen_reply {
                break;
            }
        }
        None
    }
}
