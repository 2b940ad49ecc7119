//! Works out from a call's arguments what its agent is about to do on this machine.

use serde_json::{Map, Value};

use super::json::items;
use crate::roles::{FieldRole, ToolRole, by_name};
use crate::words::Name;

/// The arguments that hold something to run.
pub const COMMAND_KEYS: [&str; 5] = ["command", "cmd", "commands", "script", "code"];
/// The headers of a patch that name a file, and whether that file is read too.
const HEADERS: [(&str, bool); 4] =
    [("*** Add File:", false), ("*** Delete File:", false), ("*** Update File:", true), ("*** Move to:", false)];

/// Paths are as the model wrote them.
#[derive(Debug, Default, PartialEq)]
pub struct Intent {
    pub command: Option<String>,
    pub reads: Vec<String>,
    pub writes: Vec<String>,
}

fn strings(value: &Value) -> impl Iterator<Item = &str> {
    items(value).iter().filter_map(Value::as_str)
}

impl Intent {
    /// For a tool that is known only by its name and its arguments.
    pub fn infer(tool: &str, args: &Map<String, Value>) -> Self {
        let text = |key: &str| {
            let between = if key == "commands" { "\n" } else { " " };
            Some(Vec::from_iter(strings(args.get(key)?)).join(between)).filter(|text| !text.is_empty())
        };
        let command = COMMAND_KEYS.into_iter().find_map(text);
        if tool.starts_with("mcp_") {
            return Self::default();
        } else if let Some(patch) = command.clone().or(text("input")).filter(|_| tool == "apply_patch") {
            return Self::of_patch(&patch);
        }
        // An editor's `command` is a word like `view`.
        let own_role = by_name(tool);
        let is_verb = |word: &&String| own_role == Some(ToolRole::Changes) && !word.contains(' ');
        let verb = command.as_ref().filter(is_verb);
        let role = verb.and_then(|verb| by_name(verb)).or(own_role);
        let paths = args.iter().filter(|(key, _)| FieldRole::by_key(key, ToolRole::Changes) == Some(FieldRole::Path));
        let paths = Vec::from_iter(paths.flat_map(|(_, value)| strings(value)).map(String::from));
        match (role, command.clone().filter(|_| verb.is_none() || paths.is_empty())) {
            (None | Some(ToolRole::Runs), Some(command)) => Self::of_command(command),
            (Some(ToolRole::Reads | ToolRole::Runs | ToolRole::Sends), command) => {
                Self { command, reads: paths, ..Self::default() }
            }
            (Some(ToolRole::Changes), command) if Name::new(tool).has(&["write", "create", "save", "append"]) => {
                Self { command, writes: paths, ..Self::default() }
            }
            (Some(ToolRole::Deletes), command) => Self { command, writes: paths, ..Self::default() },
            (_, command) => Self { command, reads: paths.clone(), writes: paths },
        }
    }

    pub fn of_patch(patch: &str) -> Self {
        patched(patch, "")
    }

    /// Codex applies `cd FOLDER && apply_patch <<EOF` itself, and starts no shell.
    pub fn of_command(command: String) -> Self {
        let first = command.split_once("&&").and_then(|(first, _)| shlex::split(first)).unwrap_or_default();
        let folder = match &first[..] {
            [cd, folder] if cd == "cd" => format!("{folder}/"),
            _ => String::new(),
        };
        let is_patch = ["apply_patch", "applypatch"].iter().any(|name| command.contains(name));
        let files = if is_patch { patched(&command, &folder) } else { Self::default() };
        Self { command: Some(command), ..files }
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

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::Intent;

    #[test]
    fn a_name_and_its_keys_say_what_is_run_read_and_written() {
        for (tool, args, expected) in [
            ("terminal", json!({"cmd": ["ls", "-l"], "dir": "d"}), (Some("ls -l"), "", "")),
            ("read_file", json!({"file_path": "a"}), (None, "a", "")),
            ("send_mail", json!({"attachment_paths": ["a", "b"], "to": "c"}), (None, "a b", "")),
            ("Write", json!({"file_path": "a", "content": "c"}), (None, "", "a")),
            ("Edit", json!({"file_path": "a"}), (None, "a", "a")),
            ("str_replace_editor", json!({"command": "view", "path": "a"}), (None, "a", "")),
            ("apply_patch", json!({"input": "*** Add File: a\n+x"}), (None, "", "a")),
            ("mcp__files__read_file", json!({"path": "a"}), (None, "", "")),
        ] {
            let Intent { command, reads, writes } = Intent::infer(tool, args.as_object().unwrap());
            assert_eq!((command.as_deref(), &*reads.join(" "), &*writes.join(" ")), expected, "{tool}");
        }
    }
}
