//! Reads recorded conversations in OpenAI's chat format.

use std::io::BufRead;

use anyhow::{Context, Result, bail, ensure};
use serde::Deserialize;
use serde_json::{Map, Value};

use crate::saved::BYTE_ORDER_MARK;

struct Transcript {
    id: Option<Value>,
    turns: Vec<Turn>,
}

pub enum Turn {
    /// What the operator or the user said.
    Prompt(String),
    Call {
        id: String,
        tool: String,
        args: Map<String, Value>,
    },
    /// Older recordings give no id, and answer the latest call.
    Result {
        id: Option<String>,
        text: String,
    },
}

#[derive(Deserialize)]
#[serde(expecting = "an object with `id` and `messages`")]
struct Line {
    id: Option<Value>,
    messages: Vec<Message>,
}

#[derive(Deserialize)]
#[serde(expecting = "a message")]
struct Message {
    role: String,
    #[serde(default)]
    content: Value,
    tool_calls: Option<Vec<ToolCall>>,
    function_call: Option<Function>,
    tool_call_id: Option<Value>,
}

#[derive(Deserialize)]
#[serde(expecting = "a tool call")]
struct ToolCall {
    id: Option<Value>,
    function: Function,
}

#[derive(Deserialize)]
#[serde(expecting = "a function with `name` and `arguments`")]
struct Function {
    name: String,
    #[serde(default)]
    arguments: Value,
}

impl Transcript {
    fn parse(json: Value) -> Result<Self> {
        let Line { id, messages } = serde_json::from_value(json)?;
        let (mut turns, mut calls) = (Vec::new(), 0_usize);
        for (number, message) in (1..).zip(messages) {
            add_turns(message, &mut turns, &mut calls).with_context(|| format!("message {number}"))?;
        }
        Ok(Self { id, turns })
    }
}

/// Gives each conversation with its id, or else its number, and returns how many there were.
pub fn read_each(mut input: impl BufRead, mut take: impl FnMut(Value, Vec<Turn>) -> Result<()>) -> Result<usize> {
    let start = input.fill_buf()?;
    ensure!(
        !matches!(start, [0xff, 0xfe, ..] | [0xfe, 0xff, ..] | [0, ..] | [_, 0, ..]),
        "it seems to be UTF-16; save it as UTF-8"
    );
    ensure!(!start.starts_with(&[0x1f, 0x8b]), "it is compressed; pipe it through `zcat`");
    if start.starts_with(BYTE_ORDER_MARK.as_bytes()) {
        input.consume(BYTE_ORDER_MARK.len());
    }
    // Reading values and not lines also takes a file that was pretty-printed, or saved as one list.
    let mut number = 0;
    for value in serde_json::Deserializer::from_reader(input).into_iter() {
        for conversation in match value.context("it is not JSON")? {
            Value::Array(conversations) => conversations,
            conversation => vec![conversation],
        } {
            number += 1;
            let Transcript { id, turns } =
                Transcript::parse(conversation).with_context(|| format!("conversation {number}"))?;
            take(id.unwrap_or(number.to_string().into()), turns)?;
        }
    }
    Ok(number)
}

pub fn spell(id: Value) -> String {
    if let Value::String(id) = id { id } else { id.to_string() }
}

fn add_turns(message: Message, turns: &mut Vec<Turn>, calls: &mut usize) -> Result<()> {
    let Message { role, content, tool_calls, function_call, tool_call_id } = message;
    let text = text(content)?;
    match role.to_ascii_lowercase().as_str() {
        "system" | "developer" | "user" => turns.push(Turn::Prompt(text)),
        "tool" | "function" => turns.push(Turn::Result { id: tool_call_id.map(spell), text }),
        "assistant" => {
            let legacy = function_call.map(|function| ToolCall { id: None, function });
            for ToolCall { id, function } in tool_calls.into_iter().flatten().chain(legacy) {
                let id = id.map_or_else(|| calls.to_string(), spell);
                turns.push(Turn::Call { id, tool: function.name, args: arguments(function.arguments) });
                *calls += 1;
            }
        }
        _ => bail!("unknown role `{role}`; expected `system`, `developer`, `user`, `assistant` or `tool`"),
    }
    Ok(())
}

fn text(content: Value) -> Result<String> {
    let is_part = |part: &Value| part["type"].is_string() && (part["text"].is_string() || part["type"] != "text");
    let kinds = ["text", "input_text", "output_text", "image_url", "input_audio", "file", "refusal"];
    Ok(match content {
        Value::Null => String::new(),
        Value::String(text) => text,
        // Taking these for text would have a tool's result pass for the user's words.
        Value::Array(parts) if parts.iter().any(|part| part["type"] == "tool_use" || part["type"] == "tool_result") => {
            bail!("this is Anthropic's message format; convert it to OpenAI's, with `tool_calls` and `tool` messages")
        }
        Value::Array(parts)
            if parts.iter().all(|part| is_part(part) && kinds.iter().any(|kind| part["type"] == *kind)) =>
        {
            parts.iter().filter_map(|part| part["text"].as_str()).collect::<Vec<_>>().join("\n")
        }
        structured => structured.to_string(),
    })
}

/// Models do write arguments that are not a JSON object. Those are judged as one argument, named `arguments`.
fn arguments(written: Value) -> Map<String, Value> {
    let parsed = written.as_str().and_then(|text| serde_json::from_str(text).ok());
    match parsed.unwrap_or(written) {
        Value::Object(args) => args,
        Value::Null => Map::new(),
        other => Map::from_iter([("arguments".to_owned(), other)]),
    }
}
