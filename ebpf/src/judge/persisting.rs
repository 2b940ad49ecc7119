//! Points a file at the calls that write it. See `sinkwatch_common::persist`.

use aya_ebpf::bindings::BPF_NOEXIST;
use aya_ebpf::helpers::generated::bpf_ktime_get_boot_ns;
use sinkwatch_common::control::Outcome;
use sinkwatch_common::event::Fault;
use sinkwatch_common::labels::LabelSet;
use sinkwatch_common::persist::{Marks, Reach, WRITER_SLOTS};
use sinkwatch_common::repeat::{Flow, repeat};
use sinkwatch_common::state::{CallId, RuleId, Token};

use super::actor::{Tokens, survey};
use super::inheriting::{carried_by, find_reach, identify, take_layers};
use super::verdict::overrule;
use crate::atomic;
use crate::kernel::Inode;
use crate::maps::{CALLS, COPYING_UP, UNUSED_SLOTS, WRITERS, count, entry};
use crate::workspace::{Workspace, routine};

/// Work that may belong to more calls than this points a file at the newest, and gives it what the rest have now.
const FOLLOWED_CALLS: u32 = WRITER_SLOTS / 2;

routine! {
    /// Before the verdict on opening the target for writing: notes which file that is.
    pub fn note_open / persisting_open (mut work) -> bool, else false; {
        work.labelling.forget();
        work.labelling.inode = work.target.path.dentry.inode();
        if !survey(work) || !identify(work) {
            return false;
        }
        work.labelling.note.written = work.labelling.note.source[0];
        true
    }
}

routine! {
    /// Before the verdict on giving the source the target's name. A file that it replaces hands its labels on, since
    /// that is how editors save, and the reading may have been done by someone else.
    pub fn note_move / persisting_move (mut work) -> bool, else false; {
        work.labelling.forget();
        work.labelling.inode = work.source.path.dentry.inode();
        if work.source.leaf.len != 0 || !identify(work) {
            return false;
        }
        work.labelling.note.written = work.labelling.note.source[0];
        (work.labelling.inode, work.labelling.reader) = (work.target.path.dentry.inode(), CallId(0));
        if work.target.leaf.len == 0 && identify(work) {
            take_layers(work);
        }
        true
    }
}

routine! {
    /// Puts `writer` in one slot of `key`'s file, if that is free or its call's own.
    fn try_slot / persisting_slot (mut work, slot: u32) -> bool, else false; {
        work.labelling.key.slot = slot.into();
        let Some(labelling) = work.in_map().map(|work| &work.labelling) else { return false };
        let (key, new) = (&labelling.key, &labelling.writer);
        match entry(WRITERS.get_ptr_mut(key)) {
            None => {
                if let Some(unused) = entry(UNUSED_SLOTS.get_ptr_mut(0)) {
                    atomic::and(unused, !(1 << (slot % 64)));
                }
                WRITERS.insert(key, new, BPF_NOEXIST.into()).is_ok()
            }
            Some(own) if own.token.is_call() && own.call == new.call => {
                atomic::or(&mut own.reach.followed.0, new.reach.followed.0);
                atomic::or(&mut own.reach.kept.labels.0, new.reach.kept.labels.0);
                atomic::or(&mut own.reach.kept.after.0, new.reach.kept.after.0);
                atomic::or(&mut own.certain.latent.0, new.certain.latent.0);
                atomic::or(&mut own.certain.carried.0, new.certain.carried.0);
                atomic::or(&mut own.certain.labels.0, new.certain.labels.0);
                true
            }
            Some(_) => slot == WRITER_SLOTS,
        }
    }
}

routine! {
    /// Finds a slot for the call with this index among the actor's, or for work outside any call.
    fn place_call / persisting_call (mut work, index: u32) -> bool, else false; {
        let (calls, writer) = (&work.actor.calls, &mut work.labelling.writer);
        (writer.call, writer.token) = (CallId(0), Token(0));
        if index < calls.count && let Some(call) = entry(CALLS.get_ptr_mut(calls.token(index))) {
            (writer.call, writer.token) = (call.id, calls.token(index));
            carried_by(call.id);
        }
        work.labelling.unplaced = 1;
        repeat(WRITER_SLOTS, |slot| {
            let placed = try_slot(work, slot);
            work.labelling.unplaced = u64::from(!placed);
            if placed { Flow::Break } else { Flow::Continue }
        });
        work.labelling.unplaced == 0
    }
}

routine! {
    /// Makes the actor's calls writers of the note's `written`, on the terms in `writer`.
    fn place / persisting_place (&tables, mut work) -> Outcome, else Outcome::Refuse; {
        work.labelling.key.file = work.labelling.note.written;
        // SAFETY: the helper takes nothing and returns a number.
        work.labelling.writer.time = unsafe { bpf_ktime_get_boot_ns() };
        let Workspace { actor, labelling, .. } = &mut *work;
        let unfollowed = if actor.calls.count > FOLLOWED_CALLS { actor.provenance } else { actor.extra };
        labelling.writer.certain = labelling.writer.certain | labelling.writer.reach.marks(unfollowed, LabelSet::EMPTY);
        repeat(work.actor.calls.count.clamp(1, FOLLOWED_CALLS), |back| {
            if place_call(work, work.actor.calls.count.wrapping_sub(back).wrapping_sub(1)) { Flow::Continue } else { Flow::Break }
        });
        if work.labelling.unplaced == 0 {
            return Outcome::Proceed;
        }
        count(Fault::Undecidable);
        let writer = &mut work.labelling.writer;
        if writer.reach.kept.labels.is_empty() && writer.certain.labels.is_empty() {
            return Outcome::Proceed;
        }
        // With too many writers to follow, the file has whatever one of them might have.
        (writer.call, writer.token, writer.certain) = (CallId(0), Token(0), Marks::of(tables.persistence.all.labels));
        if try_slot(work, WRITER_SLOTS) {
            return Outcome::Proceed;
        }
        work.labelling.forget();
        overrule(work, RuleId::LABELS_FULL, tables.persistence.monitored != 0)
    }
}

/// An overlay's file that a thread is opening for writing, and that has no upper layer yet.
#[repr(C)]
pub struct CopyUp {
    inode: Inode,
    reach: Reach,
}

routine! {
    /// After a write that was noted and went ahead. `opening` is false for a rename or link.
    pub fn persist / persisting_write (&tables, mut work, opening: bool) -> Outcome, else Outcome::Refuse; {
        find_reach(tables, work);
        let Workspace { actor, case, labelling, .. } = &mut *work;
        if opening && labelling.inode.is_overlaid() && labelling.inode.upper().0 == 0 {
            // An LRU map makes room.
            let _ = COPYING_UP.insert(actor.tid, CopyUp { inode: labelling.inode, reach: case.reach }, 0);
            return Outcome::Proceed;
        }
        labelling.writer.reach = case.reach;
        labelling.writer.certain = labelling.note.taken;
        let followed = actor.calls.count != 0 && !case.reach.followed.is_empty();
        if followed || !labelling.writer.certain.latent.is_empty() { place(tables, work) } else { Outcome::Proceed }
    }
}

routine! {
    /// An overlay is opening `inode` in one of its layers, for writing. LSM hooks see the caller's open before the copy
    /// is made, so this is the first sight of the file that will be written.
    pub fn persist_copy / persisting_copy (&tables, mut work) -> Outcome, else Outcome::Refuse; {
        let Some(copy) = entry(COPYING_UP.get_ptr_mut(work.actor.tid)) else { return Outcome::Proceed };
        if copy.inode.upper() != work.labelling.inode || !survey(work) || !identify(work) {
            return Outcome::Proceed;
        }
        let labelling = &mut work.labelling;
        labelling.note.written = labelling.note.source[0];
        labelling.writer.reach = copy.reach;
        labelling.writer.certain = Marks::default();
        let _ = COPYING_UP.remove(work.actor.tid);
        place(tables, work)
    }
}
