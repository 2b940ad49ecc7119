//! Works out which conversation, and so which session, each request belongs to.
//!
//! No API says so. A request goes on from the latest reply of a conversation, [forks](Conversations::fork) it at an earlier
//! one, is [prompted](Conversations::begin) by another conversation's model, or is new.

mod anchors;
mod conversation;
mod echoes;
pub mod prompt;
mod session;

use std::cell::RefCell;
use std::collections::{HashMap, HashSet};
use std::rc::{Rc, Weak};
use std::time::Instant;

use sinkwatch_engine::Label;
use sinkwatch_engine::conversation::Turn;

pub use self::anchors::Key;
use self::anchors::{Anchor, Anchors, Found, context_of};
use self::conversation::Author;
pub use self::conversation::{Conversation, OpenCall, Shared, Withheld};
use self::echoes::{Echoes, Kind};
use self::prompt::Prompt;
pub use self::session::{Session, Step};
use crate::digest::{Digest, digest, unique};

const MAX_CONVERSATIONS: usize = 8192;
/// Of all conversations, two for each message.
const MAX_DIGESTS: usize = 1 << 20;
/// A model's lines in a prompt show which conversation it comes from, if they were known by this many words.
const MIN_QUOTED_WORDS: usize = 8;

/// A request's place in its conversation, while it is being answered.
pub struct Place {
    pub conversation: Shared,
    pub request: u32,
    context: Option<Digest>,
}

#[derive(Default)]
pub struct Conversations {
    all: Vec<Shared>,
    /// Digests that were added since the last count.
    growth: usize,
    anchors: Anchors,
    /// Each one's last request, by a digest of all its messages, for clients that send no reply back as it came.
    requests: HashMap<Digest, (Weak<RefCell<Conversation>>, u32)>,
    named: HashMap<Digest, Weak<RefCell<Conversation>>>,
    echoes: Echoes<Author>,
}

fn new_session() -> Rc<Session> {
    Session::new(format!("gateway-{}", unique())).into()
}

/// A digest of each start of the request, from the one with its first message on.
fn starts(prompt: &Prompt) -> Vec<Digest> {
    let head = digest((prompt.scope, &prompt.previous, prompt.instructions.as_ref().map(|it| it.digest)));
    let extend = |all: &mut Digest, message: &prompt::Message| {
        *all = digest((*all, message.digest));
        Some(*all)
    };
    prompt.messages.iter().scan(head, extend).collect()
}

/// Whether the model has read more than a new conversation's request shows.
fn has_unseen_past(prompt: &Prompt) -> bool {
    let readings = || prompt.messages.iter().map(|message| message.read());
    let has_prompt_first =
        readings().flat_map(|it| &it.turns).next().is_none_or(|it| matches!(it.0, Turn::Said { .. }));
    prompt.previous.is_some()
        || prompt.stored.is_some()
        || !has_prompt_first
        || readings().any(|it| it.reference.is_some())
}

impl Conversations {
    /// Also hands its session what is new in it.
    pub fn follow(&mut self, prompt: &Prompt) -> Place {
        let starts = starts(prompt);
        let shared = match (prompt.session, &prompt.stored) {
            (None, None) => self.find(prompt, &starts),
            (session, stored) => self.find_named(prompt, digest((session, stored))),
        };
        let mut conversation = shared.borrow_mut();
        (conversation.requests, conversation.used) = (conversation.requests + 1, Instant::now());
        conversation.has_tools |= prompt.has_tools;
        if prompt.has_cached_content && conversation.known.insert(digest("cached content")) {
            conversation.session.add(Step::Text(Label::file(), None));
        }
        let known = conversation.known.len();
        conversation.take_in(&shared, prompt, &mut self.echoes);
        self.growth += 1 + conversation.known.len() - known;
        let request = conversation.requests;
        drop(conversation);

        self.requests.extend(starts.last().map(|&all| (all, (Rc::downgrade(&shared), request))));
        self.make_room();
        Place { context: context_of(&prompt.messages), conversation: shared, request }
    }

    fn add(&mut self, conversation: Conversation) -> Shared {
        self.all.push(Rc::new(conversation.into()));
        Rc::clone(&self.all[self.all.len() - 1])
    }

    fn find_named(&mut self, prompt: &Prompt, name: Digest) -> Shared {
        self.named.get(&name).and_then(Weak::upgrade).unwrap_or_else(|| {
            let session = prompt.session.map_or_else(new_session, |id| Session::new(id.to_owned()).into());
            if has_unseen_past(prompt) {
                session.add(Step::Origin(None));
            }
            let shared = self.add(Conversation::new(session, prompt.scope));
            self.named.insert(name, Rc::downgrade(&shared));
            shared
        })
    }

    fn find(&mut self, prompt: &Prompt, starts: &[Digest]) -> Shared {
        let extends = |(at, start): (usize, &Digest)| {
            let (shared, request) =
                self.requests.get(start).and_then(|(it, request)| Some((it.upgrade()?, *request)))?;
            let conversation = shared.borrow();
            // Two people can begin alike. One takes over the other's conversation only if nothing has come of it.
            let is_idle = Rc::strong_count(&shared) == 2 && !conversation.has_made_calls && conversation.is_replayable;
            let is_own = request == conversation.requests && (request > 1 || is_idle);
            drop(conversation);
            is_own.then_some((shared, at + 1))
        };
        let (extended, known) = starts.iter().enumerate().rev().find_map(extends).unzip();
        let found = match &prompt.previous {
            Some(id) => self.anchors.find(prompt, Key::Reference(id), &[]),
            None => self.anchors.recognise(prompt, known.unwrap_or(0)),
        };
        match (found, extended) {
            (Some(found), _) if found.is_latest => found.conversation,
            (_, Some(extended)) => extended,
            // It has one user, and asks its model much on the side.
            (Some(found), None) if prompt.client.is_coding_agent() => found.conversation,
            (Some(found), None) => self.fork(prompt, &found),
            (None, None) => self.begin(prompt),
        }
    }

    /// If the request shows all that came before the fork, the branch gets just that. If not, it gets all that its parent has.
    fn fork(&mut self, prompt: &Prompt, Found { conversation, anchor, .. }: &Found) -> Shared {
        let parent = conversation.borrow();
        let shown = prompt.instructions.iter().chain(&prompt.messages).flat_map(|message| message.read().shown());
        let shown = HashSet::<_>::from_iter(shown.filter(|turn| parent.known.contains(turn)));
        if anchor.is_replayable && shown.len() >= anchor.turns && !has_unseen_past(prompt) {
            return self.add(Conversation::new(new_session(), prompt.scope));
        }
        if !parent.session.is_up_to_date() {
            return self.add(parent.copy(Rc::clone(&parent.session)));
        }
        let session = new_session();
        session.add(Step::Origin(Some(parent.session.id.clone())));
        self.growth += parent.known.len();
        self.add(parent.copy(session))
    }

    /// A subagent shares the session of the conversation that prompts it, and so does what follows a summary.
    fn begin(&mut self, prompt: &Prompt) -> Shared {
        let turns = prompt.messages.iter().flat_map(|message| &message.read().turns);
        let prompts = turns.filter_map(|(turn, _)| if let Turn::Said { text, .. } = turn { Some(text) } else { None });
        let is_fellow = |author: &Author| {
            author.scope == prompt.scope
                && author.may_prompt(prompt.scope)
                && author.conversation.upgrade().is_some_and(|it| it.borrow().has_tools)
        };
        let authors =
            Vec::from_iter(prompts.filter_map(|text| self.echoes.split(text, is_fellow)).flat_map(|it| it.authors));
        let delegator = authors.iter().find(|(author, _)| author.is_argument);
        let is_quoted = authors.iter().map(|it| it.1).sum::<usize>() >= MIN_QUOTED_WORDS;
        let source = delegator.or(authors.last().filter(|_| is_quoted)).and_then(|it| it.0.conversation.upgrade());

        let session = source.as_ref().map_or_else(new_session, |it| Rc::clone(&it.borrow().session));
        let mut conversation = Conversation::new(session, prompt.scope);
        if let Some(source) = source {
            // A request with no tools is made on the side, about a page or the conversation itself.
            conversation.is_delegated = delegator.is_some() || !prompt.has_tools;
            (conversation.has_tools, conversation.is_replayable, source.borrow_mut().is_replayable) =
                (true, false, false);
        } else if has_unseen_past(prompt) {
            conversation.session.add(Step::Origin(None));
            conversation.is_replayable = false;
        }
        self.add(conversation)
    }

    /// Call it before the client has what the model said.
    pub fn note_reply(&mut self, place: &Place, key: Key) {
        let (conversation, own) = (place.conversation.borrow(), Rc::downgrade(&place.conversation));
        let Conversation { scope, turns, is_replayable, .. } = *conversation;
        let anchor = Anchor {
            conversation: Weak::clone(&own),
            request: place.request,
            turns,
            is_replayable,
            context: place.context,
        };
        self.anchors.add(scope, key, &anchor);
        if let Key::Text(text) = key {
            let author = Author { conversation: own, scope, is_argument: false, call: None };
            self.echoes.note_models(text, |kind| (kind == Kind::Prose).then(|| author.clone()));
        }
    }

    /// For a string in the arguments of a call that the client gets.
    pub fn note_argument(&mut self, place: &Place, call: &Rc<()>, text: &str) {
        let (conversation, scope) = (&place.conversation, place.conversation.borrow().scope);
        self.echoes.note_models(text, |kind| {
            let call = (kind != Kind::Prose).then(|| Rc::downgrade(call));
            Some(Author { conversation: Rc::downgrade(conversation), scope, is_argument: true, call })
        });
    }

    /// Forgets the half that has rested longest. Such a conversation is then taken for new, as after a restart.
    fn make_room(&mut self) {
        if self.all.len() <= MAX_CONVERSATIONS && self.growth < MAX_DIGESTS / 16 {
            return;
        }
        self.growth = 0;
        if self.all.len() > MAX_CONVERSATIONS
            || self.all.iter().map(|it| it.borrow().size()).sum::<usize>() > MAX_DIGESTS
        {
            self.all.sort_by_key(|it| it.borrow().used);
            self.all.drain(..self.all.len() / 2);
        }
        self.anchors.forget_dropped();
        self.named.retain(|_, it| it.strong_count() != 0);
        self.requests.retain(|_, (it, request)| it.upgrade().is_some_and(|it| it.borrow().requests == *request));
    }
}
