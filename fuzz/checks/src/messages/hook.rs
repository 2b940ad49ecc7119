//! No text keeps a hook's payload from being read, and each host's reading of one comes to an end.

use serde_json::{Value, json};
use sinkwatch_hooks::hook::payload::Payload;
use sinkwatch_hooks::hook::{claude_code, codex, gemini, text};

pub fn seeds() -> [Value; 4] {
    let patch = "cd 'a b' && apply_patch <<E\n*** Update File: a\n*** Move to: /b\nE";
    [
        ("Bash", json!({"command": patch}), json!({"stdout": "a", "code": 1})),
        ("Read", json!({"file_path": "a"}), json!({"file": {"content": "a"}})),
        ("Grep", json!({"path": "a"}), json!({"content": "a:1:b"})),
        ("read_many_files", json!({"paths": ["a"]}), json!({"llmContent": "--- a ---\nFile: b"})),
    ]
    .map(|(tool, input, response)| {
        json!({"hook_event_name": "PostToolUse", "tool_name": tool, "tool_input": input, "tool_response": response})
    })
}

pub fn check(input: &[u8]) {
    let units: Vec<_> = input.as_chunks().0.iter().take(64).map(|&unit| u16::from_le_bytes(unit)).collect();
    let escaped: String = units.iter().map(|unit| format!("\\u{unit:04x}")).collect();
    let prompt = Payload::read(format!(r#"{{"hook_event_name": "e", "prompt": "{escaped}"}}"#).as_bytes());
    assert_eq!(prompt.unwrap().prompt, String::from_utf16_lossy(&units));

    let Ok(payload) = Payload::read(input) else { return };
    for dialect in [claude_code::DIALECT, codex::DIALECT, gemini::DIALECT] {
        assert!((dialect.intent)(&payload).command.is_none_or(|command| !command.is_empty()));
        assert!(!text::pieces(&(dialect.shown)(&payload).text).is_empty());
    }
}
