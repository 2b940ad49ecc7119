//! A request as a list of messages. Most are old, so each is read only if its digest does not settle the matter.

use std::cell::OnceCell;

use serde_json::{Map, Value};
use sinkwatch_api::protocol::parts;
use sinkwatch_engine::Label;
use sinkwatch_engine::conversation::{self, Turn, as_hooks_see_it, member, mend_surrogates};

use crate::digest::{Digest, digest};

/// The kind of program that sends a request.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Client {
    /// All that it sends in the user's and the system's role is taken for the user's words.
    Plain,
    /// It offers a shell, so it probably works on a project and quotes that project's files.
    WithShell,
    /// Claude Code or Gemini CLI.
    CodingAgent,
    Codex,
}

impl Client {
    pub fn is_coding_agent(self) -> bool {
        matches!(self, Self::CodingAgent | Self::Codex)
    }
}

pub struct Prompt<'a> {
    pub client: Client,
    pub has_tools: bool,
    /// Conversations are joined only within one scope: the end user, if the request names one.
    pub scope: Digest,
    /// The session that the client has named.
    pub session: Option<&'a str>,
    /// The id of a conversation that the provider keeps.
    pub stored: Option<String>,
    /// The id of the response that this one continues.
    pub previous: Option<String>,
    /// It refers to content that the provider has cached.
    pub has_cached_content: bool,
    pub instructions: Option<Message<'a>>,
    pub messages: Vec<Message<'a>>,
}

pub struct Message<'a> {
    /// As JSON.
    pub raw: &'a str,
    pub digest: Digest,
    client: Client,
    is_instructions: bool,
    reading: OnceCell<Reading>,
}

#[derive(Default)]
pub struct Reading {
    /// Each with a digest that stays the same however a client spells the message.
    pub turns: Vec<(Turn, Digest)>,
    pub spoken: String,
    /// It stands for an item that the provider keeps, or has summed up.
    pub reference: Option<String>,
}

/// Half a character, which JavaScript leaves, becomes U+FFFD.
pub fn parse(json: &[u8]) -> Option<Value> {
    parts::check(json).ok()?;
    serde_json::from_slice(json).ok().or_else(|| {
        let mut mended = json.to_vec();
        mend_surrogates(&mut mended);
        serde_json::from_str(&String::from_utf8_lossy(&mended)).ok()
    })
}

/// How later requests refer to an item of the Responses API.
pub fn reference_to(item: &Value) -> Option<&str> {
    member(item, if item["type"] == "compaction" { "encrypted_content" } else { "id" }).as_str()
}

impl Reading {
    pub fn is_models(&self) -> bool {
        !self.spoken.is_empty()
            || self.reference.is_some()
            || self.turns.iter().any(|it| matches!(it.0, Turn::Call { .. }))
    }

    /// The digests of what the model was shown.
    pub fn shown(&self) -> impl DoubleEndedIterator<Item = Digest> {
        self.turns.iter().filter(|it| !matches!(it.0, Turn::Call { .. })).map(|it| it.1)
    }
}

impl<'a> Message<'a> {
    pub fn new(raw: &'a str, client: Client) -> Self {
        Self { raw, digest: digest(raw), client, is_instructions: false, reading: OnceCell::new() }
    }

    pub fn instructions(raw: &'a str, client: Client) -> Self {
        Self { is_instructions: true, ..Self::new(raw, client) }
    }

    pub fn if_read(&self) -> Option<&Reading> {
        self.reading.get()
    }

    pub fn read(&self) -> &Reading {
        self.reading.get_or_init(|| self.understand().unwrap_or_else(|| self.as_a_strangers()))
    }

    fn understand(&self) -> Option<Reading> {
        let (message, mut reader) =
            (parse(self.raw.as_bytes())?, conversation::Conversation::new(self.client != Client::Plain));
        if self.is_instructions { reader.add_instructions(&message) } else { reader.add_from_request(&message) }
            .ok()?;
        let with_digest = |turn| {
            let digest = match &turn {
                Turn::Said { source, text } => digest((source.as_str(), text)),
                Turn::Result { id, tool, text } => digest((id, tool, text)),
                Turn::Call { .. } => 0,
            };
            (turn, digest)
        };
        let refers = message["type"] == "item_reference" || message["type"] == "compaction";
        let reference = reference_to(&message).filter(|_| refers).map(String::from);
        Some(Reading { turns: reader.turns.into_iter().map(with_digest).collect(), spoken: reader.spoken, reference })
    }

    /// The model will read it, though we cannot tell what it is.
    fn as_a_strangers(&self) -> Reading {
        let turn = Turn::Said { source: Label::previous_tool(), text: self.raw.to_owned() };
        Reading { turns: vec![(turn, self.digest)], ..Reading::default() }
    }
}

/// A coding agent's call is judged under the name and with the arguments that its hooks would give it.
pub fn as_judged(client: Client, mut tool: String, mut args: Map<String, Value>) -> (String, Map<String, Value>) {
    if client.is_coding_agent() {
        as_hooks_see_it(&mut tool, Some(&mut args), client == Client::Codex);
    }
    (tool, args)
}

/// `user` has the fields that may name the end user.
pub fn scope_of(user: Option<[&Value; 3]>) -> Digest {
    digest(user.filter(|fields| fields.iter().any(|it| !it.is_null())))
}
