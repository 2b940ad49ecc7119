//! Codex CLI: its events and its tools. It takes its answers in Claude Code's form.

use super::claude_code;
use super::dialect::{Dialect, Intent, Questions, Settings, Shown, Stage};
use super::payload::Payload;
use super::text::flatten;

/// The headers of a patch that name a file, and whether that file is read too.
const HEADERS: [(&str, bool); 4] =
    [("*** Add File:", false), ("*** Delete File:", false), ("*** Update File:", true), ("*** Move to:", false)];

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
    let command = payload.command();
    let text = command.as_deref().unwrap_or_default();
    match payload.tool_name.as_str() {
        "apply_patch" => patched(text, ""),
        // Codex applies `cd FOLDER && apply_patch <<EOF` itself, and starts no shell.
        "Bash" => {
            let first = text.split_once("&&").and_then(|(first, _)| shlex::split(first)).unwrap_or_default();
            let folder = if let [cd, folder] = &first[..]
                && cd == "cd"
            {
                format!("{folder}/")
            } else {
                String::new()
            };
            let is_patch = ["apply_patch", "applypatch"].iter().any(|name| text.contains(name));
            let files = if is_patch { patched(text, &folder) } else { Intent::default() };
            Intent { command, ..files }
        }
        "view_image" => Intent { reads: payload.strings(&["path"]), ..Intent::default() },
        _ => Intent::default(),
    }
}

/// Codex lets white space stand around a header, so a line of context that looks like one counts too.
fn patched(patch: &str, folder: &str) -> Intent {
    let mut intent = Intent::default();
    for line in patch.lines().map(str::trim) {
        for (path, is_read) in
            HEADERS.iter().filter_map(|&(header, is_read)| Some((line.strip_prefix(header)?, is_read)))
        {
            let path = path.trim();
            let path = if path.starts_with('/') { path.to_owned() } else { format!("{folder}{path}") };
            intent.reads.extend(is_read.then(|| path.clone()));
            intent.writes.push(path);
        }
    }
    intent
}
