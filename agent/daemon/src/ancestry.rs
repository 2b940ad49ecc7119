//! Finds the program that started a hook or an MCP proxy, behind the shells that it was started through.

use std::collections::VecDeque;

use sinkwatch_api::protocol::gateway::OnBehalf;
use sinkwatch_common::announced::MAX_HOOK_LINE;
use sinkwatch_common::event::Event;
use sinkwatch_gate::sender::Sender;
use sinkwatch_host::files;
use sinkwatch_host::process::Stat;

use crate::context::Context;

pub const WRAPPERS: [&str; 10] = ["sh", "ash", "bash", "dash", "fish", "ksh", "mksh", "zsh", "busybox", "timeout"];
const MAX_WRAPPERS: usize = 4;
const MAX_STARTS: usize = 1024;

pub struct Client {
    pub pid: u32,
    /// Its child: the sender, or a shell above the sender.
    pub child: u32,
}

/// The command lines of the latest programs that were started outside any call. `/proc` cannot tell: a shell replaces
/// itself with its last command.
#[derive(Default)]
pub struct Starts(VecDeque<(Client, Vec<u8>)>);

impl Starts {
    pub fn note(&mut self, exec: &Event, arguments: &[u8]) {
        if arguments.len() <= MAX_HOOK_LINE {
            self.0.truncate(MAX_STARTS - 1);
            self.0.push_front((Client { pid: exec.other, child: exec.pid }, arguments.to_vec()));
        }
    }

    /// That with which the client started its child.
    pub fn first(&self, client: &Client) -> Option<&[u8]> {
        let mut oldest_first = self.0.iter().rev();
        oldest_first.find(|(it, _)| (it.pid, it.child) == (client.pid, client.child)).map(|(_, line)| &line[..])
    }
}

fn is_wrapper(pid: u32) -> bool {
    // A daemon that is not root cannot look up another user's program, but its own name for itself.
    let program = files::read_link(format!("/proc/{pid}/exe"))
        .or_else(|_| files::read(format!("/proc/{pid}/comm")).map(|name| name.trim_end().into()));
    program.is_ok_and(|path| path.file_name().is_some_and(|name| WRAPPERS.iter().any(|wrapper| name == *wrapper)))
}

/// A gateway's client, or else the nearest ancestor that is not a shell. From inside an agent, a shell that is the agent's root counts.
pub fn client_of(cx: &Context, sender: &Sender) -> Option<Client> {
    if let Some(OnBehalf { pid, .. }) = sender.on_behalf.filter(|it| it.pid != sender.pid) {
        return Some(Client { pid, child: sender.pid });
    }
    let parent = |child| Some(Client { pid: Stat::of(child)?.parent, child });
    let mut client = parent(sender.pid)?;
    for _ in 0..MAX_WRAPPERS {
        let within_agent = is_fellow(cx, sender, client.pid);
        match parent(client.pid).filter(|_| is_wrapper(client.pid)) {
            Some(next) if next.pid > 1 && (!within_agent || is_fellow(cx, sender, next.pid)) => client = next,
            _ => break,
        }
    }
    Some(client)
}

/// Whether `pid` is in the sender's agent, and not sealed.
pub fn is_fellow(cx: &Context, sender: &Sender, pid: u32) -> bool {
    let task = cx.kernel.as_ref().and_then(|kernel| kernel.maps.tasks.get(pid));
    task.is_some_and(|task| Some(task.agent) == sender.enrolled && !task.is_sealed())
}
