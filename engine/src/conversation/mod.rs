//! Reads conversations as the model APIs and the coding agents write them, into one list of turns.
//!
//! The formats' members do not clash, so nobody has to say which one it is, and they may be mixed.

mod attachments;
mod coding_agents;
mod intent;
mod json;
mod messages;

use std::collections::HashSet;

use serde_json::{Map, Value};

pub use self::coding_agents::{BESIDE_A_COMMAND, as_hooks_see_it, typed_part};
pub use self::intent::{COMMAND_KEYS, Intent};
pub use self::json::{items, member, mend_surrogates};
use crate::label::Label;

/// Where a request, a response or a saved conversation has its instructions, and then its messages.
const INSTRUCTIONS: [&str; 4] = ["system", "instructions", "systemInstruction", "system_instruction"];
const MESSAGES: [&str; 8] = ["messages", "prompt", "input", "contents", "history", "output", "choices", "candidates"];
/// Where a log or a batch file has those.
const ENVELOPES: [&str; 4] = ["request", "body", "params", "response"];

#[derive(Clone, Debug, PartialEq)]
pub enum Turn {
    /// Text that the model was shown, other than a tool's result. The model's own words are no turn.
    Said {
        source: Label,
        text: String,
    },
    Call {
        id: String,
        tool: String,
        args: Map<String, Value>,
    },
    /// `tool` is empty if the conversation does not say.
    Result {
        id: String,
        tool: String,
        text: String,
    },
}

#[derive(Debug, thiserror::Error)]
pub enum FormatError {
    #[error("unknown role `{0}`; expected `system`, `developer`, `user`, `assistant`, `model` or `tool`")]
    Role(String),
    #[error("a tool call has no name")]
    Nameless,
    #[error(
        "this is no message of OpenAI, Anthropic, Gemini or Vercel, and no conversation with `messages`, `input` or `contents`"
    )]
    Unknown,
    #[error("message {0}: {1}")]
    InMessage(usize, Box<Self>),
}

#[derive(Debug, Default)]
pub struct Conversation {
    /// Its own, if it has one.
    pub id: Option<Value>,
    pub turns: Vec<Turn>,
    /// The definitions of its tools, as they were given.
    pub tools: Vec<Value>,
    /// What the model has said, less its thoughts.
    pub spoken: String,
    /// Its agent works on a project, and puts that project's files into its instructions and beside what the user types.
    pub quotes_files: bool,
    /// The id and tool of each call, and whether it has its result.
    calls: Vec<(String, String, bool)>,
    /// Coding agents write a call or a result more than once.
    written: HashSet<String>,
    /// It is a coding agent's.
    is_saved: bool,
    messages: usize,
}

impl Conversation {
    pub fn new(quotes_files: bool) -> Self {
        Self { quotes_files, ..Self::default() }
    }

    /// Adds the instructions of a request.
    pub fn add_instructions(&mut self, instructions: &Value) -> Result<(), FormatError> {
        self.add_parts(instructions.get("parts").unwrap_or(instructions), Some(Label::user()))
    }

    /// Whether `value` is a whole conversation, and not one message or one line of a coding agent's file.
    pub fn is_whole(value: &Value) -> bool {
        let has_any = |keys: &[&str]| keys.iter().any(|key| value.get(key).is_some());
        value.is_array() || (!has_any(&["role", "type"]) && (has_any(&MESSAGES) || has_any(&ENVELOPES)))
    }

    /// Whether `value` is the first line of another conversation of a coding agent.
    pub fn ends_before(&self, value: &Value) -> bool {
        !self.turns.is_empty() && coding_agents::opens(value).is_some_and(|id| self.id.as_ref() != Some(id))
    }

    /// Adds a list of messages, a request or a response.
    pub fn add_whole(&mut self, value: &Value) -> Result<(), FormatError> {
        self.id = self.id.take().or(["id", "sessionId", "custom_id"].iter().find_map(|key| value.get(key)).cloned());
        self.tools.extend(value.get("tools").cloned());
        for instructions in INSTRUCTIONS.iter().filter_map(|key| value.get(key).or(value["config"].get(key))) {
            self.add_instructions(instructions)?;
        }
        for messages in MESSAGES.iter().filter_map(|key| value.get(key)).chain(value.is_array().then_some(value)) {
            match messages {
                Value::Array(messages) => messages.iter().try_for_each(|message| self.add(message))?,
                Value::Null => {}
                message => self.add(message)?,
            }
        }
        let inner = ENVELOPES.iter().filter_map(|key| value.get(key));
        inner
            .into_iter()
            .try_for_each(|it| if Self::is_whole(it) { self.add_whole(it) } else { self.add(it).or(Ok(())) })
    }

    /// Adds one message of an API's request, which no member of it can make pass for a line of a file.
    pub fn add_from_request(&mut self, message: &Value) -> Result<(), FormatError> {
        self.add_message(message)
    }

    /// Adds one message, or one line of a coding agent's file.
    pub fn add(&mut self, value: &Value) -> Result<(), FormatError> {
        self.messages += 1;
        let added = if self.is_agents_line(value) { self.add_agents_line(value) } else { self.add_message(value) };
        added.map_err(|error| FormatError::InMessage(self.messages, error.into()))
    }

    pub fn is_empty(&self) -> bool {
        self.messages == 0
    }

    fn say(&mut self, source: Label, text: &str) {
        self.turns.extend((!text.is_empty()).then(|| Turn::Said { source, text: text.to_owned() }));
    }

    /// Older recordings give calls no id.
    fn call(&mut self, id: &Value, tool: &str, args: Map<String, Value>) {
        let id = if id.is_null() { self.calls.len().to_string() } else { spell(id) };
        self.calls.push((id.clone(), tool.to_owned(), false));
        self.turns.push(Turn::Call { id, tool: tool.to_owned(), args });
    }

    /// With no id it answers the first call of `tool` that waits, or else the latest call.
    fn result(&mut self, id: &Value, tool: Option<&str>, text: String) {
        /// A model makes fewer calls at once, and results follow their calls closely.
        const REACH: usize = 1024;
        let (id, start) = (Some(id).filter(|id| !id.is_null()).map(spell), self.calls.len().saturating_sub(REACH));
        let recent = &mut self.calls[start..];
        let waiting = || recent.iter().position(|(_, name, is_answered)| Some(&**name) == tool && !is_answered);
        let at = match &id {
            Some(id) => recent.iter().rposition(|(known, ..)| known == id).or_else(waiting),
            None => waiting().or(recent.len().checked_sub(1)),
        };
        let call = at.map(|at| &mut recent[at]).map(|(id, tool, is_answered)| {
            *is_answered = true;
            (id.clone(), tool.clone())
        });
        let (id, tool) = call.unwrap_or((id.unwrap_or_default(), tool.unwrap_or_default().to_owned()));
        self.turns.push(Turn::Result { id, tool, text });
    }
}

/// An id as text.
pub fn spell(id: &Value) -> String {
    id.as_str().map_or_else(|| id.to_string(), str::to_owned)
}
