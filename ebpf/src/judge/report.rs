//! Writes a decision to the ring buffer.

use aya_ebpf::bindings::{BPF_NOEXIST, BPF_RB_AVAIL_DATA, BPF_RB_FORCE_WAKEUP, BPF_RB_NO_WAKEUP, BPF_RB_RING_SIZE};
use aya_ebpf::helpers::generated::{bpf_ktime_get_boot_ns, bpf_ringbuf_output};
use sinkwatch_common::event::{Event, Fault, Op, Repeats, WAKE_INTERVAL};
use sinkwatch_common::persist::FileNote;
use sinkwatch_common::repeat::{Flow, opaque, repeat, within};
use sinkwatch_common::state::RuleId;
use sinkwatch_common::text::{Slot, TEXT_MAX, Text};

use super::exec::record_arguments;
use super::naming::name;
use crate::atomic;
use crate::kernel::{Space, Thread, copy};
use crate::maps::{EVENTS, REPEATS, count, entry};
use crate::shares::{ask_ring, must_give_way};
use crate::workspace::{Workspace, routine};

/// Three, and a note on files.
const TEXTS: usize = 4;

#[repr(C)]
pub struct Record {
    /// When a record from this workspace last woke the daemon.
    woke: u64,
    len: u64,
    pub event: Event,
    texts: [u8; TEXTS * TEXT_MAX],
}

impl Record {
    #[inline(always)]
    pub fn append(&mut self, from: &u8, len: u32) {
        let at = opaque(self.len).min(((TEXTS - 1) * TEXT_MAX) as u64) as usize;
        copy(Space::Kernel, core::ptr::from_ref(from) as u64, len.into(), &mut self.texts[at..at + TEXT_MAX]);
        self.len += u64::from(len);
    }

    /// Leaves out the NUL, and returns the length.
    #[inline(always)]
    fn append_text(&mut self, text: &Text) -> u32 {
        let len = text.end.saturating_sub(text.start).saturating_sub(1);
        self.append(&text.bytes[within::<TEXT_MAX>(text.start)], len);
        len
    }
}

/// Continues an FNV-1a hash.
#[inline(always)]
pub fn mix(hash: u64, value: u64) -> u64 {
    (hash ^ value).wrapping_mul(0x0100_0000_01b3)
}

routine! {
    /// Counts a violation. True if enough like it have been reported.
    fn is_repeat / report_repeat (mut work) -> bool, else false; {
        let Record { event, texts, .. } = &mut work.record;
        let endpoint: &[u32; 5] = bytemuck::must_cast_ref(&event.endpoint);
        event.target_hash = endpoint.iter().fold(1, |hash, &word| mix(hash, word.into()));
        let hash = &mut event.target_hash;
        repeat(event.target_len, move |index| {
            *hash = mix(*hash, texts[within::<TEXT_MAX>(index)].into());
            Flow::Continue
        });
        let key = event.repeats();
        match entry(REPEATS.get_ptr_mut(key)) {
            // A connection to reset and a process to kill are new each time.
            _ if event.flags & (Event::SEVERED | Event::DOOMED) != 0 => false,
            Some(seen) => atomic::add(seen, 1) >= Repeats::REPORTED,
            None => {
                // With no room to count, each is reported.
                let _ = REPEATS.insert(key, 1, BPF_NOEXIST.into());
                false
            }
        }
    }
}

routine! {
    /// Whether a record of `size` bytes should wake the daemon. To wake it for each costs more than all the rest.
    fn is_pressing / report_pressing (mut work, size: u32, violation: bool) -> bool, else true; {
        let (record, room) = (&mut work.record, ask_ring(BPF_RB_RING_SIZE) / 8);
        // The kernel puts eight bytes before a record, and rounds up to eight.
        let fills_up = room.wrapping_sub(ask_ring(BPF_RB_AVAIL_DATA)) < u64::from(size) + 16;
        let due = record.event.time.wrapping_sub(record.woke) >= WAKE_INTERVAL.as_nanos() as u64;
        if violation || fills_up || due {
            record.woke = record.event.time;
            return true;
        }
        false
    }
}

routine! {
    /// False if the record was folded or dropped.
    pub fn report / report_write (mut work) -> bool, else false; {
        let violation = work.case.ruling.rule != RuleId::NONE || work.case.ruling.monitored_rule != RuleId::NONE;
        if !violation && must_give_way(work, false) {
            count(Fault::EventsDropped);
            return false;
        }
        let Workspace { actor, case, record, .. } = &mut *work;
        let ruling = &case.ruling;
        let event = &mut record.event;
        // SAFETY: the helper takes nothing and returns a number.
        event.time = unsafe { bpf_ktime_get_boot_ns() };
        (event.agent, event.pid, event.tid) = (actor.task.agent, actor.task.pid, actor.tid);
        (event.call, event.labels) = (actor.sole_call(), actor.provenance.labels);
        (event.rule, event.action) = (ruling.rule, ruling.action);
        (event.monitored_rule, event.monitored_action) = (ruling.monitored_rule, ruling.monitored_action);
        event.flags |= u64::from(actor.inferred) * Event::INFERRED;

        record.len = 0;
        record.event.target_len = record.append_text(case.text(Slot::Target));
        if violation && is_repeat(work) {
            return false;
        }
        if violation && must_give_way(work, true) {
            count(Fault::ViolationsDropped);
            return false;
        }
        let thread = Thread(work.actor.task.address);
        if work.record.event.op == Op::Exec as u32 {
            work.record.event.other = thread.parent().pid();
            if !record_arguments(work) {
                work.record.event.flags |= Event::ARGUMENTS_CUT;
            }
        } else {
            work.record.event.detail_len = work.record.append_text(work.case.text(Slot::Source));
        }
        work.walk.place.set(thread.program().path());
        name(work, Slot::Spare);
        work.record.event.program_len = work.record.append_text(work.case.text(Slot::Spare));
        if work.labelling.has_note() {
            work.record.event.flags |= Event::LABELLED;
            work.record.append(&bytemuck::bytes_of(&work.labelling.note)[0], size_of::<FileNote>() as u32);
        }

        let pressing = is_pressing(work, (size_of::<Event>() as u64 + work.record.len) as u32, violation);
        let wake = if pressing { BPF_RB_FORCE_WAKEUP } else { BPF_RB_NO_WAKEUP }.into();
        let size = size_of::<Event>() as u64 + opaque(work.record.len).min((TEXTS * TEXT_MAX) as u64);
        let ring = (&raw const EVENTS).cast_mut().cast();
        // SAFETY: `texts` follows `event` without padding, and `size` is within the two.
        let written = unsafe { bpf_ringbuf_output(ring, (&raw mut work.record.event).cast(), size, wake) } == 0;
        if !written {
            count(if violation { Fault::ViolationsDropped } else { Fault::EventsDropped });
        }
        written
    }
}
