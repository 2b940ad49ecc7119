//! Works out who could answer a question.

use std::fs::{self, File};

use sinkwatch_api::notice::terminal_of;
use sinkwatch_api::protocol::hook::Asking;
use sinkwatch_host::process::Stat;

use super::dialect::Questions;
use super::payload::Payload;

/// The host is the hook's parent, or that of a shell or two between them.
const MAX_ANCESTORS: usize = 3;

fn ancestors() -> impl Iterator<Item = u32> {
    std::iter::successors(Some(std::os::unix::process::parent_id()), |&pid| Some(Stat::of(pid)?.parent))
        .take(MAX_ANCESTORS)
}

/// The arguments of the host, if it is `program` or a script of that name.
fn arguments_of(program: &str) -> Option<(u32, Vec<String>)> {
    ancestors().find_map(|pid| {
        let line = fs::read_to_string(format!("/proc/{pid}/cmdline")).ok()?;
        let words: Vec<_> = line.split_terminator('\0').map(str::to_owned).collect();
        let is_host =
            |word: &String| word.rsplit('/').next().is_some_and(|name| name.split('.').next() == Some(program));
        words.iter().any(is_host).then_some((pid, words))
    })
}

pub fn terminal() -> Option<File> {
    ancestors().find_map(terminal_of)
}

pub fn asking(questions: &Questions, payload: &Payload) -> Asking {
    match questions {
        Questions::Asked => by_mode(payload),
        Questions::Held { program, batch } => held(program, batch),
    }
}

/// In its other modes Claude Code may answer for the user, and then nobody has consented.
fn by_mode(payload: &Payload) -> Asking {
    let is = |name, value: &str| std::env::var_os(name).is_some_and(|it| it == value);
    match payload.permission_mode.as_deref() {
        _ if is("CLAUDE_CODE_ENTRYPOINT", "sdk-cli") => Asking::Nobody,
        Some("dontAsk") => Asking::Unattended,
        None | Some("default" | "acceptEdits" | "plan") => Asking::Host,
        Some(_) if is("CLAUDE_CODE_SESSION_ATTENDED", "0") => Asking::Unattended,
        Some(_) => Asking::Held,
    }
}

fn held(program: &str, batch: &[&str]) -> Asking {
    let is_batch = |(pid, words): (u32, Vec<String>)| {
        terminal_of(pid).is_none() || words.iter().any(|word| batch.contains(&word.split('=').next().unwrap_or(word)))
    };
    if arguments_of(program).is_some_and(is_batch) { Asking::Unattended } else { Asking::Held }
}
