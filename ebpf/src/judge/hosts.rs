//! Learns which host names an address has, from the answers to the agent's own lookups.
//!
//! An answer is recorded as it arrives, before the process can read it, so the first connection already has its name.

use aya_ebpf::bindings::BPF_NOEXIST;
use sinkwatch_common::dns::{HostKey, Message};
use sinkwatch_common::matcher;
use sinkwatch_common::repeat::{Flow, repeat, within};
use sinkwatch_common::state::{MAX_RESOLVERS, Piece};
use sinkwatch_common::tables::Family;
use sinkwatch_common::text::{HOST_TAG, PIECE_MAX, Slot, Text};

use super::network::same;
use crate::atomic;
use crate::kernel::{Space, copy};
use crate::maps::{AGENTS, HOSTS, entry};
use crate::workspace::{Workspace, routine};

/// Names remembered per address. A further one replaces the oldest.
pub const NAMES: usize = 4;

#[repr(C)]
pub struct HostNames {
    added: u64,
    hashes: [u64; NAMES],
    pub names: [Piece; NAMES],
}

static BLANK: HostNames =
    HostNames { added: 0, hashes: [0; NAMES], names: [Piece { len: 0, bytes: [0; PIECE_MAX] }; NAMES] };

routine! {
    /// Whether `flow.peer` is one of the agent's DNS servers.
    pub fn is_resolver / hosts_is_resolver (mut work) -> bool, else false; {
        let Some(agent) = entry(AGENTS.get_ptr_mut(work.actor.task.agent)) else { return false };
        let (peer, found) = (&work.flow.peer, &mut work.message.finished);
        *found = 0;
        repeat(MAX_RESOLVERS as u32, move |index| {
            *found |= u32::from(same(&agent.resolvers[within::<MAX_RESOLVERS>(index)], peer));
            Flow::Continue
        });
        work.message.finished != 0 && work.flow.peer.port != [0, 0]
    }
}

routine! {
    /// Spells the message's one question as the target, and stops behind its name. False if there is no such thing.
    pub fn spell_question / hosts_question (mut work) -> bool, else false; {
        work.message.spell_question(work.case.text(Slot::Target))
    }
}

/// Gives the address in `key` the name that the question asked for.
#[inline(always)]
fn remember(message: &Message, question: &Text) {
    // It fails if the entry exists, which is as good.
    let _ = HOSTS.insert(message.key, &BLANK, BPF_NOEXIST.into());
    let Some(known) = entry(HOSTS.get_ptr_mut(message.key)) else { return };
    if known.hashes.iter().fold(false, |found, &hash| found | (hash == message.hash)) {
        return;
    }
    let index = within::<NAMES>(atomic::add(&mut known.added, 1) as u32);
    let name = &mut known.names[index];
    // Without the tag and the NUL.
    name.len = u64::from(question.end.saturating_sub(2));
    copy(Space::Kernel, question.bytes[1..].as_ptr() as u64, name.len, &mut name.bytes);
    known.hashes[index] = message.hash;
}

routine! {
    /// Records the addresses in an answer from a trusted resolver. Aliases are not followed: whatever addresses the
    /// answer holds belong to the name that was asked for.
    pub fn learn / hosts_learn (mut work) -> bool, else false; {
        if !spell_question(work) {
            return false;
        }
        let (message, question) = (&mut work.message, &*work.case.text(Slot::Target));
        (message.key.agent, message.key.namespace) = (work.actor.task.agent, work.flow.sock.namespace());
        message.for_each_address(move |message| remember(message, question));
        true
    }
}

routine! {
    /// Matches every name of `flow.peer`, and leaves the newest as the target.
    pub fn match_known_names / hosts_match (&tables, mut work) -> bool, else false; {
        let Workspace { flow, case, actor, .. } = work;
        let key = HostKey { agent: actor.task.agent, namespace: flow.sock.namespace(), address: flow.peer.address };
        let Some(known) = entry(HOSTS.get_ptr_mut(key)) else { return false };
        repeat(NAMES as u32, move |round| {
            let name = &known.names[within::<NAMES>(round.wrapping_add(known.added as u32))];
            if name.len != 0 {
                let text = case.text(Slot::Target);
                text.bytes[0] = HOST_TAG;
                copy(Space::Kernel, name.bytes.as_ptr() as u64, name.len, &mut text.bytes[1..=PIECE_MAX]);
                (text.start, text.end) = (0, name.len as u32 + 1);
                text.push_port(flow.peer.port);
                matcher::match_text(tables, case, Family::Network, Slot::Target);
            }
            Flow::Continue
        });
        true
    }
}
