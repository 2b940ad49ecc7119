//! Learns which host names an address has, from the answers to the agent's own lookups.
//!
//! An answer is recorded as it arrives, before the process can read it, so the first connection already has its name.

use aya_ebpf::bindings::BPF_NOEXIST;
use sinkwatch_common::matcher;
use sinkwatch_common::repeat::{Flow, repeat, within};
use sinkwatch_common::state::{AgentId, MAX_RESOLVERS, Piece};
use sinkwatch_common::tables::Family;
use sinkwatch_common::text::{HOST_TAG, LOOKUP_TAG, PIECE_MAX, Slot, Text};

use super::network::same;
use super::report::mix;
use crate::atomic;
use crate::kernel::{Space, copy, mapped};
use crate::maps::{AGENTS, HOSTS, entry};
use crate::workspace::{Workspace, routine};

/// Names remembered per address. A further one replaces the oldest.
const NAMES: usize = 4;
pub const MESSAGE_MAX: usize = 4096;
const HEADER: u32 = 12;

#[repr(C)]
#[derive(Clone, Copy)]
pub struct HostKey {
    agent: AgentId,
    /// Anyone can make a network namespace, and play the resolver in it.
    namespace: u64,
    address: [u8; 16],
}

#[repr(C)]
pub struct HostNames {
    added: u64,
    hashes: [u64; NAMES],
    names: [Piece; NAMES],
}

static BLANK: HostNames =
    HostNames { added: 0, hashes: [0; NAMES], names: [Piece { len: 0, bytes: [0; PIECE_MAX] }; NAMES] };

/// A DNS message, and the state of reading it.
#[repr(C)]
pub struct Message {
    pub len: u32,
    at: u32,
    /// Bytes left in the current label, or records left in the answer.
    left: u32,
    finished: u32,
    hash: u64,
    key: HostKey,
    pub bytes: [u8; MESSAGE_MAX],
}

impl Message {
    #[inline(always)]
    fn byte(&self, at: u32) -> u8 {
        self.bytes[within::<MESSAGE_MAX>(at)]
    }

    #[inline(always)]
    fn number(&self, at: u32) -> u32 {
        u32::from(self.byte(at)) << 8 | u32::from(self.byte(at.wrapping_add(1)))
    }
}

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
        let (message, text) = (&mut work.message, work.case.text(Slot::Target));
        text.clear();
        if message.len <= HEADER || message.number(4) != 1 {
            return false;
        }
        (message.at, message.left, message.finished, message.hash) = (HEADER, 0, 0, 1);
        repeat(PIECE_MAX as u32 - 1, move |_| {
            if message.at >= message.len {
                return Flow::Break;
            }
            let byte = message.byte(message.at);
            message.at += 1;
            let spelt = if message.left != 0 {
                message.left -= 1;
                // A dot or NUL inside a label must not read as the end of one.
                if byte == b'.' || !byte.is_ascii_graphic() { b'!' } else { byte.to_ascii_lowercase() }
            } else if byte == 0 || byte > 63 {
                message.finished = u32::from(byte == 0 && !text.is_empty());
                return Flow::Break;
            } else {
                message.left = byte.into();
                if text.is_empty() { LOOKUP_TAG } else { b'.' }
            };
            message.hash = mix(message.hash, spelt.into());
            text.push(spelt);
            Flow::Continue
        });
        if work.message.finished == 0 {
            work.case.text(Slot::Target).clear();
            return false;
        }
        work.case.text(Slot::Target).push(0);
        true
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
        const A: u32 = 1;
        const AAAA: u32 = 28;
        if !spell_question(work) {
            return false;
        }
        let (message, question) = (&mut work.message, &*work.case.text(Slot::Target));
        (message.key.agent, message.key.namespace) = (work.actor.task.agent, work.flow.sock.namespace());
        // Past the question's type and class.
        message.at += 4;
        message.left = message.number(6);

        // A round skips one label of a record's name, or the end of the name and the rest of the record.
        repeat(MESSAGE_MAX as u32, move |_| {
            if message.left == 0 || message.at >= message.len {
                return Flow::Break;
            }
            let label = message.byte(message.at);
            if (1..64).contains(&label) {
                message.at += 1 + u32::from(label);
                return Flow::Continue;
            }
            let record = message.at + if label == 0 { 1 } else { 2 };
            let (kind, data, len) = (message.number(record), record + 10, message.number(record + 8));
            message.at = data + len;
            message.left -= 1;
            if message.at > message.len || !((kind == A && len == 4) || (kind == AAAA && len == 16)) {
                return Flow::Continue;
            }
            let from = core::ptr::from_ref(&message.bytes[within::<MESSAGE_MAX>(data)]) as u64;
            message.key.address = mapped([0; 4]);
            if kind == A {
                copy(Space::Kernel, from, 4, &mut message.key.address[12..]);
            } else {
                copy(Space::Kernel, from, 16, &mut message.key.address);
            }
            remember(message, question);
            Flow::Continue
        });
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
