//! Joins kernel events with their agent, session, call, tool and labels, and logs them.

mod denials;
mod destinations;
mod streak;

use std::collections::HashMap;
use std::net::SocketAddr;
use std::rc::Rc;

use anyhow::Result;
use jiff::{SignedDuration, Timestamp};
use sinkwatch_api::record::{Kind, Record, call_name};
use sinkwatch_common::Wire;
use sinkwatch_common::event::{Event, Fault, Op, Repeats};
use sinkwatch_common::persist::FileNote;
use sinkwatch_common::state::CallId;
use sinkwatch_common::tables::{Action, Sink};
use sinkwatch_engine::Verdict;
use sinkwatch_gate::lineage::Contacts;
use sinkwatch_gate::log::{lost, report};
use sinkwatch_gate::sender::Sender;
use sinkwatch_kernel::maps::{Maps, Ring};
use tokio::sync::Notify;

use self::denials::{explain_undecidable, finish_refusal, note_liftable_refusal, share_denial};
use self::streak::Streak;
use crate::agents::note_settings;
use crate::calls::Calls;
use crate::clock::boot_time;
use crate::context::Context;
use crate::hooks::Hooks;
use crate::secrets::SecretFiles;
use crate::state::State;

/// Events logged in one transaction. A record has over a kilobyte, and so many still fit in the allocator's own heap.
const BATCH: usize = 256;

pub struct Events {
    /// None under `--no-kernel`.
    pub ring: Option<Ring>,
    /// Signalled when events are taken from it.
    pub drained: Rc<Notify>,
    pub contacts: Contacts,
    secret_files: SecretFiles,
    streak: Streak,
    /// For each kind of violation that the kernel is counting: a line like those it stands for, and the count so far.
    repeats: HashMap<Repeats, (Record, u64)>,
    /// The counters as last seen.
    faults: [u64; Fault::COUNT],
}

/// Paths and arguments are bytes. Those that are not UTF-8 are kept, as `\xNN`.
fn text(bytes: &[u8]) -> String {
    let mut text = String::with_capacity(bytes.len());
    for chunk in bytes.utf8_chunks() {
        text.push_str(chunk.valid());
        text.extend(chunk.invalid().iter().map(|byte| format!("\\x{byte:02x}")));
    }
    text
}

/// An event's target, detail and program.
type Texts<'a> = [&'a [u8]; 3];

/// Splits a record of the ring into its head, its three texts and its note on files.
fn split(bytes: &[u8]) -> Option<(Event, Texts<'_>, Option<FileNote>)> {
    let (head, rest) = bytes.split_at_checked(size_of::<Event>())?;
    let event: Event = bytemuck::try_pod_read_unaligned(head).ok()?;
    let (target, rest) = rest.split_at_checked(event.target_len as usize)?;
    let (detail, rest) = rest.split_at_checked(event.detail_len as usize)?;
    let (program, note) = rest.split_at_checked(event.program_len as usize)?;
    let note = bytemuck::try_pod_read_unaligned(note).ok().filter(|_| event.flags & Event::LABELLED != 0);
    Some((event, [target, detail, program], note))
}

/// What happened, without who did it.
fn describe(event: &Event, [target, detail, program]: Texts) -> Option<Record> {
    let op = Op::from_wire(event.op)?;
    let flag = |flag| event.flags & flag != 0;
    let kind = match op.sink() {
        Sink::Read => Kind::Read,
        Sink::Write => Kind::Write,
        Sink::Exec => Kind::Exec,
        Sink::Connect => Kind::Connect,
        Sink::Trace | Sink::Mount | Sink::Inject | Sink::Migrate => Kind::Guard,
    };
    let mut record = Record::new(kind, &format!("{op:?}").to_lowercase(), text(target));
    let details = &mut record.details;
    if flag(Event::INET) {
        // See `sinkwatch_common::text` for how names are spelt.
        let name = record
            .target
            .get(1..)
            .map(|name| name.rsplit_once(':').filter(|_| op != Op::Lookup).map_or(name, |(host, _)| host));
        details.hostname = name.map(str::to_owned);
        details.resolver = (op == Op::Lookup).then(|| event.endpoint.into());
        let asked = details.hostname.clone().filter(|_| op == Op::Lookup);
        record.target = asked.unwrap_or_else(|| SocketAddr::from(event.endpoint).to_string());
    } else if kind == Kind::Connect {
        record.target.insert_str(0, "unix:");
    } else if op == Op::Trace {
        record.target = format!("pid:{}", event.other);
    } else if op == Op::Exec {
        let arguments = detail.strip_suffix(b"\0").unwrap_or(detail);
        details.args = Some(arguments.split(|&byte| byte == 0).filter(|_| !detail.is_empty()).map(text).collect());
        details.ppid = Some(event.other).filter(|&ppid| ppid != 0);
    } else if !detail.is_empty() {
        details.from = Some(text(detail));
    }
    details.pid = Some(event.pid).filter(|&pid| pid != 0);
    details.program = (!program.is_empty()).then(|| text(program));
    (details.datagram, details.reply, details.deleted) =
        (flag(Event::DATAGRAM), flag(Event::REPLY), flag(Event::DELETED));
    (details.truncated, details.undecidable) = (flag(Event::ARGUMENTS_CUT), flag(Event::UNDECIDABLE));
    (details.afterwards, record.inferred) = (flag(Event::AFTERWARDS), flag(Event::INFERRED));
    Some(record)
}

fn attribute(cx: &Context, calls: &Calls, record: &mut Record, event: &Event) {
    let enrolment = cx.agents.get(&event.agent);
    (record.agent, record.details.owner) = (enrolment.map(|it| it.name.clone()), enrolment.and_then(|it| it.owner()));
    (record.enrolled_as, record.details.container) =
        (enrolment.map(|it| it.uid), enrolment.and_then(|it| it.container()));
    record.set_labels(&cx.bits.labels_of(event.labels));
    if event.call != CallId(0) {
        record.call = Some(call_name(event.call));
        let live = calls.live.calls.get(&event.call);
        record.secrets = live.filter(|_| record.kind == Kind::Exec).map(|it| it.secrets.clone()).unwrap_or_default();
        let live = live.map(|call| call.record.clone());
        if let Some(call) = live.or_else(|| cx.store.call(event.call).ok().flatten()) {
            (record.agent, record.session) = (Some(call.session.agent), Some(call.session.id));
            (record.tool, record.details.owner) = (Some(call.tool), Some(call.session.uid));
        }
    }
    let monitored = cx.ruling(event.monitored_rule, event.monitored_action);
    record.set_ruling(cx.ruling(event.rule, event.action), monitored);
    cx.rate(record);
    explain_undecidable(event, record);
}

/// For repeats whose first report went to an earlier daemon, or was dropped. The target is not known.
fn line_for(cx: &Context, calls: &Calls, key: &Repeats) -> Option<Record> {
    let Repeats { agent, call, rule, monitored_rule, op, action, .. } = *key;
    let monitored_action = Action::Alert as u32;
    let event = Event { agent, call, rule, monitored_rule, op, action, monitored_action, ..Event::default() };
    let mut line = Record { target: String::new(), ..describe(&event, [&[]; 3])? };
    attribute(cx, calls, &mut line, &event);
    Some(line)
}

impl Events {
    pub fn open(cx: &Context) -> Result<Self> {
        let mut ring = cx.kernel.as_ref().map(|kernel| Maps::events(&kernel.objects)).transpose()?;
        if let Some((ring, stored)) = ring.as_mut().zip(cx.store.ring_position()?) {
            let reason =
                Some("The last daemon could not store some events, and ended before it could say how many.".into());
            cx.log.record((stored < ring.position()).then(|| Record { reason, ..lost("unlogged", 1) }));
            // The last daemon may have ended between storing events and freeing them.
            ring.skip_to(stored);
        }
        let saved = ring.as_ref().map_or(Ok(()), |ring| cx.store.save_ring_position(ring.position()));
        report("store the position of the ring", saved);
        let (drained, contacts, secret_files, streak, repeats, faults) = Default::default();
        Ok(Self { ring, drained, contacts, secret_files, streak, repeats, faults })
    }

    /// Whether an event waits that may bear on what the sender asks: one of its user, or of an agent of its name.
    pub fn concern(&mut self, cx: &Context, sender: &Sender) -> bool {
        let is_anothers = |event: Event| {
            cx.agents.get(&event.agent).is_some_and(|it| {
                it.owner().is_some_and(|uid| uid != sender.uid) && it.uid != sender.uid && it.name != sender.agent
            })
        };
        self.ring.as_mut().is_some_and(|ring| ring.has_any(|bytes| !split(bytes).is_some_and(|it| is_anothers(it.0))))
    }

    /// Logs the next batch of events. Returns the time of its last, or None if it emptied the ring.
    pub fn read_batch(&mut self, state: &mut State, hooks: &mut Hooks) -> Option<Timestamp> {
        // Following an event needs the rest of `self`.
        let mut ring = self.ring.take()?;
        let (mut records, mut boot, mut last, mut taken, mut killed) = (Vec::<Record>::new(), None, None, 0, false);
        while taken < BATCH {
            let Some(bytes) = ring.next_record() else { break };
            let Some((event, texts, note)) = split(bytes) else { continue };
            if self.streak.absorbs(&event, &bytes[size_of::<Event>()..], !records.is_empty())
                && let Some(line) = records.last_mut()
            {
                (line.count, taken) = (line.count + 1, taken + 1);
                continue;
            }
            if event.op == Op::Exec as u32 && event.call == CallId(0) {
                hooks.starts.note(&event, texts[1]);
            }
            let Some(mut record) = describe(&event, texts) else { continue };
            let since_boot = SignedDuration::from_nanos(event.time.cast_signed());
            record.time = boot.get_or_insert_with(boot_time).checked_add(since_boot).unwrap_or(record.time);
            self.follow(state, &event, &mut record, note);
            (last, taken, killed) = (Some(record.time), taken + 1, killed || record.verdict == Verdict::Kill);
            if hooks.note_event(state, &event, &mut record) {
                records.reserve_exact(BATCH - records.len());
                records.push(record);
            } else {
                self.streak.end();
            }
        }
        if killed {
            state.calls.finish_kills(&state.cx);
        }
        if taken != 0 {
            self.drained.notify_one();
            state.cx.log.record_with(records, || state.cx.store.save_ring_position(ring.position()));
        }
        self.ring.insert(ring).free();
        last.filter(|_| taken == BATCH)
    }

    /// Completes an event's record, and shows it to each part that keeps track of something.
    fn follow(&mut self, state: &mut State, event: &Event, record: &mut Record, note: Option<FileNote>) {
        attribute(&state.cx, &state.calls, record, event);
        state.files.note_files(&state.cx, record, note);
        self.secret_files.note(&state.cx, record);
        note_settings(&state.cx, record);
        destinations::note_destination(state, event, record);
        note_liftable_refusal(state, event, record);
        self.contacts.note(record);
        if record.verdict >= Verdict::Block && event.flags & (Event::SEVERED | Event::DOOMED) != 0 {
            finish_refusal(&state.cx, event);
        } else if record.rule.is_some() {
            self.repeats.entry(event.repeats()).or_insert_with(|| (record.clone(), Repeats::REPORTED));
        }
        share_denial(&state.cx, &mut state.calls, event, record);
    }

    pub fn tend(&mut self, cx: &Context) {
        self.account_losses(cx);
        self.contacts.keep_users(|uid| cx.agents.values().any(|agent| agent.uid == uid));
    }

    /// Logs one line for each run of violations that the kernel has counted instead of reporting.
    pub fn collect_repeats(&mut self, State { cx, calls, .. }: &mut State) {
        let Some(counted) = cx.kernel.as_ref().map(|kernel| kernel.maps.repeats.entries()) else { return };
        let mut known = std::mem::take(&mut self.repeats);
        let mut records = Vec::new();
        for (key, count) in counted {
            let Some((line, logged)) =
                known.remove(&key).or_else(|| Some((line_for(cx, calls, &key)?, Repeats::REPORTED)))
            else {
                continue;
            };
            if count > logged {
                records.push(Record { time: Timestamp::now(), count: count - logged, ..line.clone() });
                self.repeats.insert(key, (line, count));
            } else if let Some(kernel) = &mut cx.kernel {
                // Only a count that has stood still is removed, so that none is lost to the race with the probe.
                kernel.maps.repeats.remove(key);
            }
        }
        cx.log.record(records);
    }

    /// Exports the kernel's counters, and marks in the log where it has a hole.
    pub fn account_losses(&mut self, cx: &Context) {
        if cx.log.has_unmarked_hole() {
            cx.log.record_with(Vec::new(), || {
                self.ring.as_ref().map_or(Ok(()), |ring| cx.store.save_ring_position(ring.position()))
            });
        }
        let Some(kernel) = &cx.kernel else { return };
        let mut records = Vec::new();
        for (&fault, seen) in Fault::ALL.iter().zip(&mut self.faults) {
            let count = kernel.maps.fault(fault).saturating_sub(*seen);
            *seen += count;
            let name = cx.metrics.count_fault(fault, count);
            if count != 0 && fault != Fault::Undecidable {
                records.push(lost(name, count));
            }
        }
        cx.log.record(records);
    }
}
