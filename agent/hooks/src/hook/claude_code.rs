//! Claude Code: its events, its tools and its answers.

use serde_json::{Value, json};

use super::dialect::{Answer, Dialect, Intent, Questions, Settings, Shown, Stage};
use super::payload::Payload;
use super::text::flatten;

/// A line of a search's output starts with a path, which ends at one of its first few colons or dashes.
const MAX_SEPARATORS: usize = 64;

pub const DIALECT: Dialect = Dialect {
    name: "claude-code",
    program: "claude",
    events: &[
        ("UserPromptSubmit", Stage::Prompt),
        ("PreToolUse", Stage::Before),
        ("PostToolUse", Stage::After),
        ("PostToolUseFailure", Stage::After),
        ("SessionEnd", Stage::End),
        ("SessionStart", Stage::Start),
    ],
    bystanders: &[
        "SessionStart",
        "Notification",
        "PermissionRequest",
        "PreCompact",
        "PostCompact",
        "Stop",
        "SubagentStart",
        "SubagentStop",
    ],
    timeout: 600,
    questions: Questions::Asked,
    intent,
    shown,
    spell,
    settings: Settings {
        folder: ".claude",
        moved_by: ("CLAUDE_CONFIG_DIR", ""),
        user_file: "settings.json",
        // The one that is not committed, as the command names a path on this machine.
        project_file: "settings.local.json",
        allows_comments: false,
        ticks: 1,
    },
};

fn intent(payload: &Payload) -> Intent {
    let paths = || payload.strings(&["file_path", "notebook_path", "path"]);
    match payload.tool_name.as_str() {
        "Bash" | "Monitor" | "PowerShell" => Intent { command: payload.command(), ..Intent::default() },
        "Read" | "NotebookRead" | "Grep" => Intent { reads: paths(), ..Intent::default() },
        "Write" => Intent { writes: paths(), ..Intent::default() },
        "Edit" | "MultiEdit" | "NotebookEdit" => Intent { reads: paths(), writes: paths(), command: None },
        _ => Intent::default(),
    }
}

fn shown(payload: &Payload) -> Shown {
    let response = &payload.tool_response;
    // The rest of these responses is for the host: the model does not see it, or wrote it.
    let seen = match payload.tool_name.as_str() {
        _ if response.is_null() => &payload.error,
        _ if !response.is_object() => response,
        "Read" if response["file"]["base64"].is_string() => &Value::Null,
        "Read" => response["file"].get("content").unwrap_or(response),
        "WebFetch" => response.get("result").unwrap_or(response),
        "Write" | "Edit" | "MultiEdit" => &Value::Null,
        _ => response,
    };
    let text = flatten(seen);
    if payload.tool_name == "Bash" {
        let blank = json!({"stdout": "", "stderr": "", "interrupted": false, "isImage": false});
        return Shown { text, blank: Some(blank), ..Shown::default() };
    }
    // A list of names quotes nothing. In a response of any other shape, each line may.
    if payload.tool_name != "Grep" || response["mode"] == "files_with_matches" {
        return Shown { text, ..Shown::default() };
    }
    let starts =
        text.lines().flat_map(|line| line.match_indices([':', '-']).take(MAX_SEPARATORS).map(|(at, _)| &line[..at]));
    let quoted = starts.filter(|start| payload.cwd.join(start).is_file()).map(String::from).collect();
    // The host ignores a replacement that has not the tool's own shape.
    Shown { text, quoted, blank: Some(json!({"mode": "content", "numFiles": 0, "filenames": [], "content": ""})) }
}

/// Codex takes the same, as long as it is not told to ask.
pub fn spell(event: &str, answer: Answer) -> Option<Value> {
    let mut specific = match answer {
        Answer::NoObjection => return None,
        Answer::Warn(warning) => return Some(json!({"systemMessage": warning})),
        Answer::Withhold { reason, blank } => {
            let mut answer = json!({"decision": "block", "reason": reason});
            if let Some(blank) = blank {
                answer["hookSpecificOutput"] = json!({"hookEventName": event, "updatedToolOutput": blank});
            }
            return Some(answer);
        }
        Answer::Explain(text) => json!({"additionalContext": text}),
        Answer::Deny(reason) => json!({"permissionDecision": "deny", "permissionDecisionReason": reason}),
        Answer::Ask { reason, input: None } => json!({"permissionDecision": "ask", "permissionDecisionReason": reason}),
        Answer::Ask { reason, input } => {
            json!({"permissionDecision": "ask", "permissionDecisionReason": reason, "updatedInput": input})
        }
    };
    specific["hookEventName"] = event.into();
    Some(json!({"hookSpecificOutput": specific}))
}
