//! Reads the messages of OpenAI's Chat Completions and Responses, Anthropic's Messages, Gemini and Vercel's AI SDK.

use serde_json::{Map, Value};

use super::json::{arguments, items, member, single};
use super::{Conversation, FormatError, attachments};
use crate::label::Label;

type Read = Result<(), FormatError>;

const TEXTS: [&str; 3] = ["text", "input_text", "output_text"];
const MEDIA: [&str; 8] =
    ["image", "image_url", "input_image", "image-data", "image-url", "audio", "input_audio", "refusal"];
/// Items of the Responses API that hold nothing but the model's own words, or settings.
const BYSTANDERS: [&str; 7] = [
    "reasoning",
    "compaction",
    "item_reference",
    "mcp_list_tools",
    "mcp_approval_request",
    "mcp_approval_response",
    "tool_search_output",
];

impl Conversation {
    pub(super) fn add_message(&mut self, message: &Value) -> Read {
        // As in a response's `choices` and `candidates`.
        let inner = Some(member(message, "message content"))
            .filter(|it| it.get("role").is_some() && message.get("role").is_none());
        let message = inner.unwrap_or(message);
        let parts = member(message, "parts content");
        let role = match (&message["role"], message["type"].as_str()) {
            (Value::String(role), _) => role.to_ascii_lowercase(),
            (_, Some(kind)) => return self.add_item(kind, message),
            // Gemini takes a lone prompt with no role, and so does the Responses API.
            _ if message.is_string() => return self.add_parts(message, Some(Label::user())),
            _ if message.get("parts").is_some() => "user".to_owned(),
            _ => return Err(FormatError::Unknown),
        };
        match role.as_str() {
            "system" | "developer" if self.quotes_files => self.add_parts(parts, Some(Label::file()))?,
            // Text that comes with a tool's result is the agent's, such as a skill that it has loaded.
            "user" if self.quotes_files => self.add_prompt(parts, items(parts).iter().any(is_result))?,
            "system" | "developer" | "user" => self.add_parts(parts, Some(Label::user()))?,
            "assistant" | "model" => {
                self.spoken.extend(items(parts).iter().filter(|part| part["thought"] != true).filter_map(plain_text));
                self.add_parts(parts, None)?;
            }
            "tool" | "function" if items(parts).iter().any(is_result) => self.add_parts(parts, None)?,
            "tool" | "function" => self.result(&message["tool_call_id"], message["name"].as_str(), result_text(parts)),
            _ => return Err(FormatError::Role(role.chars().take(40).collect())),
        }
        for call in items(&message["tool_calls"]).iter().chain(items(&message["function_call"])) {
            match call.get("custom") {
                Some(custom) => self.named_call(&call["id"], custom, single("input", custom["input"].clone()))?,
                None => {
                    let function = call.get("function").unwrap_or(call);
                    self.named_call(&call["id"], function, arguments(member(function, "arguments args")))?;
                }
            }
        }
        items(&message["toolInvocations"])
            .iter()
            .filter(|_| message.get("parts").is_none())
            .try_for_each(|it| self.add_invocation(it, None))
    }

    fn named_call(&mut self, id: &Value, call: &Value, args: Map<String, Value>) -> Read {
        let name = member(call, "name toolName").as_str().ok_or(FormatError::Nameless)?;
        let name = call["namespace"].as_str().map_or(name.to_owned(), |namespace| format!("{namespace}.{name}"));
        self.call(id, &name, args);
        Ok(())
    }

    /// An item of the Responses API that is not a message.
    pub(super) fn add_item(&mut self, kind: &str, item: &Value) -> Read {
        let id = member(item, "call_id id");
        match (kind, kind.strip_suffix("_call")) {
            ("function_call", _) => self.named_call(id, item, arguments(&item["arguments"]))?,
            ("custom_tool_call", _) => self.named_call(id, item, single("input", item["input"].clone()))?,
            _ if kind.ends_with("_call_output") => self.result(id, None, result_text(&item["output"])),
            (_, Some(tool)) => {
                let given = ["arguments", "action", "operation", "queries", "code"]
                    .into_iter()
                    .find(|key| !item[key].is_null());
                let args = given.map(|key| {
                    if matches!(key, "queries" | "code") {
                        single(key, item[key].clone())
                    } else {
                        arguments(&item[key])
                    }
                });
                let tool = item["name"].as_str().unwrap_or(tool);
                self.call(id, tool, args.unwrap_or_default());
                // The provider has run it. It often keeps the results to itself, but the model has read them.
                if item["call_id"].is_null() {
                    let found = result_text(member(item, "output results outputs error"));
                    self.result(id, None, if found.is_empty() { format!("{tool} ran") } else { found });
                }
            }
            _ if BYSTANDERS.contains(&kind) => {}
            _ => return Err(FormatError::Unknown),
        }
        Ok(())
    }

    /// `speaker` is None for the model.
    pub(super) fn add_parts(&mut self, parts: &Value, speaker: Option<Label>) -> Read {
        let said: Vec<_> = items(parts).iter().filter_map(plain_text).collect();
        speaker.iter().for_each(|source| self.say(source.clone(), &said.join("\n")));
        for part in items(parts).iter().filter(|part| plain_text(part).is_none()) {
            let kind = part["type"].as_str().unwrap_or_default();
            let [request, response] =
                ["functionCall function_call", "functionResponse function_response"].map(|keys| member(part, keys));
            if !request.is_null() {
                self.named_call(&request["id"], request, arguments(&request["args"]))?;
            } else if !response.is_null() {
                self.result(&response["id"], response["name"].as_str(), response_text(&response["response"]));
            } else if kind.ends_with("tool_use") || kind == "tool-call" {
                self.named_call(member(part, "id toolCallId"), part, arguments(member(part, "input args")))?;
            } else if is_result(part) {
                let output = member(part, "output result content");
                let output = output.get("value").filter(|_| output["type"].is_string()).unwrap_or(output);
                self.result(member(part, "tool_use_id toolCallId"), part["toolName"].as_str(), result_text(output));
            } else if kind == "dynamic-tool" || (kind.starts_with("tool-") && !kind.starts_with("tool-approval")) {
                self.add_invocation(part.get("toolInvocation").unwrap_or(part), kind.strip_prefix("tool-"))?;
            } else if let Some(text) = attachments::text_of(part).filter(|_| speaker.is_some()) {
                self.say(Label::file(), &text);
            } else if kind == "search_result" {
                self.say(Label::retrieval(), &result_text(&part["content"]));
            }
        }
        Ok(())
    }

    /// Vercel's messages for a user interface have a call and its result in one part.
    fn add_invocation(&mut self, part: &Value, tool: Option<&str>) -> Read {
        let (id, tool) = (&part["toolCallId"], part["toolName"].as_str().or(tool).ok_or(FormatError::Nameless)?);
        self.call(id, tool, arguments(member(part, "input args rawInput")));
        let output = member(part, "output result errorText");
        if !output.is_null() {
            self.result(id, None, result_text(output));
        }
        Ok(())
    }
}

fn is_result(part: &Value) -> bool {
    let is_typed = part["type"].as_str().is_some_and(|kind| kind.ends_with("tool_result") || kind == "tool-result");
    is_typed || !member(part, "functionResponse function_response").is_null()
}

pub(super) fn plain_text(part: &Value) -> Option<&str> {
    let is_text = part["type"].as_str().is_none_or(|kind| TEXTS.contains(&kind));
    part.as_str().or(part["text"].as_str().filter(|_| is_text))
}

/// What the model reads in a result. Data that is not a list of parts stays JSON, and so keeps its fields.
pub(super) fn result_text(content: &Value) -> String {
    let read = |part: &Value| {
        let kind = part["type"].as_str()?;
        let is_media = MEDIA.contains(&kind) || matches!(kind, "file" | "media" | "file-data");
        let text = plain_text(part).map(str::to_owned).or_else(|| attachments::text_of(part));
        text.or(is_media.then(String::new))
    };
    match content {
        Value::Null => String::new(),
        Value::String(text) => text.clone(),
        Value::Array(parts) if parts.iter().any(|part| read(part).is_some()) => {
            let texts = parts.iter().map(|part| read(part).unwrap_or_else(|| part.to_string()));
            texts.filter(|text| !text.is_empty()).collect::<Vec<_>>().join("\n")
        }
        data => data.to_string(),
    }
}

/// Gemini wants an object, so text is wrapped in one.
fn response_text(response: &Value) -> String {
    let is_wrapper = response.as_object().is_some_and(|entries| entries.len() == 1);
    let wrapped = Some(member(response, "output result content error")).filter(|it| is_wrapper && !it.is_null());
    result_text(wrapped.unwrap_or(response))
}
