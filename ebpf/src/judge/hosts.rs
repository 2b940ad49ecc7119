//! Learns which host names an address has, from the answers to the agent's own lookups.
//!
//! An answer is recorded as it arrives, before the process can read it, so the first connection already has its name.

use aya_ebpf::bindings::BPF_NOEXIST;
use sinkwatch_common::dns::{HostKey, MAX_SEARCH_DOMAINS, Message};
use sinkwatch_common::matcher;
use sinkwatch_common::repeat::{Flow, repeat, within};
use sinkwatch_common::state::{MAX_RESOLVERS, Piece};
use sinkwatch_common::tables::{Family, Tables};
use sinkwatch_common::text::{HOST_TAG, PIECE_MAX, Slot, TEXT_MAX, Text};

use super::network::same;
use crate::atomic;
use crate::kernel::{Space, copy};
use crate::maps::{AGENTS, HOSTS, SEARCH_DOMAINS, TUNNELS, entry};
use crate::workspace::{Workspace, routine};

/// An address's names are kept in pages of this many. The first page fills up, and then a name's hash picks one of the
/// others, where it replaces the oldest. A page's key has its number added to the namespace, which is an aligned address.
const NAMES: usize = 4;
const PAGES: u32 = 32;

/// How long the question's name is without each search domain, or 0 if it does not end in that.
#[repr(C)]
pub struct Stems(pub [u32; MAX_SEARCH_DOMAINS]);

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
            let resolver = &agent.resolvers[within::<MAX_RESOLVERS>(index)];
            *found |= u32::from(same(resolver, peer));
            // The unused places come last.
            if resolver.port == [0, 0] { Flow::Break } else { Flow::Continue }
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

routine! {
    /// Finds how long the question's name is without the search domain with this index.
    fn find_stem / hosts_stem (mut work, index: u32) -> bool, else false; {
        let Workspace { stems, case, actor, .. } = work;
        let stem = &mut stems.0[within::<MAX_SEARCH_DOMAINS>(index)];
        *stem = 0;
        let Some(domains) = entry(SEARCH_DOMAINS.get_ptr_mut(actor.task.agent)) else { return false };
        let (domain, question) = (&domains.0[within::<MAX_SEARCH_DOMAINS>(index)], &*case.text(Slot::Target));
        if domain.len == 0 {
            return false;
        }
        *stem = name_length(question).saturating_sub(domain.len as u32);
        repeat(domain.len as u32, move |at| {
            if question.bytes[within::<TEXT_MAX>(at.wrapping_add(*stem).wrapping_add(1))] == domain.bytes[within::<PIECE_MAX>(at)] {
                return Flow::Continue;
            }
            *stem = 0;
            Flow::Break
        });
        true
    }
}

routine! {
    fn match_stem / hosts_match_stem (&tables, mut work, index: u32) -> bool, else false; {
        find_stem(work, index);
        let stem = work.stems.0[within::<MAX_SEARCH_DOMAINS>(index)];
        if stem != 0 {
            // For a moment the question ends there.
            let question = work.case.text(Slot::Target);
            let end = question.end;
            (question.bytes[within::<TEXT_MAX>(stem.wrapping_add(1))], question.end) = (0, stem.wrapping_add(2));
            matcher::match_text(tables, &mut work.case, Family::Network, Slot::Target);
            let question = work.case.text(Slot::Target);
            (question.bytes[within::<TEXT_MAX>(stem.wrapping_add(1))], question.end) = (b'.', end);
        }
        true
    }
}

/// Matches the name that the program asked for, which is the question less a search domain.
#[inline(always)]
pub fn match_stems(tables: &Tables, work: &mut Workspace) {
    repeat(MAX_SEARCH_DOMAINS as u32, |index| {
        match_stem(tables, work, index);
        Flow::Continue
    });
}

/// Without the tag and the NUL.
#[inline(always)]
pub fn name_length(question: &Text) -> u32 {
    question.end.saturating_sub(2)
}

/// Makes the page if there is none.
#[inline(always)]
fn open_page(key: &HostKey) -> Option<&'static mut HostNames> {
    // It fails if the entry exists, which is as good.
    let _ = HOSTS.insert(*key, &BLANK, BPF_NOEXIST.into());
    entry(HOSTS.get_ptr_mut(*key))
}

/// Gives the address in `key` the first `length` bytes of the question as a name.
#[inline(always)]
fn remember(message: &mut Message, question: &Text, length: u32) {
    let hash = message.hash.wrapping_add(length.into());
    let has_name = |page: &HostNames| page.hashes.iter().fold(false, |found, &it| found | (it == hash));
    let Some(mut page) = open_page(&message.key).filter(|page| !has_name(page)) else { return };
    if page.added >= NAMES as u64 {
        page.added = NAMES as u64 + 1;
        let number = 1 + (hash >> 32) % u64::from(PAGES - 1);
        message.key.namespace = message.key.namespace.wrapping_add(number);
        let further = open_page(&message.key).filter(|page| !has_name(page));
        message.key.namespace = message.key.namespace.wrapping_sub(number);
        let Some(further) = further else { return };
        page = further;
    }
    let index = within::<NAMES>(atomic::add(&mut page.added, 1) as u32);
    let name = &mut page.names[index];
    name.len = length.into();
    copy(Space::Kernel, question.bytes[1..].as_ptr() as u64, name.len, &mut name.bytes);
    page.hashes[index] = hash;
}

routine! {
    /// Records the answer under the question less the search domain with this index, or past those under the whole.
    fn learn_as / hosts_learn_as (mut work, index: u32) -> bool, else false; {
        if !spell_question(work) {
            return false;
        }
        let length = if index < MAX_SEARCH_DOMAINS as u32 {
            find_stem(work, index);
            work.stems.0[within::<MAX_SEARCH_DOMAINS>(index)]
        } else {
            name_length(work.case.text(Slot::Target))
        };
        if length != 0 {
            let (message, question) = (&mut work.message, &*work.case.text(Slot::Target));
            (message.key.agent, message.key.namespace) = (work.actor.task.agent, work.flow.sock.namespace());
            message.for_each_address(move |message| remember(message, question, length));
        }
        true
    }
}

routine! {
    /// Records the addresses in an answer from a trusted resolver. Aliases are not followed: whatever addresses the
    /// answer holds belong to the name that was asked for.
    pub fn learn / hosts_learn (mut work) -> bool, else false; {
        repeat(MAX_SEARCH_DOMAINS as u32 + 1, |index| {
            learn_as(work, index);
            Flow::Continue
        });
        true
    }
}

#[inline(always)]
fn page_of_peer(work: &Workspace, number: u32) -> Option<&'static mut HostNames> {
    let namespace = work.flow.sock.namespace().wrapping_add(number.into());
    entry(HOSTS.get_ptr_mut(HostKey { agent: work.actor.task.agent, namespace, address: work.flow.peer.address }))
}

/// How many places there are to look for the names of `flow.peer`.
#[inline(always)]
pub fn count_places(work: &Workspace) -> u32 {
    if work.flow.tunnel != 0 {
        return 1;
    }
    page_of_peer(work, 0)
        .map_or(0, |first| if first.added > NAMES as u64 { PAGES * NAMES as u32 } else { NAMES as u32 })
}

/// Within a page, the oldest comes first.
#[inline(always)]
pub fn name_at(work: &Workspace, place: u32) -> Option<&'static Piece> {
    if work.flow.tunnel != 0 {
        return Some(&entry(TUNNELS.get_ptr_mut(work.flow.tunnel))?.name).filter(|name| name.len != 0);
    }
    let page = page_of_peer(work, place / NAMES as u32)?;
    Some(&page.names[within::<NAMES>(place.wrapping_add(page.added as u32))]).filter(|name| name.len != 0)
}

routine! {
    fn match_name / hosts_match_name (&tables, mut work, place: u32) -> bool, else false; {
        let Some(name) = name_at(work, place) else { return false };
        let text = work.case.text(Slot::Target);
        text.bytes[0] = HOST_TAG;
        copy(Space::Kernel, name.bytes.as_ptr() as u64, name.len, &mut text.bytes[1..=PIECE_MAX]);
        (text.start, text.end) = (0, name.len as u32 + 1);
        text.push_port(work.flow.peer.port);
        matcher::match_text(tables, &mut work.case, Family::Network, Slot::Target);
        true
    }
}

/// Matches every name of `flow.peer`, and leaves the last as the target.
#[inline(always)]
pub fn match_known_names(tables: &Tables, work: &mut Workspace) {
    repeat(count_places(work), |place| {
        match_name(tables, work, place);
        Flow::Continue
    });
}
