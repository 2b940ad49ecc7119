//! Finds the rights that a destination has for whoever is acting. See `sinkwatch_common::grants`.

use sinkwatch_common::announced::MAX_ANNOUNCED;
use sinkwatch_common::dns::MAX_SEARCH_DOMAINS;
use sinkwatch_common::event::Event;
use sinkwatch_common::grants::{GrantKey, Rights, Scope};
use sinkwatch_common::repeat::{Flow, repeat, within};
use sinkwatch_common::state::Call;
use sinkwatch_common::text::{PIECE_MAX, Slot};
use sinkwatch_common::{matcher, wire_enum};

use super::actor::{Tokens, survey};
use super::hosts::{count_places, name_at, name_length};
use crate::kernel::{Space, copy};
use crate::maps::{CALLS, GRANTS, HOOKED, SCOPES, entry};
use crate::workspace::{Workspace, routine};

wire_enum! {
    /// What of the traffic is looked up.
    Subject {
        /// The peer, by its address and its names.
        Peer,
        /// The same, for a DNS server. It passes questions on, so it is no part of this machine even on loopback.
        Resolver,
        /// The name that a lookup asks for, which is the target.
        Question,
    }
}

#[repr(C)]
pub struct Granted {
    key: GrantKey,
    /// Nonzero if the key holds a name.
    spelt: u64,
    port: u64,
    /// How many the subject may have.
    spellings: u64,
    /// Those of the call in hand and of its session, and what was found in each.
    scopes: [Scope; 2],
    found: [Rights; 2],
    /// What every call that the actor may be serving has.
    pub rights: Rights,
}

/// The first spelling is the entry for every destination. Then comes the address or the whole question, and then the
/// address's names or the question's stems.
const WHOLE: u32 = 1;
const OTHERS: u32 = 2;

routine! {
    /// Puts one spelling of the subject in the key. False if there is no such spelling.
    fn spell / granted_spell (mut work, subject: Subject, spelling: u32) -> bool, else false; {
        work.granted.key.name = [0; PIECE_MAX];
        let (from, len) = if spelling < WHOLE {
            return true;
        } else if subject == Subject::Question {
            let (stem, question) = (work.stems.0[within::<MAX_SEARCH_DOMAINS>(spelling.wrapping_sub(OTHERS))], work.case.text(Slot::Target));
            (question.bytes[1..].as_ptr() as u64, u64::from(if spelling == WHOLE { name_length(question) } else { stem }))
        } else if spelling == WHOLE {
            work.granted.key.set_address(&work.flow.peer.address);
            return true;
        } else {
            let Some(name) = name_at(work, spelling - OTHERS) else { return false };
            (name.bytes.as_ptr() as u64, name.len)
        };
        copy(Space::Kernel, from, len, &mut work.granted.key.name);
        len != 0
    }
}

routine! {
    /// Looks the key's name up. The bits of `choice` pick the scope, and whether the port counts.
    fn look_up / granted_look_up (mut work, choice: u32) -> bool, else false; {
        let granted = &mut work.granted;
        granted.key.scope = granted.scopes[within::<2>(choice)];
        granted.key.port = if choice & 2 == 0 { granted.port } else { GrantKey::ANY_PORT };
        let Some(rights) = work.in_map().and_then(|work| entry(GRANTS.get_ptr_mut(&work.granted.key))) else {
            return false;
        };
        work.granted.found[within::<2>(choice)] |= *rights;
        true
    }
}

routine! {
    /// For this operation, gives the actor the labels of its process's open calls.
    fn take_labels_of_commands / granted_relayed (mut work) -> bool, else false; {
        let task = &mut work.actor.task;
        let Some(host) = entry(HOOKED.get_ptr_mut(task.pid)) else { return false };
        repeat(host.count, move |index| {
            if let Some(call) = entry(CALLS.get_ptr_mut(host.calls[within::<MAX_ANNOUNCED>(index)].token)) {
                task.extra.labels |= call.provenance.labels;
            }
            Flow::Continue
        });
        true
    }
}

routine! {
    /// Narrows the rights to those of the actor's call with this index, or of its process if it has no call.
    fn narrow / granted_narrow (mut work, subject: Subject, index: u32) -> bool, else false; {
        const SERVER: u64 = Call::STANDING | Call::RELAYED;
        let call = if index < work.actor.calls.count { entry(CALLS.get_ptr_mut(work.actor.calls.token(index))) } else { None };
        let scope = call.map_or(Scope::of_process(work.actor.task.pid), |call| Scope::of_call(call.id));
        work.granted.found = [Rights::NONE; 2];
        if let Some(session) = entry(SCOPES.get_ptr_mut(scope)) {
            work.granted.scopes = [scope, *session];
            repeat(work.granted.spellings as u32 * 4, |round| {
                if round % 4 == 0 {
                    work.granted.spelt = spell(work, subject, round / 4).into();
                }
                if work.granted.spelt != 0 {
                    look_up(work, round);
                }
                Flow::Continue
            });
        }

        let [own, shared] = work.granted.found;
        if own.has(Rights::RELAYING) && !(own | shared).has(Rights::HABITUAL) {
            work.actor.task.extra.labels |= own.assumed();
            take_labels_of_commands(work);
        }
        let Workspace { granted, actor, .. } = work;
        let is_server = || entry(CALLS.get_ptr_mut(actor.task.call)).is_some_and(|call| call.flags & SERVER == SERVER);
        let rights = if !actor.task.is_sealed() || is_server() {
            // A thread that merely may be serving the call could be the one that talks to the model.
            let shared = if actor.inferred == 0 { shared } else { Rights(shared.0 & !Rights::DISTRUSTED.0) };
            (own | shared).for_own_code()
        } else if actor.inferred == 0 {
            own | shared
        } else {
            // What was granted to one command is not for whatever resembles it.
            shared
        };
        granted.rights = granted.rights & rights;
        true
    }
}

#[inline(always)]
pub fn is_loopback(address: &[u8; 16]) -> bool {
    let [a, b, c, d]: [u32; 4] = bytemuck::must_cast(*address);
    a | b == 0 && ((c == 0 && d == 1_u32.to_be()) || (c == 0xffff_u32.to_be() && address[12] == 127))
}

routine! {
    /// Narrows `rights` to those that the subject has.
    pub fn find_rights / granted_find (mut work, subject: Subject) -> bool, else false; {
        if subject == Subject::Peer && is_loopback(&work.flow.peer.address) {
            return true;
        }
        let port = u16::from_be_bytes(work.flow.peer.port);
        work.granted.port = if subject == Subject::Question { GrantKey::LOOKUP } else { port.into() };
        let others = if subject == Subject::Question { MAX_SEARCH_DOMAINS as u32 } else { count_places(work) };
        work.granted.spellings = (OTHERS + others).into();
        survey(work);
        repeat(work.actor.calls.count.max(1), |index| {
            narrow(work, subject, index);
            Flow::Continue
        });
        true
    }
}

routine! {
    /// Excepts the clauses that give way to any of `rights`.
    pub fn match_rights / granted_match (&tables, mut work) -> bool, else false; {
        work.record.event.flags |= (work.granted.rights & Rights::ALL).0 << Event::RIGHTS_SHIFT;
        matcher::match_rights(tables, &mut work.case, work.granted.rights);
        true
    }
}
