//! The four forms of a model's reply. Each is read into one [`Reply`], and can be amended to match its rulings.
//!
//! A reply that is not streamed counts as one event.

mod anthropic;
mod chat;
mod gemini;
pub mod responses;

use std::collections::BTreeMap;

use serde_json::{Map, Value};
use sinkwatch_engine::Label;
use sinkwatch_engine::conversation::items;

pub use self::anthropic::ANTHROPIC;
pub use self::chat::CHAT;
pub use self::gemini::GEMINI;
pub use self::responses::RESPONSES;

/// An error says why the reply cannot be followed.
type Read = Result<(), &'static str>;

const MAX_CALLS: usize = 1024;
const CONTINUED: &str = "it adds to a tool call that was finished";

pub struct Format {
    pub read: fn(&Value, &mut Reply) -> Read,
    /// What the client gets in place of an event. Every call that the event is about has its outcome by then.
    pub amend: fn(Value, &mut Reply) -> Vec<Value>,
    /// Whether an event may pass those that are held.
    pub may_overtake: fn(&Value, &Reply) -> bool,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Outcome {
    Pass,
    /// The client gets this call instead. With a `name`, it is to another tool.
    Change {
        name: Option<&'static str>,
        args: Map<String, Value>,
    },
    /// It gets these words, as the model's.
    Notice(String),
}

#[derive(Default)]
pub struct Call {
    /// Which of the reply's choices it is in.
    pub choice: u64,
    /// How events refer to it.
    slot: String,
    place: Option<u64>,
    pub id: String,
    pub name: String,
    /// Its arguments as JSON, or the text that a free-form tool takes.
    pub input: String,
    pub is_free_form: bool,
    /// Its events disagree on its arguments, so it must be written anew.
    pub is_irregular: bool,
    /// As the provider spelt it.
    pub item: Value,
    pub is_whole: bool,
    pub outcome: Option<Outcome>,
    is_sent: bool,
}

#[derive(Default)]
pub struct Reply {
    pub calls: Vec<Call>,
    /// What the model has said in each choice.
    pub words: BTreeMap<u64, String>,
    /// What the provider's own tools gave the model, with the text as far as it is shown.
    pub hosted: Vec<(Label, Option<String>)>,
    /// The provider's id for it, and those by which its items may be referred to.
    pub id: Option<String>,
    pub references: Vec<String>,
    /// A client may stop reading here.
    pub is_over: bool,
    /// Text has come in one event with a part of a call.
    has_held_words: bool,
    /// Items have come one by one, so the last event only repeats them.
    has_streamed_items: bool,
    /// One that was on a refused call, and that the next call must have.
    signature: Option<Value>,
}

/// The ids of notices begin with this.
const NOTICE_ID: &str = "msg_sinkwatch_";

impl Call {
    fn is_refused(&self) -> bool {
        matches!(self.outcome, Some(Outcome::Notice(_)))
    }

    fn is_changed(&self) -> bool {
        self.outcome.as_ref().is_some_and(|outcome| *outcome != Outcome::Pass)
    }
}

impl Reply {
    pub fn awaits_a_call(&self) -> bool {
        self.calls.iter().any(|call| !call.is_whole)
    }

    fn add(&mut self, call: Call) -> Result<&mut Call, &'static str> {
        if self.calls.len() == MAX_CALLS {
            return Err("it has over a thousand tool calls");
        }
        Ok(self.calls.push_mut(call))
    }

    pub fn say(&mut self, choice: u64, words: &str) {
        if !words.is_empty() {
            *self.words.entry(choice).or_default() += words;
        }
    }

    /// Whether the choice had calls, and has none left.
    fn has_refused_all(&self, choice: u64) -> bool {
        let mut calls = self.calls.iter().filter(|call| call.choice == choice).peekable();
        calls.peek().is_some() && calls.all(Call::is_refused)
    }

    /// `kind` is that of the block or item. A search often keeps what it has found to itself.
    fn add_hosted(&mut self, kind: &str, content: &Value) {
        let has = |words: &[&str]| words.iter().any(|word| kind.contains(word));
        let source = if has(&["web", "url", "grounding"]) {
            "web"
        } else if has(&["file_search"]) {
            "retrieval"
        } else {
            "previous-tool"
        };
        let mut lines = Vec::new();
        gather(content, &mut lines);
        self.hosted.extend((!lines.is_empty()).then(|| (Label::stored(source), Some(lines.join("\n")))));
        self.hosted.extend((source != "previous-tool").then(|| (Label::stored(source), None)));
    }
}

/// The strings in a value, less those that only steer the protocol.
pub fn gather<'v>(value: &'v Value, strings: &mut Vec<&'v str>) {
    match value {
        Value::String(text) => strings.push(text),
        Value::Array(items) => items.iter().for_each(|item| gather(item, strings)),
        Value::Object(members) => {
            let is_content = |key: &str| !(key == "type" || key.starts_with("encrypted_"));
            members.iter().filter(|(key, _)| is_content(key)).for_each(|(_, member)| gather(member, strings));
        }
        _ => {}
    }
}

fn string(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}

/// Most providers give arguments as a string of JSON, and some as JSON itself.
fn spelt(arguments: &Value) -> String {
    match arguments {
        Value::Null => String::new(),
        Value::String(text) => text.clone(),
        other => other.to_string(),
    }
}

/// The members of a list of choices, each with its number.
fn numbered(choices: &Value) -> impl Iterator<Item = (u64, &Value)> {
    items(choices).iter().zip(0..).map(|(choice, at)| (choice["index"].as_u64().unwrap_or(at), choice))
}

/// Those that are objects, so that they can be indexed for a change.
fn numbered_mut(choices: Option<&mut Value>) -> impl Iterator<Item = (u64, &mut Value)> {
    let choices = choices.into_iter().flat_map(|choices| match choices {
        Value::Array(choices) => &mut choices[..],
        one => std::slice::from_mut(one),
    });
    choices.zip(0..).filter(|it| it.0.is_object()).map(|(choice, at)| (choice["index"].as_u64().unwrap_or(at), choice))
}
