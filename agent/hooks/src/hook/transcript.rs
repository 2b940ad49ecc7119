//! Reads from a host's transcript what its hooks are not told: where a conversation comes from, and what Codex showed its
//! model of a command that was still running.
//!
//! All three hosts write a JSON object a line, and their members do not clash. A line that is not understood is skipped.

use std::collections::HashMap;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom};
use std::path::Path;

use jiff::{SignedDuration, Timestamp};
use serde::Deserialize;
use serde_json::Value;
use sinkwatch_api::protocol::conversation::Commands;
use sinkwatch_engine::conversation::mend_surrogates;

use super::text::flatten;

const MAX_LINE_BYTES: u64 = 64 << 20;
const RUNNING: &str = "Process running with session ID ";
/// A line is stamped as it is written, which may be after its call has begun.
const STAMP_DELAY: SignedDuration = SignedDuration::from_secs(1);

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Line {
    #[serde(rename = "type")]
    kind: String,
    // Claude Code's.
    message: Value,
    request_session_id: Option<String>,
    forked_from: Value,
    is_compact_summary: bool,
    // Codex's.
    payload: Value,
    timestamp: Value,
    // Gemini's.
    session_id: Option<String>,
    tool_calls: Vec<Value>,
    // When it replaces the whole history.
    #[serde(rename = "$set")]
    set: Value,
}

/// The id that Gemini CLI began with. It takes another whenever it falls back to another model, even within a call.
pub fn first_session_id(path: &Path) -> Option<String> {
    let mut line = String::new();
    open(path)?.take(MAX_LINE_BYTES).read_line(&mut line).ok()?;
    serde_json::from_str::<Line>(&line).ok()?.session_id
}

/// Whether Gemini CLI has noted a cancelled call behind `offset`. It does not stop a hook that it no longer waits for.
pub fn has_cancelled(path: &Path, offset: u64) -> bool {
    let mut cancelled = false;
    if let Some(mut file) = open(path).take_if(|file| file.seek(SeekFrom::Start(offset)).is_ok()) {
        let _ =
            each_line(&mut file, |line, _| cancelled |= line.tool_calls.iter().any(|it| it["status"] == "cancelled"));
    }
    cancelled
}

/// None if the host keeps none or has not begun it, or if the policy keeps it from the hook.
pub fn open(path: &Path) -> Option<BufReader<File>> {
    // To open a pipe would be to wait for ever.
    path.is_file().then(|| File::open(path).ok()).flatten().map(BufReader::new)
}

/// Visits each line that has been written to its end, with the number of bytes up to there.
fn each_line(mut input: impl BufRead, mut visit: impl FnMut(Line, u64)) -> io::Result<()> {
    let (mut bytes, mut offset) = (Vec::new(), 0);
    loop {
        bytes.clear();
        let length = input.by_ref().take(MAX_LINE_BYTES).read_until(b'\n', &mut bytes)? as u64;
        if !bytes.ends_with(b"\n") && length < MAX_LINE_BYTES {
            return Ok(());
        }
        offset += length;
        mend_surrogates(&mut bytes);
        if let Ok(line) = serde_json::from_slice(&bytes) {
            visit(line, offset);
        }
    }
}

#[derive(Debug, Default, PartialEq)]
pub struct Origin {
    /// The session that it was forked from.
    pub parent: Option<String>,
    /// The model has spoken in this session itself, or in one that is not named.
    pub had_turns: bool,
    /// The call that was asked after is there, and so is all that came before it.
    pub has_call: bool,
}

pub fn origin(input: impl BufRead, session: &str, call: &str) -> io::Result<Origin> {
    let (mut origin, mut has_summary, mut holds_copy) = (Origin::default(), false, false);
    each_line(input, |line, _| {
        let Line { kind, message, payload, .. } = &line;
        has_summary |= line.is_compact_summary;
        match kind.as_str() {
            "assistant" => {
                let mut blocks = message["content"].as_array().into_iter().flatten();
                origin.has_call |= blocks.any(|block| block["id"] == call);
                let source = line.forked_from["sessionId"].as_str().or(line.request_session_id.as_deref());
                match source.filter(|&source| source != session) {
                    // After several forks the last is the nearest, and has what the others saw.
                    Some(source) => origin.parent = Some(source.into()),
                    None => origin.had_turns |= message["model"] != "<synthetic>",
                }
            }
            "session_meta" if payload["id"] == session => {
                origin.parent = payload["forked_from_id"].as_str().map(String::from);
                // With an ordinal it refers to its parent's turns, and without it repeats them.
                holds_copy = origin.parent.is_some() && payload["forked_from_ordinal_exclusive"].is_null();
            }
            "response_item" => {
                origin.has_call |= payload["call_id"] == call;
                origin.had_turns |= !holds_copy && (payload["role"] == "assistant" || payload["call_id"].is_string());
            }
            "gemini" => origin.had_turns = true,
            _ => {
                let mut messages = line.set["messages"].as_array().into_iter().flatten();
                origin.had_turns |= messages.any(|message| message["type"] == "gemini");
            }
        }
    })?;
    origin.had_turns |= has_summary && origin.parent.is_none();
    Ok(origin)
}

/// What Codex showed its model, and no hook.
#[derive(Debug, PartialEq)]
pub struct EarlyOutput {
    pub call: String,
    pub text: String,
    pub of: Commands,
}

/// Also returns how many bytes need not be read again: those up to the last output, as a call after that has yet to be
/// paired with its own.
pub fn early_outputs(input: impl BufRead) -> io::Result<(Vec<EarlyOutput>, u64)> {
    let (mut found, mut done, mut calls) = (Vec::new(), 0, HashMap::new());
    each_line(input, |Line { kind, payload, timestamp, .. }, offset| {
        let Some(call) = payload["call_id"].as_str().filter(|_| kind == "response_item").map(String::from) else {
            return;
        };
        let item = payload["type"].as_str().unwrap_or_default();
        if !item.ends_with("_output") {
            // In code mode a script shows what it likes of the commands that it starts. One that writes to a command, or
            // is waited for, can show those of any time.
            let is_self_contained = payload["input"].as_str().is_some_and(|script| !script.contains("write_stdin"));
            let start =
                timestamp.as_str().and_then(|time| time.parse::<Timestamp>().ok()?.checked_sub(STAMP_DELAY).ok());
            calls.insert(call, start.filter(|_| is_self_contained));
            return;
        }
        done = offset;
        let text = match &payload["output"] {
            Value::Array(parts) => flatten(&parts.iter().map(|part| part["text"].clone()).collect()),
            output => flatten(output),
        };
        // The header is Codex's own, so a command cannot forge it.
        let Some((header, shown)) =
            text.split_once("\nOutput:\n").filter(|(_, shown)| !shown.trim().is_empty() || text.contains(RUNNING))
        else {
            return;
        };
        let of = match header.lines().find_map(|line| line.strip_prefix(RUNNING)) {
            Some(task) => Commands::Tasks(vec![task.into()]),
            None if header.starts_with("Script ") => {
                Commands::UnfinishedSince(calls.remove(&call).flatten().unwrap_or(Timestamp::UNIX_EPOCH))
            }
            None => return,
        };
        found.push(EarlyOutput { call, text: shown.into(), of });
    })?;
    Ok((found, done))
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    fn lines(values: &[Value]) -> Vec<u8> {
        values.iter().flat_map(|value| format!("{value}\n").into_bytes()).collect()
    }

    #[test]
    fn the_parent_is_the_nearest_and_only_the_hosts_own_members_name_it() {
        let turn = |source: &str| json!({"type": "assistant", "requestSessionId": source, "message": {}});
        let quoting = json!({"type": "user", "message": {"content": turn("forged").to_string()}});
        let found = origin(&lines(&[turn("first"), turn("second"), quoting])[..], "own", "call").unwrap();
        assert_eq!(found, Origin { parent: Some("second".into()), ..Origin::default() });

        let summary = json!({"type": "user", "isCompactSummary": true});
        assert!(origin(&lines(&[summary])[..], "own", "call").unwrap().had_turns);
        let notice = json!({"type": "assistant", "message": {"model": "<synthetic>"}});
        assert_eq!(origin(&lines(&[notice])[..], "own", "call").unwrap(), Origin::default());
    }

    #[test]
    fn output_is_early_by_its_header_and_half_a_line_is_left_for_later() {
        let output = |call, text: String| json!({"type": "response_item", "payload": {"type": "function_call_output", "call_id": call, "output": text}});
        let whole = lines(&[
            output("a", format!("Chunk ID: 1\n{RUNNING}7\nOutput:\nearly")),
            output("b", format!("Chunk ID: 2\nProcess exited with code 0\nOutput:\n{RUNNING}8\nOutput:\nforged")),
        ]);
        let input = [&whole[..], br#"{"type": "response_item""#].concat();
        let early = EarlyOutput { call: "a".into(), text: "early".into(), of: Commands::Tasks(vec!["7".into()]) };
        assert_eq!(early_outputs(&input[..]).unwrap(), (vec![early], whole.len() as u64));
    }
}
