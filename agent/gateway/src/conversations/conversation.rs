//! One conversation: what its session has been told of it, and the calls that wait for their results.

use std::cell::RefCell;
use std::collections::{HashMap, HashSet};
use std::rc::{Rc, Weak};
use std::time::Instant;

use serde_json::{Map, Value};
use sinkwatch_engine::Label;
use sinkwatch_engine::conversation::Turn;

use super::echoes::Echoes;
use super::prompt::{Message, Prompt, as_judged, scope_of};
use super::session::{Session, Step};
use crate::digest::Digest;
use crate::link::{Note, Ticket};

/// A model makes fewer calls at once. This also bounds how far back a result's call is looked for.
const MAX_OPEN: usize = 256;

pub type Shared = Rc<RefCell<Conversation>>;

/// Where a model wrote a line.
#[derive(Clone)]
pub struct Author {
    pub conversation: Weak<RefCell<Conversation>>,
    pub scope: Digest,
    pub is_argument: bool,
    /// Unless it is prose: it is taken for the model's only while this call is open.
    pub call: Option<Weak<()>>,
}

impl Author {
    /// Whether its line may have become a prompt in `scope`. A subagent's requests often name no end user.
    pub fn may_prompt(&self, scope: Digest) -> bool {
        let is_strangers = self.scope != scope && ![self.scope, scope].contains(&scope_of(None));
        !is_strangers && self.call.as_ref().is_none_or(|call| call.strong_count() != 0)
    }
}

/// A call that the client has been given.
pub struct OpenCall {
    /// Its [`Author`] sees by this when it ends.
    pub _life: Rc<()>,
    /// Empty if the model gave none.
    pub id: String,
    pub name: String,
    /// For a stand-in, the refusal that its result is to be replaced with.
    pub ticket: Result<Ticket, String>,
}

/// A call of the Responses API that the client did not get, but that the provider remembers.
#[derive(Clone)]
pub struct Withheld {
    pub item: Value,
    /// That of the message that took its place.
    pub notice_id: String,
    pub notice: String,
    pub response: Option<String>,
    /// The number of the request that it answered.
    pub request: u32,
}

pub struct Conversation {
    pub session: Rc<Session>,
    pub scope: Digest,
    /// Digests of the messages as they were spelt, of their turns, and of the tools that were offered.
    pub known: HashSet<Digest>,
    /// How many turns the session has had from it.
    pub turns: usize,
    pub requests: u32,
    pub used: Instant,
    pub has_tools: bool,
    pub has_made_calls: bool,
    /// A model gives it its prompts.
    pub is_delegated: bool,
    /// Its session has nothing that its messages do not show.
    pub is_replayable: bool,
    pub open: Vec<OpenCall>,
    pub withheld: Vec<Withheld>,
    /// By the turn of their result.
    pub notes: HashMap<Digest, Note>,
    /// The same by message, each with the place of its result among that message's.
    noted: HashMap<Digest, Vec<(usize, Note)>>,
}

type Calls<'p> = Vec<(&'p str, &'p str, &'p Map<String, Value>)>;

fn calls_in<'p>(message: &'p Message) -> impl Iterator<Item = (&'p str, &'p str, &'p Map<String, Value>)> {
    message.read().turns.iter().filter_map(|(turn, _)| match turn {
        Turn::Call { id, tool, args } => Some((&**id, &**tool, args)),
        _ => None,
    })
}

impl Conversation {
    pub fn new(session: Rc<Session>, scope: Digest) -> Self {
        let (known, open, withheld, notes, noted) = Default::default();
        let (turns, requests, used) = (0, 0, Instant::now());
        let (has_tools, has_made_calls, is_delegated, is_replayable) = (false, false, false, true);
        Self {
            session,
            scope,
            known,
            turns,
            requests,
            used,
            has_tools,
            has_made_calls,
            is_delegated,
            is_replayable,
            open,
            withheld,
            notes,
            noted,
        }
    }

    /// A branch of it, whose `session` has all that this one's has.
    pub fn copy(&self, session: Rc<Session>) -> Self {
        let (known, withheld, notes, noted) =
            (self.known.clone(), self.withheld.clone(), self.notes.clone(), self.noted.clone());
        Self { session, known, withheld, notes, noted, open: Vec::new(), is_replayable: false, ..*self }
    }

    /// About how many digests are kept for it, with the anchors of its replies.
    pub fn size(&self) -> usize {
        self.known.len() + self.requests as usize
    }

    pub fn add_open(&mut self, call: OpenCall) {
        self.is_replayable &= !call.ticket.as_ref().is_ok_and(|ticket| ticket.is_watched);
        self.open.drain(..(self.open.len() + 1).saturating_sub(MAX_OPEN));
        self.open.push(call);
    }

    /// Hands the session what is new in a request. `own` is this conversation.
    pub fn take_in(&mut self, own: &Shared, prompt: &Prompt, echoes: &mut Echoes<Author>) {
        let messages = &prompt.messages;
        // These follow the model's last turn. They may look just like earlier ones, and answer other calls.
        let tail = || messages.iter().rposition(|it| it.read().is_models()).map_or(0, |at| at + 1);
        let is_new = |message: &Message| !self.known.contains(&message.digest);
        let first_new = messages.iter().position(is_new);
        let tail = if first_new.is_some() || !self.open.is_empty() { tail() } else { messages.len() };
        let awaits_results = !self.open.is_empty();
        let mut calls = Calls::new();
        if self.requests > 1 {
            let earlier = messages[..first_new.unwrap_or(0)].iter().rev().take(2);
            calls.extend(earlier.flat_map(calls_in));
        }

        let numbered = messages.iter().enumerate().map(|(at, message)| (message, at >= tail));
        for (message, is_latest) in prompt.instructions.iter().map(|it| (it, false)).chain(numbered) {
            if !(self.known.insert(message.digest) || (is_latest && awaits_results)) {
                continue;
            }
            calls.extend(calls_in(message));
            calls.drain(..calls.len().saturating_sub(MAX_OPEN));
            for (turn, digest) in message.read().turns.iter().filter(|it| !matches!(it.0, Turn::Call { .. })) {
                let is_new = self.known.insert(*digest);
                self.turns += usize::from(is_new);
                match turn {
                    Turn::Result { id, tool, text } if is_new || is_latest => {
                        let is_taken = self.take_result((id, tool), text, *digest);
                        if !is_taken && is_new {
                            self.take_history(prompt, &mut calls, (id, tool), text);
                        }
                    }
                    Turn::Said { source, text } if is_new && *source == Label::user() => {
                        // A person may quote the answer that they have just been given.
                        let may_quote = is_latest && tail != 0;
                        self.take_prompt(text, echoes, |it| {
                            !(may_quote && it.conversation.ptr_eq(&Rc::downgrade(own)))
                        });
                    }
                    Turn::Said { source, text } if is_new => {
                        self.session.add(Step::Text(source.clone(), Some(text.clone())))
                    }
                    _ => {}
                }
            }
        }
    }

    fn take_prompt(&mut self, text: &str, echoes: &mut Echoes<Author>, counts: impl Fn(&Author) -> bool) {
        let counts = |it: &Author| it.may_prompt(self.scope) && counts(it);
        let (users, models) = match echoes.split(text, counts) {
            _ if self.is_delegated => (String::new(), text.to_owned()),
            Some(split) => (split.users, split.models),
            None => (text.to_owned(), String::new()),
        };
        let (users, values) = echoes.split_values(&users, counts);
        echoes.note_users(&users);
        for (source, text) in
            [(Label::user(), users), (Label::previous_tool(), models), (Label::previous_tool(), values)]
        {
            if !text.is_empty() {
                self.session.add(Step::Text(source, Some(text)));
            }
        }
    }

    /// False if it answers no open call. Gemini's calls have no ids, but some clients make them up.
    fn take_result(&mut self, (id, name): (&str, &str), text: &str, turn: Digest) -> bool {
        let by_id = self.open.iter().rposition(|call| call.id == id && !id.is_empty());
        let by_name = || self.open.iter().position(|call| (call.id.is_empty() || id.is_empty()) && call.name == name);
        match by_id.or_else(by_name).map(|at| self.open.remove(at).ticket) {
            Some(Ok(ticket)) => self.session.add(Step::Result { ticket, text: text.to_owned(), turn }),
            Some(Err(text)) => drop(self.notes.insert(turn, Note { text, withholds: true })),
            None => return false,
        }
        true
    }

    fn take_history(&self, prompt: &Prompt, calls: &mut Calls, (id, name): (&str, &str), text: &str) {
        let found =
            calls.iter().rposition(|call| call.0 == id).or_else(|| calls.iter().position(|call| call.1 == name));
        let (tool, args) = found.map(|at| calls.remove(at)).map_or((name, Map::new()), |call| (call.1, call.2.clone()));
        let ((tool, args), text) = (as_judged(prompt.client, tool.to_owned(), args), text.to_owned());
        self.session.add(if tool.is_empty() {
            Step::Text(Label::previous_tool(), Some(text))
        } else {
            Step::History { tool, args, text }
        });
    }

    /// The notes on a message's results. The client does not have them, so they are added to each request anew.
    pub fn notes_on(&mut self, message: &Message) -> Option<&[(usize, Note)]> {
        if let Some(reading) = message.if_read().filter(|_| !self.notes.is_empty()) {
            let results = reading.turns.iter().filter(|it| matches!(it.0, Turn::Result { .. })).enumerate();
            let notes = Vec::from_iter(results.filter_map(|(at, it)| Some((at, self.notes.get(&it.1)?.clone()))));
            self.noted.extend((!notes.is_empty()).then_some((message.digest, notes)));
        }
        self.noted.get(&message.digest).map(Vec::as_slice)
    }
}
