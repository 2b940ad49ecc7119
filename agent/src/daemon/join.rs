//! Joins kernel events with their agent, session, call, tool and labels, and logs them.

use std::collections::HashMap;
use std::net::SocketAddr;

use jiff::{SignedDuration, Timestamp};
use rustix::time::{ClockId, clock_gettime};
use sinkwatch_common::Wire;
use sinkwatch_common::event::{Event, Fault, Op, Repeats};
use sinkwatch_common::persist::FileNote;
use sinkwatch_common::state::CallId;
use sinkwatch_common::tables::{Action, RuleId, Sink};
use sinkwatch_engine::Verdict;

use super::Daemon;
use super::ancestry::Starts;
use crate::store::{Cause, Kind, Record, call_name};
use crate::switch;

/// Events logged in one transaction.
const BATCH: usize = 1024;

#[derive(Default)]
pub struct Join {
    /// For each kind of violation that the kernel is counting: a line like those it stands for, and the count so far.
    repeats: HashMap<Repeats, (Record, u64)>,
    /// The counters as last seen.
    faults: [u64; Fault::COUNT],
    pub starts: Starts,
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

pub(super) fn boot_time() -> Timestamp {
    let up = clock_gettime(ClockId::Boottime);
    let now = Timestamp::now();
    now.checked_sub(SignedDuration::from_secs(up.tv_sec) + SignedDuration::from_nanos(up.tv_nsec)).unwrap_or(now)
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
    (details.datagram, details.deleted) = (flag(Event::DATAGRAM), flag(Event::DELETED));
    (details.truncated, details.undecidable) = (flag(Event::ARGUMENTS_CUT), flag(Event::UNDECIDABLE));
    (details.afterwards, record.inferred) = (flag(Event::AFTERWARDS), flag(Event::INFERRED));
    Some(record)
}

impl Daemon {
    pub(super) fn cause(&self, rule: RuleId) -> Cause {
        let built_in = |name: &str, reason: &str| (name.to_owned(), reason.to_owned());
        match rule {
            RuleId::KILL_SWITCH => built_in(switch::RULE, "The call was killed or frozen."),
            RuleId::UNTRACKED => built_in("untracked", "The task table was full, so this process cannot be guarded."),
            RuleId::LABELS_FULL => built_in("persist:full", "There is no room to remember the labels of this file."),
            _ => self.store.rule(rule).ok().flatten().unwrap_or_else(|| (format!("{:016x}", rule.0), String::new())),
        }
    }

    pub(super) fn ruling(&self, rule: RuleId, action: u32) -> Option<(Verdict, Cause)> {
        let action = Action::from_wire(action).filter(|_| rule != RuleId::NONE)?;
        Some((Verdict::from(action), self.cause(rule)))
    }

    fn attribute(&self, record: &mut Record, event: &Event) {
        let enrolment = self.agents.get(&event.agent).map(|agent| &agent.enrolment);
        (record.agent, record.details.owner) =
            (enrolment.map(|it| it.name.clone()), enrolment.and_then(|it| it.owner()));
        record.enrolled_as = enrolment.map(|it| it.uid);
        record.set_labels(&self.bits.labels_of(event.labels));
        if event.call != CallId(0) {
            record.call = Some(call_name(event.call));
            let live = self.live.calls.get(&event.call);
            record.secrets =
                live.filter(|_| record.kind == Kind::Exec).map(|it| it.secrets.clone()).unwrap_or_default();
            let live = live.map(|call| call.record.clone());
            if let Some(call) = live.or_else(|| self.store.call(event.call).ok().flatten()) {
                (record.agent, record.session) = (Some(call.session.agent), Some(call.session.id));
                (record.tool, record.details.owner) = (Some(call.tool), Some(call.session.uid));
            }
        }
        let monitored = self.ruling(event.monitored_rule, event.monitored_action);
        record.set_ruling(self.ruling(event.rule, event.action), monitored);
        self.rate(record);
    }

    /// Logs the next batch of events. Returns the time of its last, or None if it emptied the ring.
    pub(super) fn drain_batch(&mut self) -> Option<Timestamp> {
        let kernel = self.kernel.as_mut()?;
        let mut batch = Vec::new();
        while batch.len() < BATCH {
            let Some(bytes) = kernel.events.next() else { break };
            let Some((event, texts, note)) = split(&bytes) else { continue };
            if event.op == Op::Exec as u32 && event.call == CallId(0) {
                self.join.starts.note(&event, texts[1]);
            }
            batch.extend(describe(&event, texts).map(|record| (event, record, note)));
        }
        if batch.is_empty() {
            return None;
        }
        kernel.drained.notify_one();
        let (more, boot) = (batch.len() == BATCH, boot_time());
        let mut killed = false;
        let (mut records, mut last) = (Vec::with_capacity(batch.len()), None);
        for (event, mut record, note) in batch {
            record.time = boot.checked_add(SignedDuration::from_nanos(event.time.cast_signed())).unwrap_or(record.time);
            self.attribute(&mut record, &event);
            self.note_files(&mut record, note);
            self.note_secret_file(&record);
            self.note_settings(&record);
            self.note_destination(&event, &mut record);
            self.contacts.note(&record);
            if record.verdict >= Verdict::Block && event.flags & (Event::SEVERED | Event::DOOMED) != 0 {
                self.follow_up(&event);
            } else if record.rule.is_some() {
                self.join.repeats.entry(event.repeats()).or_insert_with(|| (record.clone(), Repeats::REPORTED));
            }
            self.share_denial(&event, &record);
            self.note_stand_in(&event);
            killed |= record.verdict == Verdict::Kill;
            last = Some(record.time);
            if self.sort_own_work(&event, &mut record) {
                records.push(record);
            }
        }
        if killed {
            self.finish_kills();
        }
        self.record(&records);
        last.filter(|_| more)
    }

    /// Logs what is in the ring now, and little more, so that an agent that floods it cannot hold the daemon here.
    pub(super) fn drain(&mut self) {
        // In case the clock is set meanwhile.
        const MAX_BATCHES: usize = (1 << 16) / BATCH;
        let now = Timestamp::now();
        for _ in 0..MAX_BATCHES {
            if self.drain_batch().is_none_or(|last| last > now) {
                break;
            }
        }
    }

    /// Logs one line for each run of violations that the kernel has counted instead of reporting.
    pub(super) fn collect_repeats(&mut self) {
        let Some(counted) = self.kernel.as_ref().map(|kernel| kernel.maps.repeats.entries()) else { return };
        let mut known = std::mem::take(&mut self.join.repeats);
        let mut records = Vec::new();
        for (key, count) in counted {
            let Some((line, logged)) = known.remove(&key).or_else(|| Some((self.line_for(&key)?, Repeats::REPORTED)))
            else {
                continue;
            };
            if count > logged {
                records.push(Record { time: Timestamp::now(), count: count - logged, ..line.clone() });
                self.join.repeats.insert(key, (line, count));
            } else if let Some(kernel) = &mut self.kernel {
                // Only a count that has stood still is removed, so that none is lost to the race with the probe.
                kernel.maps.repeats.remove(key);
            }
        }
        self.record(&records);
    }

    /// For repeats whose first report went to an earlier daemon, or was dropped. The target is not known.
    fn line_for(&self, key: &Repeats) -> Option<Record> {
        let Repeats { agent, call, rule, monitored_rule, op, action, .. } = *key;
        let monitored_action = Action::Alert as u32;
        let event = Event { agent, call, rule, monitored_rule, op, action, monitored_action, ..Event::default() };
        let mut line = Record { target: String::new(), ..describe(&event, [&[]; 3])? };
        self.attribute(&mut line, &event);
        Some(line)
    }

    /// Exports the kernel's counters, and marks in the log where it has a hole.
    pub(super) fn account_losses(&mut self) {
        let Some(kernel) = &self.kernel else { return };
        let mut records = Vec::new();
        for (&fault, seen) in Fault::ALL.iter().zip(&mut self.join.faults) {
            let count = kernel.maps.fault(fault).saturating_sub(*seen);
            *seen += count;
            let name = self.metrics.count_fault(fault, count);
            if count != 0 && fault != Fault::Undecidable {
                records.push(Record { count, verdict: Verdict::Alert, ..Record::new(Kind::Lost, "lost", name.into()) });
            }
        }
        self.record(&records);
    }
}
