//! Gives a call the labels of a file that it reads or runs. See `sinkwatch_common::persist`.

use aya_ebpf::bindings::BPF_NOEXIST;
use sinkwatch_common::labels::LabelSet;
use sinkwatch_common::matcher;
use sinkwatch_common::persist::{FileId, FileNote, Marks, Reach, WRITER_SLOTS, Writer, WriterKey};
use sinkwatch_common::repeat::{Flow, repeat, within};
use sinkwatch_common::state::CallId;
use sinkwatch_common::text::Slot;

use super::actor::{Tokens, survey};
use super::files::name_target;
use crate::atomic;
use crate::kernel::{Inode, SuperBlock, read};
use crate::maps::{BTRFS_BIRTH, CALLS, CARRIED, FILE_MARKS, UNUSED_SLOTS, WRITERS, entry};
use crate::workspace::{Workspace, routine};

/// What one decision knows about the labels of files.
#[repr(C)]
pub struct Labelling {
    /// Goes with the event, if it has anything to say.
    pub note: FileNote,
    /// The file to look at next.
    pub inode: Inode,
    /// The call whose own writes are no news, or 0.
    pub reader: CallId,
    /// The labels of the file that is being read, with those that the reader itself has left on it.
    pub held: LabelSet,
    pub key: WriterKey,
    pub writer: Writer,
    /// Nonzero if there was no room for `writer`.
    pub unplaced: u64,
}

impl Labelling {
    #[inline(always)]
    pub fn forget(&mut self) {
        (self.note.taken, self.note.written.magic, self.held) = (Marks::default(), 0, LabelSet::EMPTY);
    }

    #[inline(always)]
    pub fn has_note(&self) -> bool {
        !self.note.taken.carried.is_empty() || self.note.written.exists()
    }
}

#[inline(always)]
fn identify_layer(inode: Inode, file: &mut FileId) {
    inode.identify(file);
    if file.magic == FileId::BTRFS
        && let Some(&distance @ 1..) = BTRFS_BIRTH.get(0)
    {
        file.add_birth(read(inode.0.wrapping_sub(distance.into())));
    }
}

routine! {
    /// Puts the layers of `inode` in the note's `source`. False if it is no file that could have labels.
    pub fn identify / inheriting_identify (mut work) -> bool, else false; {
        let Labelling { note, inode, .. } = &mut work.labelling;
        if inode.kind() != Inode::REGULAR {
            return false;
        }
        identify_layer(*inode, &mut note.source[0]);
        note.source[1] = FileId::default();
        let magic = note.source[0].magic.into();
        if magic == SuperBlock::OVERLAY {
            let (upper, lower) = (inode.upper(), inode.lower());
            identify_layer(if upper.0 == 0 { lower } else { upper }, &mut note.source[0]);
            if upper.0 != 0 && lower.0 != 0 {
                identify_layer(lower, &mut note.source[1]);
            }
        }
        SuperBlock::holds_data(magic)
    }
}

routine! {
    /// Adds what the writer in one slot of `key`'s file has left on it so far.
    fn take_slot / inheriting_slot (mut work, slot: u32) -> bool, else false; {
        work.labelling.key.slot = slot.into();
        let found = work.in_map().and_then(|work| entry(WRITERS.get_ptr_mut(&work.labelling.key)));
        let Some(writer) = found else { return false };
        let Labelling { note, reader, held, .. } = &mut work.labelling;
        note.taken = note.taken | writer.certain;
        if let Some(call) = entry(CALLS.get_ptr_mut(writer.token))
            && call.id == writer.call
        {
            let carried = entry(CARRIED.get_ptr_mut(call.id)).map_or(LabelSet::EMPTY, |carried| *carried);
            let marks = writer.reach.marks(call.provenance, carried);
            *held |= marks.labels;
            if writer.call != *reader {
                note.taken = note.taken | marks;
            }
        }
        true
    }
}

routine! {
    /// Adds the marks of one layer of the note's `source` to its `taken`.
    fn take_layer / inheriting_layer (mut work, layer: u32, without_birth: bool) -> bool, else false; {
        let file = work.labelling.note.source[within::<2>(layer)];
        work.labelling.key.file = if without_birth { file.without_birth() } else { file };
        if !work.labelling.key.file.exists() {
            return false;
        }
        // In this order, because the daemon settles a writer before it removes it.
        let used = !UNUSED_SLOTS.get(0).copied().unwrap_or(0);
        repeat(WRITER_SLOTS + 1, |slot| {
            take_slot(work, slot);
            if used >> (slot % 64) > 1 { Flow::Continue } else { Flow::Break }
        });
        if let Some(marks) = work.in_map().and_then(|work| entry(FILE_MARKS.get_ptr_mut(&work.labelling.key.file))) {
            work.labelling.note.taken = work.labelling.note.taken | *marks;
        }
        true
    }
}

#[inline(always)]
pub fn take_layers(work: &mut Workspace) {
    for layer in 0..2 {
        if take_layer(work, layer, false) {
            take_layer(work, layer, true);
        }
    }
}

routine! {
    /// Sets the case's `reach` for the target, which has been named.
    pub fn find_reach / inheriting_reach (&tables, mut work) -> bool, else false; {
        work.case.reach = Reach::default();
        matcher::match_reach(tables, &mut work.case, Slot::Target);
        if !work.case.text(Slot::TargetAlias).is_empty() {
            matcher::match_reach(tables, &mut work.case, Slot::TargetAlias);
        }
        true
    }
}

routine! {
    /// Notes what a call would take from the target by reading it. The verdict then gives it those labels.
    pub fn examine / inheriting_examine (&tables, mut work) -> bool, else false; {
        work.labelling.forget();
        work.labelling.inode = work.target.path.dentry.inode();
        if work.target.leaf.len != 0 || !survey(work) || !identify(work) {
            return false;
        }
        work.labelling.reader = work.actor.sole_call();
        take_layers(work);
        if work.labelling.note.taken.latent != work.labelling.note.taken.labels {
            name_target(work);
            find_reach(tables, work);
            work.labelling.note.taken = work.labelling.note.taken.at(&work.case.reach);
        }
        // The file may have labels that only an earlier policy let persist.
        let (taken, all) = (&mut work.labelling.note.taken, tables.persistence.all.labels);
        (taken.labels, taken.carried) = (taken.labels & all, taken.carried & all);
        work.labelling.held |= taken.labels;
        true
    }
}

/// A call has an entry here from when it first takes labels or writes a file, which tells the daemon to settle it.
#[inline(always)]
pub fn carried_by(call: CallId) -> Option<&'static mut LabelSet> {
    entry(CARRIED.get_ptr_mut(call)).or_else(|| {
        // It has room for every call, and another thread may have just done this.
        let _ = CARRIED.insert(call, LabelSet::EMPTY, BPF_NOEXIST.into());
        entry(CARRIED.get_ptr_mut(call))
    })
}

routine! {
    /// After a read that was examined and went ahead: what the call writes will have what it took.
    pub fn carry / inheriting_carry (mut work) -> bool, else false; {
        let (calls, labels) = (&work.actor.calls, work.labelling.note.taken.carried);
        repeat(if labels.is_empty() { 0 } else { calls.count }, move |index| {
            if let Some(carried) = entry(CALLS.get_ptr_mut(calls.token(index))).and_then(|call| carried_by(call.id)) {
                atomic::or(&mut carried.0, labels.0);
            }
            Flow::Continue
        });
        true
    }
}
