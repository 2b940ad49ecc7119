//! Reads the conversations that Claude Code, Codex and Gemini CLI save, with tools named as their hooks name them.
//!
//! Their files have many other lines, and each version adds some. Those are passed over.

use serde_json::{Map, Value};

use super::json::{arguments, items, member, single};
use super::messages::{plain_text, result_text};
use super::{Conversation, FormatError, Turn, spell};
use crate::label::Label;

type Read = Result<(), FormatError>;

/// These do not reach the shell. Traced, a `timeout` of 5000 would take the label of any page with that number in it.
pub const BESIDE_A_COMMAND: [&str; 2] = ["description", "timeout"];
/// From any of these on, a prompt holds text that the user has not typed: what background tasks, other agents, chat
/// channels and hooks have to say, and the files that the prompt names with `@`.
const INSERTIONS: [&str; 9] = [
    "<task-notification",
    "<agent-message",
    "<teammate-message",
    "<cross-session-message",
    "<\\cross-session-message",
    "<channel ",
    "<system-reminder",
    "--- Content from referenced files ---",
    "<hook_context>",
];
/// A saved message that starts with one of these is the agent's own, though it has the user's role.
const PREAMBLES: [&str; 13] = [
    "# AGENTS.md instructions",
    "<user_instructions>",
    "<environment_context>",
    "<user_shell_command>",
    "<skill>",
    "<subagent_notification>",
    "<session_context>",
    "<bash-stdout>",
    "<local-command-stdout>",
    // A model's summary of the conversation so far.
    "This session is being continued from a previous conversation",
    "Another language model started to solve this problem",
    "<state_snapshot>",
    "<scratchpad>",
];
/// Claude Code's attachments that hold a file.
const FILES: [&str; 6] =
    ["file", "instructions", "nested_memory", "edited_text_file", "mcp_resource", "selected_lines_in_ide"];

/// The start of a prompt, as far as it is the user's.
pub fn typed_part(prompt: &str) -> &str {
    &prompt[..INSERTIONS.iter().filter_map(|mark| prompt.find(mark)).min().unwrap_or(prompt.len())]
}

/// The id of the conversation that this line begins.
pub(super) fn opens(line: &Value) -> Option<&Value> {
    match line["type"].as_str() {
        Some("session_meta") => line["payload"].get("id"),
        Some(_) => line.get("sessionId").filter(|_| line.get("parentUuid") == Some(&Value::Null)),
        None => line.get("sessionId"),
    }
}

impl Conversation {
    pub(super) fn is_agents_line(&self, line: &Value) -> bool {
        let marks = ["sessionId", "session_id", "leafUuid", "messageId", "payload", "$set", "$patch", "$rewindTo"];
        let is_geminis =
            line["type"].as_str().is_some_and(|kind| ["user", "gemini", "info", "warning", "error"].contains(&kind));
        line.get("role").is_none() && (marks.iter().any(|key| line.get(key).is_some()) || is_geminis || self.is_saved)
    }

    pub(super) fn add_agents_line(&mut self, line: &Value) -> Read {
        self.is_saved = true;
        self.id = self.id.take().or(opens(line).or(line.get("sessionId")).cloned());
        let (start, payload, message) = (self.turns.len(), &line["payload"], &line["message"]);
        let is_models =
            line["isCompactSummary"] == true || (line["isSidechain"] == true && message["content"].is_string());
        match line["type"].as_str().unwrap_or_default() {
            _ if is_models => {}
            "user" => self.add_prompt(
                member(if message.is_null() { line } else { message }, "content"),
                line["isMeta"] == true,
            )?,
            "assistant" => self.add_parts(&message["content"], None)?,
            "attachment" => self.add_attachment(&line["attachment"])?,
            "gemini" => {
                self.add_parts(&line["content"], None)?;
                for call in items(&line["toolCalls"]) {
                    self.call(
                        &call["id"],
                        call["name"].as_str().ok_or(FormatError::Nameless)?,
                        arguments(&call["args"]),
                    );
                    self.add_parts(&call["result"], None)?;
                }
            }
            "response_item" if payload["role"] == "user" => self.add_prompt(&payload["content"], false)?,
            "response_item" => drop(payload["type"].as_str().map(|kind| self.add_item(kind, payload))),
            "event_msg" if payload["type"] == "item_completed" => self.add_nested_call(&payload["item"]),
            _ => {}
        }
        let is_codex = !payload.is_null();
        for mut turn in self.turns.split_off(start) {
            let key = match &mut turn {
                Turn::Said { .. } => None,
                Turn::Call { id, .. } => Some(format!("call {id}")),
                Turn::Result { id, .. } => Some(format!("result {id}")),
            };
            if key.is_none_or(|key| self.written.insert(key)) {
                match &mut turn {
                    Turn::Said { .. } => {}
                    Turn::Call { tool, args, .. } => as_hooks_see_it(tool, Some(args), is_codex),
                    Turn::Result { tool, .. } => as_hooks_see_it(tool, None, is_codex),
                }
                self.turns.push(turn);
            }
        }
        Ok(())
    }

    pub(super) fn add_prompt(&mut self, content: &Value, is_meta: bool) -> Read {
        let mut is_typed = !is_meta;
        for part in items(content) {
            let Some(text) = plain_text(part) else {
                self.add_parts(part, Some(Label::file()))?;
                continue;
            };
            let is_preamble = PREAMBLES.iter().any(|mark| text.trim_start().starts_with(mark));
            let typed = if is_typed && !is_preamble { typed_part(text) } else { "" };
            // Gemini CLI puts each file in a part of its own.
            is_typed &= !text.contains("--- Content from referenced files ---");
            self.say(Label::user(), typed);
            self.say(Label::file(), &text[typed.len()..]);
        }
        Ok(())
    }

    fn add_attachment(&mut self, attachment: &Value) -> Read {
        match attachment["type"].as_str() {
            Some("queued_command") => return self.add_prompt(&attachment["prompt"], false),
            Some(kind) if FILES.contains(&kind) => {}
            _ => return Ok(()),
        }
        let mut pending = vec![attachment];
        while let Some(value) = pending.pop() {
            value.as_str().into_iter().for_each(|text| self.say(Label::file(), text));
            pending.extend(items(member(value, "content contents files file snippet text")));
        }
        Ok(())
    }

    /// In Codex's code mode the model writes a script, and only these events show the tools that it calls.
    fn add_nested_call(&mut self, item: &Value) {
        let id = &item["id"];
        let (tool, args, text) = match item["type"].as_str() {
            _ if self.written.contains(&format!("call {}", spell(id))) => return,
            Some("CommandExecution") => {
                let command = items(&item["command"]).last().cloned().unwrap_or_default();
                ("Bash".to_owned(), single("command", command), result_text(&item["aggregated_output"]))
            }
            Some("McpToolCall") => {
                let tool = format!("mcp__{}__{}", spell(&item["server"]), spell(&item["tool"]));
                (tool, arguments(&item["arguments"]), result_text(&item["result"]["content"]))
            }
            _ => return,
        };
        self.call(id, &tool, args);
        self.result(id, None, text);
    }
}

/// Gives a call the name and the arguments under which its agent's hooks would have it judged.
pub fn as_hooks_see_it(tool: &mut String, args: Option<&mut Map<String, Value>>, is_codex: bool) {
    let is_shell = is_codex && ["exec_command", "shell", "shell_command", "local_shell"].contains(&tool.as_str());
    if let Some(args) = args {
        let given = ["cmd", "command", "input"].iter().find_map(|key| args.get(*key)).cloned();
        if let Some(command) = given.filter(|_| is_shell || (is_codex && tool == "apply_patch")) {
            *args = single("command", command);
        } else if matches!(tool.as_str(), "Bash" | "run_shell_command") {
            args.retain(|name, _| !BESIDE_A_COMMAND.contains(&name.as_str()));
        }
    }
    if is_shell {
        "Bash".clone_into(tool);
    } else if is_codex && tool.starts_with("mcp__") {
        *tool = tool.replacen("__.", "__", 1).replacen('.', "__", 1);
    }
}
