//! Gemini CLI: its events, its tools and its answers.

use std::path::Path;

use serde_json::{Value, json};

use super::dialect::{Answer, Dialect, Intent, Questions, Settings, Shown, Stage};
use super::payload::Payload;
use super::text::flatten;

pub const DIALECT: Dialect = Dialect {
    name: "gemini",
    program: "gemini",
    events: &[
        ("BeforeAgent", Stage::Prompt),
        ("BeforeTool", Stage::Before),
        ("AfterTool", Stage::After),
        ("SessionEnd", Stage::End),
    ],
    bystanders: &[
        "SessionStart",
        "Notification",
        "PreCompress",
        "AfterAgent",
        "BeforeModel",
        "AfterModel",
        "BeforeToolSelection",
    ],
    timeout: 60,
    // Later versions have an undocumented `ask`. Earlier ones would run the call, and a payload names no version.
    questions: Questions::Held { program: "gemini", batch: &["-p", "--prompt"] },
    intent,
    shown,
    spell,
    settings: Settings {
        folder: ".gemini",
        moved_by: ("GEMINI_CLI_HOME", ".gemini"),
        user_file: "settings.json",
        project_file: "settings.json",
        allows_comments: true,
        ticks: 1000,
    },
};

fn intent(payload: &Payload) -> Intent {
    let paths = || payload.strings(&["file_path", "absolute_path", "dir_path", "path"]);
    match payload.tool_name.as_str() {
        "run_shell_command" => Intent { command: payload.command(), ..Intent::default() },
        "read_file" | "grep_search" | "search_file_content" => Intent { reads: paths(), ..Intent::default() },
        // These may be globs. What they came to is checked afterwards.
        "read_many_files" => Intent { reads: payload.strings(&["include", "paths"]), ..Intent::default() },
        "write_file" => Intent { writes: paths(), ..Intent::default() },
        "replace" => Intent { reads: paths(), writes: paths(), command: None },
        _ => Intent::default(),
    }
}

fn shown(payload: &Payload) -> Shown {
    let response = &payload.tool_response;
    let text = match response.get("llmContent") {
        Some(content) if content.get("inlineData").is_some() => String::new(),
        Some(content) => flatten(&json!([content, response["error"]["message"]])),
        None => flatten(response),
    };
    let quoted = match payload.tool_name.as_str() {
        "read_many_files" => {
            text.lines().filter_map(|line| line.strip_prefix("--- ")?.strip_suffix(" ---")).map(String::from).collect()
        }
        "grep_search" | "search_file_content" => {
            let folder = payload.strings(&["dir_path", "path"]).pop().unwrap_or_default();
            let names = text.lines().filter_map(|line| line.strip_prefix("File: "));
            names.map(|name| Path::new(&folder).join(name).display().to_string()).collect()
        }
        _ => Vec::new(),
    };
    Shown { text, quoted, blank: None }
}

fn spell(event: &str, answer: Answer) -> Option<Value> {
    Some(match answer {
        // Given no output, it would show the user our standard error.
        Answer::NoObjection => json!({}),
        Answer::Warn(warning) => json!({"systemMessage": warning}),
        Answer::Explain(text) => json!({"hookSpecificOutput": {"hookEventName": event, "additionalContext": text}}),
        Answer::Deny(reason) | Answer::Withhold { reason, .. } | Answer::Ask { reason, .. } => {
            json!({"decision": "deny", "reason": reason})
        }
    })
}
