//! Matches IP destinations: connections, sends on them, datagrams and lookups.

use sinkwatch_common::control::{Outcome, Stage};
use sinkwatch_common::dns::MAX_SEARCH_DOMAINS;
use sinkwatch_common::event::{Event, Op};
use sinkwatch_common::grants::Rights;
use sinkwatch_common::labels::{LabelSet, Provenance};
use sinkwatch_common::matcher;
use sinkwatch_common::state::{AgentId, Task};
use sinkwatch_common::tables::{Family, Sink};
use sinkwatch_common::text::{Endpoint, REPLY_TAG, Slot};

use super::actor::{gain, survey};
use super::gateway::{Route, find_route};
use super::granted::{Subject, find_rights, match_rights};
use super::hosts::{is_resolver, match_known_names, match_stems, spell_question};
use super::verdict::{begin, decide};
use crate::kernel::Sock;
use crate::maps::{CONNECTIONS, entry};
use crate::workspace::{Workspace, borrow, routine};

pub const DNS_PORT: [u8; 2] = 53_u16.to_be_bytes();

/// What a hook knows about the traffic.
#[repr(C)]
pub struct Flow {
    pub sock: Sock,
    pub peer: Endpoint,
    /// The descriptor, if a refused send will be severed.
    pub fd: u32,
    /// Flags for the event.
    pub flags: u64,
    /// Labels that do not count against this send.
    pub exempt: LabelSet,
    /// The socket's cookie, if `peer` is behind a proxy.
    pub tunnel: u64,
    entry: Connection,
}

/// The last allowed use of a socket. Further sends are not judged again until something here changes.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct Connection {
    generation: u64,
    ids: u64,
    provenance: Provenance,
    /// What the user gains on receiving.
    gives: LabelSet,
    /// The part of that which the user lacked at first. It came from this peer, so it may go back there.
    exempt: LabelSet,
    user: Task,
    peer: Endpoint,
    padding: u32,
}

/// What stays with a socket for as long as it lives, also after it is closed.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct SocketMarks {
    /// The agent that last asked `resolver` something through it.
    pub asker: AgentId,
    pub resolver: Endpoint,
    /// Nonzero if it is an SDK's, for binding threads.
    pub binder: u16,
    /// Nonzero if it holds data that a rule refused.
    pub severed: u16,
}

#[inline(always)]
pub fn same(a: &Endpoint, b: &Endpoint) -> bool {
    let (a, b): (&[u32; 5], &[u32; 5]) = (bytemuck::must_cast_ref(a), bytemuck::must_cast_ref(b));
    (0..5).fold(0, |differing, i| differing | (a[i] ^ b[i])) == 0
}

#[inline(always)]
fn begin_flow(work: &mut Workspace, op: Op) {
    begin(work, op, Stage::Only);
    let event = &mut work.record.event;
    (event.endpoint, event.other, event.flags) = (work.flow.peer, work.flow.fd, Event::INET | work.flow.flags);
    (event.local_port, work.flow.tunnel) = ((work.flow.sock.ports() >> 16) as u16, 0);
}

routine! {
    fn match_address / network_address (&tables, mut work) -> bool, else false; {
        work.case.text(Slot::Spare).set_address(&work.flow.peer);
        matcher::match_text(tables, &mut work.case, Family::Network, Slot::Spare);
        if work.record.event.flags & Event::REPLY != 0 {
            work.case.text(Slot::Spare).set_address(&work.flow.peer);
            work.case.text(Slot::Spare).bytes[0] = REPLY_TAG;
            matcher::match_text(tables, &mut work.case, Family::Network, Slot::Spare);
        }
        true
    }
}

routine! {
    /// Whether this use of the socket was allowed before. If not, sets the labels that are exempt.
    fn is_settled / network_settled (&tables, mut work) -> bool, else false; {
        survey(work);
        let Workspace { actor, flow, .. } = work;
        let Some(last) = entry(CONNECTIONS.get_ptr_mut(flow.sock.0)) else { return false };
        if last.ids != actor.ids || !same(&last.peer, &flow.peer) {
            return false;
        }
        flow.exempt = last.exempt;
        last.generation == tables.generation
            && last.user.pid == actor.task.pid
            && last.provenance.labels | last.exempt == actor.provenance.labels | last.exempt
            && last.provenance.after == actor.provenance.after
            && actor.latches == 0
            && actor.task.flags & (Task::DOOMED | Task::UNTRACKED) == 0
    }
}

routine! {
    /// Judges a connection or a send to `flow.peer`.
    pub fn judge_flow / network_flow (&tables, mut work, op: Op) -> Outcome, else Outcome::Refuse; {
        work.flow.exempt = LabelSet::EMPTY;
        if op == Op::Send && is_settled(tables, work) {
            return Outcome::Proceed;
        }
        work.flow.entry.peer = work.flow.peer;
        let route = if work.flow.flags & Event::DATAGRAM == 0 { find_route(work) } else { Route::Direct };
        match route {
            Route::Gateway => return Outcome::Proceed,
            Route::Borrowed => return Outcome::Refuse,
            Route::Direct | Route::Tunnel => {}
        }
        let exempt = work.flow.exempt;
        begin_flow(work, op);
        work.flow.exempt = exempt;
        if route == Route::Tunnel {
            work.flow.tunnel = work.flow.sock.cookie();
        }
        if op == Op::Send && work.flow.flags & Event::DATAGRAM == 0 && work.flow.sock.is_servers() {
            work.record.event.flags |= Event::REPLY;
        }
        // Labels that arrive while it is being judged make the next send be judged again.
        survey(work);
        let provenance = work.actor.provenance;

        match_address(tables, work);
        match_known_names(tables, work);
        let resolves = is_resolver(work);
        if resolves {
            if work.flow.flags & Event::DATAGRAM != 0 {
                // Each question will be judged by the name that it asks for.
                work.case.excepted.add(&tables.excepts_hosts);
                work.case.excepted.add(&tables.labelling);
            } else {
                // Questions in a stream are not read, so they might ask for any name.
                work.case.matched.add(&tables.names_hosts);
            }
        }
        if work.case.matched.intersects(&tables.excepts_hosts) {
            let takes_questions = work.flow.flags & Event::DATAGRAM == 0 && (resolves || work.flow.peer.port == DNS_PORT);
            work.granted.rights = Rights::ALL;
            find_rights(work, if takes_questions { Subject::Resolver } else { Subject::Peer });
            match_rights(tables, work);
        }
        matcher::conclude(tables, &mut work.case, Sink::Connect);
        let outcome = decide(tables, work);

        if outcome == Outcome::Proceed {
            let Workspace { actor, flow, case, .. } = work;
            let (last, gives) = (&mut flow.entry, case.ruling.gives);
            (last.generation, last.ids, last.provenance) = (tables.generation, actor.ids, provenance);
            (last.gives, last.exempt) = (gives, exempt | gives.without(provenance.labels));
            last.user = actor.task;
            // An LRU map makes room.
            let _ = work.in_map().map(|work| CONNECTIONS.insert(work.flow.sock.0, &work.flow.entry, 0));
        }
        outcome
    }
}

routine! {
    /// Judges a datagram to a DNS server, held in `message`. Only a `trusted` one may be asked for an excepted name.
    pub fn judge_lookup / network_lookup (&tables, mut work, trusted: bool) -> Outcome, else Outcome::Refuse; {
        begin_flow(work, Op::Lookup);
        if spell_question(work) {
            matcher::match_text(tables, &mut work.case, Family::Network, Slot::Target);
            match_stems(tables, work);
        } else {
            work.stems.0 = [0; MAX_SEARCH_DOMAINS];
            work.case.matched.add(&tables.names_hosts);
        }
        if !trusted {
            work.case.excepted.clear();
        }
        match_address(tables, work);
        if work.case.matched.intersects(&tables.excepts_hosts) {
            work.granted.rights = Rights::ALL;
            find_rights(work, Subject::Question);
            if !trusted {
                find_rights(work, Subject::Peer);
            }
            match_rights(tables, work);
        }
        matcher::conclude(tables, &mut work.case, Sink::Connect);
        decide(tables, work)
    }
}

/// Something has arrived on `sock`, and nobody has been able to read it yet. Labels whoever last used the socket.
#[inline(always)]
pub fn receive(sock: Sock, has_data: impl FnOnce() -> bool) {
    if let Some(last) = entry(CONNECTIONS.get_ptr_mut(sock.0))
        && !last.gives.is_empty()
        && has_data()
    {
        borrow(|work| {
            work.actor.task = last.user;
            survey(work);
            gain(&mut work.actor, last.gives);
        });
    }
}
