//! Sorts out, among a coding agent's events, those that no tool call caused.
//!
//! The starts of sinkwatch's own hooks are not logged. Each kind is listed on the host's `stand` record instead, for
//! `learn` and `policy diff`. The client's own work is logged, with a mark by which `events` folds it.
//!
//! Neither holds for an event that broke a rule, has labels or belongs to a tool call. And only the start of a hook and
//! its connection to the daemon are left out, so whatever else a process does in a hook's name is logged.

use std::collections::{HashMap, VecDeque};
use std::path::Path;

use sinkwatch_api::record::{HookProgram, Kind, Record};
use sinkwatch_common::event::Event;
use sinkwatch_common::state::{AgentId, Call, CallId};
use sinkwatch_gate::sender::Sender;
use sinkwatch_host::files;

use crate::ancestry::WRAPPERS;
use crate::state::State;

const HOSTS: [&str; 3] = ["claude-code", "codex", "gemini"];
const CLIENT_PROGRAMS: [&str; 3] = ["claude", "codex", "gemini"];
const SYSTEM_FOLDERS: [&str; 3] = ["/bin", "/usr/bin", "/usr/local/bin"];
/// For each agent. Further ones are logged.
const MAX_HOOK_PROGRAMS: usize = 8;
const MAX_CONNECTING: usize = 64;

enum Phase {
    /// The agent is a client that has reached no server yet, so no model can have chosen what it does.
    Starting,
    /// From then on only the work of this process, which is the client itself, counts as its own.
    Running(u32),
    NoClient,
}

#[derive(Default)]
struct Agent {
    /// None before its first program.
    phase: Option<Phase>,
    hook_programs: Vec<HookProgram>,
    /// A `stand` record has listed them.
    listed: bool,
    /// The hooks that have started and not yet connected.
    connecting: VecDeque<u32>,
}

#[derive(Default)]
pub struct OwnWork(HashMap<AgentId, Agent>);

fn file_name(path: &str) -> &str {
    path.rsplit('/').next().unwrap_or(path)
}

fn is_hook_command(words: &[String]) -> bool {
    let [program, hook, host, rest @ ..] = words else { return false };
    let has_plain_end = match rest {
        [flag, seconds] => flag == "--timeout" && seconds.parse::<u32>().is_ok(),
        rest => rest.is_empty(),
    };
    file_name(program) == "sinkwatch" && hook == "hook" && HOSTS.contains(&host.as_str()) && has_plain_end
}

/// A system shell whose whole script is a hook's command. If that turns out to be another program, that one is logged.
fn is_hook_shell(target: &str, args: &[String]) -> bool {
    let [_, flag, script] = args else { return false };
    let is_shell =
        target.rsplit_once('/').is_some_and(|(at, name)| SYSTEM_FOLDERS.contains(&at) && WRAPPERS.contains(&name));
    // Quoting the words gives the script back only if it has no operator, redirection or expansion.
    let is_plain = |words: &[String]| shlex::try_join(words.iter().map(String::as_str)).is_ok_and(|it| it == *script);
    is_shell
        && matches!(flag.as_str(), "-c" | "-lc")
        && shlex::split(script).is_some_and(|words| is_hook_command(&words) && is_plain(&words))
}

/// Whether the process runs this very binary, from `path`. A hook waits for the daemon, so it is still there.
fn runs_sinkwatch(pid: u32, path: &str) -> bool {
    let program = format!("/proc/{pid}/exe");
    let identity = |path: &str| files::metadata(path).ok().map(|file| (file.device, file.inode));
    files::read_link(&program).is_ok_and(|found| found == Path::new(path))
        && identity(&program).is_some_and(|found| Some(found) == identity("/proc/self/exe"))
}

fn is_unremarkable(record: &Record) -> bool {
    let details = &record.details;
    matches!(record.kind, Kind::Exec | Kind::Connect | Kind::Write)
        && record.rule.is_none()
        && record.labels.is_empty()
        && details.inherited.is_none()
        && !details.deleted
}

impl Agent {
    fn is_hook_start(&mut self, pid: u32, record: &Record) -> bool {
        let args = record.details.args.as_deref().filter(|_| !record.details.truncated).unwrap_or_default();
        let is_hook = is_hook_command(args) && runs_sinkwatch(pid, &record.target);
        if !is_hook && !is_hook_shell(&record.target, args) {
            return false;
        }
        if is_hook {
            self.connecting.truncate(MAX_CONNECTING - 1);
            self.connecting.push_front(pid);
        }
        let (target, program) = (record.target.clone(), record.details.program.clone());
        let start = HookProgram { target, program, args: args.to_vec() };
        if self.hook_programs.contains(&start) {
            return true;
        }
        let has_room = self.hook_programs.len() < MAX_HOOK_PROGRAMS;
        self.hook_programs.extend(has_room.then_some(start));
        // One that comes too late for the list is logged once.
        has_room && !self.listed
    }

    /// Whether an event outside any call is the client's own work.
    fn follow(&mut self, pid: u32, record: &Record) -> bool {
        if let Some(name) = record.details.args.iter().flatten().next() {
            let is_client = CLIENT_PROGRAMS.contains(&file_name(name));
            self.phase.get_or_insert(if is_client { Phase::Starting } else { Phase::NoClient });
        }
        if matches!(self.phase, Some(Phase::Starting))
            && record.kind == Kind::Connect
            && !record.target.starts_with("unix:")
        {
            self.phase = Some(Phase::Running(pid));
        }
        match self.phase {
            Some(Phase::Starting) => true,
            Some(Phase::Running(client)) => pid == client,
            Some(Phase::NoClient) | None => false,
        }
    }
}

impl OwnWork {
    /// Marks the record if it is a client's own work. Returns false if it is not to be logged.
    pub fn sort(&mut self, state: &State, event: &Event, record: &mut Record, is_host: bool) -> bool {
        if event.call != CallId(0) {
            let is_helper =
                state.calls.live.calls.get(&event.call).is_some_and(|it| it.role == Call::STANDING | Call::HOSTED);
            record.details.housekeeping = is_helper && is_unremarkable(record);
            return true;
        }
        if !self.0.contains_key(&event.agent) {
            self.0.retain(|id, _| state.cx.agents.contains_key(id));
        }
        let agent = self.0.entry(event.agent).or_default();
        let is_clients = agent.follow(event.pid, record) || is_host;
        if record.inferred || !is_unremarkable(record) {
            return true;
        }
        if record.kind == Kind::Exec && agent.is_hook_start(event.pid, record) {
            return false;
        }
        if let Some(socket) = record.target.strip_prefix("unix:")
            && let Some(at) = agent.connecting.iter().position(|&pid| pid == event.pid)
            && files::canonicalize(state.cx.home.socket()).is_ok_and(|own| own == Path::new(socket))
        {
            agent.connecting.remove(at);
            return false;
        }
        record.details.housekeeping = is_clients;
        true
    }

    /// For the `stand` record of the host `pid`, whose start is now over: how its hooks are started.
    pub fn list_hook_programs(&mut self, sender: &Sender, pid: u32) -> Vec<HookProgram> {
        let Some(agent) = sender.enrolled.and_then(|id| self.0.get_mut(&id)) else { return Vec::new() };
        (agent.listed, agent.phase) = (true, Some(Phase::Running(pid)));
        agent.hook_programs.clone()
    }
}

#[cfg(test)]
mod tests {
    use super::is_hook_shell;

    #[test]
    fn a_shell_is_a_hooks_only_if_its_script_is_nothing_else() {
        let is_hooks = |shell, script: &str| is_hook_shell(shell, &["sh", "-c", script].map(String::from));
        assert!(is_hooks("/usr/bin/dash", "/usr/bin/sinkwatch hook codex"));
        assert!(is_hooks("/usr/bin/bash", "'/my tools/sinkwatch' hook gemini --timeout 600"));
        assert!(!is_hooks("/tmp/bash", "/usr/bin/sinkwatch hook codex"));
        for script in [
            "id;/x/sinkwatch hook codex",
            "$(id)/sinkwatch hook codex",
            "sinkwatch hook codex # x",
            "A=/sinkwatch hook codex",
            "sinkwatch hook codex >f",
        ] {
            assert!(!is_hooks("/usr/bin/dash", script), "{script}");
        }
    }
}
