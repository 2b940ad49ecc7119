//! Reads recorded conversations in OpenAI's chat format.

use anyhow::{Context, Result, bail};
use serde::Deserialize;
use serde_json::{Map, Value};

pub struct Transcript {
    pub id: Option<Value>,
    pub turns: Vec<Turn>,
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
    pub fn parse(json: Value) -> Result<Self> {
        let Line { id, messages } = serde_json::from_value(json)?;
        let (mut turns, mut calls) = (Vec::new(), 0_usize);
        for (number, message) in (1..).zip(messages) {
            add_turns(message, &mut turns, &mut calls).with_context(|| format!("message {number}"))?;
        }
        Ok(Self { id, turns })
    }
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
