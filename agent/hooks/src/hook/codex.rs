//! Codex CLI: its events and its tools. It takes its answers in Claude Code's form.

use super::claude_code;
use super::dialect::{Dialect, Intent, Questions, Settings, Shown, Stage};
use super::payload::Payload;
use super::text::flatten;

pub const DIALECT: Dialect = Dialect {
    name: "codex",
    program: "codex",
    events: &[
        ("UserPromptSubmit", Stage::Prompt),
        ("PreToolUse", Stage::Before),
        ("PostToolUse", Stage::After),
        ("SessionEnd", Stage::End),
        ("SessionStart", Stage::Start),
    ],
    bystanders: claude_code::DIALECT.bystanders,
    timeout: 600,
    // Told to ask, it runs the call.
    questions: Questions::Held { program: "codex", batch: &["exec", "e", "review"] },
    intent,
    shown: |payload| Shown { text: flatten(&payload.tool_response), ..Shown::default() },
    spell: claude_code::spell,
    settings: Settings {
        folder: ".codex",
        moved_by: ("CODEX_HOME", ""),
        user_file: "hooks.json",
        project_file: "hooks.json",
        allows_comments: false,
        ticks: 1,
    },
};

fn intent(payload: &Payload) -> Intent {
    match payload.tool_name.as_str() {
        "apply_patch" => Intent::of_patch(&payload.command().unwrap_or_default()),
        "Bash" => payload.command().map(Intent::of_command).unwrap_or_default(),
        "view_image" => Intent { reads: payload.strings(&["path"]), ..Intent::default() },
        _ => Intent::default(),
    }
}
