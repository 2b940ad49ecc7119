//! Reads the body of a request no further than it must, and changes it without touching the rest.

use std::collections::HashMap;
use std::ops::Range;

use hyper::StatusCode;
use serde::Deserialize;
use serde::de::{Deserializer, IgnoredAny, MapAccess, SeqAccess, Visitor};
use serde_json::value::RawValue;
use serde_json::{Value, json};
use sinkwatch_api::protocol::parts;

use super::formats::responses::refusal_output;
use crate::conversations::prompt::{Prompt, parse};
use crate::conversations::{Conversation, Withheld};
use crate::http::{Result, bad_request, refuse};
use crate::link::Note;

/// A shorter body cannot have so many parts that they fill memory.
const MUCH: usize = 1 << 20;

/// The members that matter, in any of the APIs. One that is given twice is an error.
#[derive(Deserialize)]
pub struct Body<'a> {
    #[serde(borrow, default, alias = "input", alias = "contents")]
    pub messages: Messages<'a>,
    #[serde(borrow, alias = "instructions", alias = "systemInstruction", alias = "system_instruction")]
    pub system: Option<&'a RawValue>,
    #[serde(borrow)]
    pub tools: Option<&'a RawValue>,
    #[serde(borrow)]
    pub functions: Option<&'a RawValue>,
    pub stream: Option<bool>,
    pub previous_response_id: Option<String>,
    #[serde(default)]
    pub conversation: Value,
    #[serde(alias = "cachedContent")]
    pub cached_content: Option<IgnoredAny>,
    pub web_search_options: Option<IgnoredAny>,
    #[serde(default)]
    pub user: Value,
    #[serde(default)]
    pub safety_identifier: Value,
    #[serde(default)]
    pub metadata: Value,
    background: Option<bool>,
    #[serde(default, alias = "toolConfig")]
    tool_config: Value,
}

pub enum Messages<'a> {
    List(Vec<&'a RawValue>),
    /// A lone prompt, as JSON.
    One(String),
}

impl Default for Messages<'_> {
    fn default() -> Self {
        Self::List(Vec::new())
    }
}

impl<'de: 'a, 'a> Deserialize<'de> for Messages<'a> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> std::result::Result<Self, D::Error> {
        deserializer.deserialize_any(Messages::<'de>::default())
    }
}

impl<'de> Visitor<'de> for Messages<'de> {
    type Value = Self;

    fn expecting(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.write_str("a list of messages")
    }

    fn visit_unit<E>(self) -> std::result::Result<Self, E> {
        Ok(self)
    }

    fn visit_str<E>(self, text: &str) -> std::result::Result<Self, E> {
        Ok(Self::One(json!({"role": "user", "content": text}).to_string()))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, items: A) -> std::result::Result<Self, A::Error> {
        Vec::deserialize(serde::de::value::SeqAccessDeserializer::new(items)).map(Self::List)
    }

    fn visit_map<A: MapAccess<'de>>(self, members: A) -> std::result::Result<Self, A::Error> {
        Value::deserialize(serde::de::value::MapAccessDeserializer::new(members)).map(|it| Self::One(it.to_string()))
    }
}

impl<'a> Body<'a> {
    pub fn read(text: &'a str) -> Result<Self> {
        if text.len() > MUCH {
            parts::check(text.as_bytes()).map_err(|failure| refuse(StatusCode::PAYLOAD_TOO_LARGE, failure))?;
        }
        if !text.trim_start().starts_with('{') {
            return Err(bad_request("the body is not a JSON object"));
        }
        let body: Self =
            serde_json::from_str(text).map_err(|error| bad_request(format!("cannot read the body: {error}")))?;
        let unjudged = |what| {
            Err(refuse(StatusCode::FORBIDDEN, format!("with `{what}`, tool calls cannot be judged; leave it out")))
        };
        if body.background == Some(true) {
            return unjudged("background");
        }
        if body.tool_config["functionCallingConfig"]["streamFunctionCallArguments"] == true {
            return unjudged("streamFunctionCallArguments");
        }
        Ok(body)
    }

    pub fn raw_messages(&self) -> Vec<&str> {
        match &self.messages {
            Messages::List(messages) => messages.iter().map(|message| message.get()).collect(),
            Messages::One(message) => vec![message],
        }
    }
}

/// None if it is not a part of `text`.
fn span_of(part: &str, text: &str) -> Option<Range<usize>> {
    let start = part.as_ptr().addr().checked_sub(text.as_ptr().addr())?;
    Some(start..start + part.len()).filter(|span| span.end <= text.len())
}

fn add_note(result: &mut Value, Note { text, withholds }: &Note) {
    let key = ["response", "output"].into_iter().find(|key| result.get(key).is_some()).unwrap_or("content");
    let kind = if key == "output" { "input_text" } else { "text" };
    match &mut result[key] {
        // That of a shell.
        Value::Array(parts) if parts.iter().any(|part| part.get("stderr").is_some()) => {
            parts.retain(|_| !withholds);
            parts.push(json!({"stdout": "", "stderr": text, "outcome": {"type": "exit", "exit_code": 1}}));
        }
        Value::Object(members) if key == "response" => {
            members.retain(|_, _| !withholds);
            members.insert("sinkwatch".into(), text.as_str().into());
        }
        // A screenshot, which has no place for words.
        Value::Object(_) => {}
        Value::Array(parts) if !withholds => parts.push(json!({"type": kind, "text": text})),
        Value::String(own) if !withholds => *own += &format!("\n\n{text}"),
        other => *other = text.as_str().into(),
    }
}

fn with_notes(raw: &str, notes: &[(usize, Note)]) -> Option<String> {
    let mut message = parse(raw.as_bytes())?;
    let is_result = |part: &Value| {
        part["type"] == "tool_result" || part.get("functionResponse").or(part.get("function_response")).is_some()
    };
    let list =
        ["content", "parts"].into_iter().find(|key| message[key].as_array().is_some_and(|it| it.iter().any(is_result)));
    for (at, note) in notes {
        let mut result = &mut message;
        if let Some(list) = list {
            result = result[list].as_array_mut()?.iter_mut().filter(|part| is_result(part)).nth(*at)?;
        }
        let inner = ["functionResponse", "function_response"].into_iter().find(|key| result[key].is_object());
        if let Some(inner) = inner {
            result = &mut result[inner];
        }
        add_note(result, note);
    }
    Some(message.to_string())
}

/// The provider still has the calls that were withheld from its last response, and demands an output for each.
fn answer_withheld(text: &str, prompt: &Prompt, calls: &[&Withheld]) -> Option<(Range<usize>, String)> {
    let outputs = calls.iter().map(|call| refusal_output(&call.item, &call.notice).to_string());
    let mut all = outputs.collect::<Vec<_>>().join(",");
    if let Some(first) = prompt.messages.first().and_then(|it| span_of(it.raw, text)) {
        return Some((first.start..first.start, all + ","));
    }
    all.extend(prompt.messages.iter().flat_map(|message| [",", message.raw]));
    let members: HashMap<String, &RawValue> = serde_json::from_str(text).ok()?;
    let inside = text.find('{')? + 1;
    Some(match members.get("input") {
        Some(input) => (span_of(input.get(), text)?, format!("[{all}]")),
        None => (inside..inside, format!("\"input\":[{all}],")),
    })
}

/// The body with what the model is to be told of its calls. None if there is nothing.
pub fn amend(text: &str, prompt: &Prompt, conversation: &mut Conversation) -> Option<String> {
    let is_unanswered = |call: &&Withheld| match &prompt.previous {
        Some(id) => call.response.as_ref() == Some(id),
        None => prompt.stored.is_some() && call.request + 1 == conversation.requests,
    };
    let unanswered = Vec::from_iter(conversation.withheld.iter().filter(is_unanswered));
    let mut edits =
        Vec::from_iter((!unanswered.is_empty()).then(|| answer_withheld(text, prompt, &unanswered)).flatten());
    for message in &prompt.messages {
        // The provider does not know our notice's id, and may demand the call that followed a piece of reasoning.
        let is_notice = |call: &&Withheld| message.raw.contains(&call.notice_id);
        let withheld = conversation.withheld.iter().find(is_notice);
        let restored = withheld.map(|call| format!("{},{}", call.item, refusal_output(&call.item, &call.notice)));
        let changed = restored.or_else(|| with_notes(message.raw, conversation.notes_on(message)?));
        edits.extend(span_of(message.raw, text).zip(changed));
    }
    edits.first()?;
    let (mut amended, mut done) = (String::new(), 0);
    for (span, new) in &edits {
        amended.extend([text.get(done..span.start)?, new]);
        done = span.end;
    }
    Some(amended + &text[done..])
}
