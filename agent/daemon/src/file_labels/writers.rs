//! Turns the probes' pointers to writing calls into labels that need no call.

use std::collections::{HashMap, HashSet};

use anyhow::Result;
use jiff::SignedDuration;
use sinkwatch_api::record::call_name;
use sinkwatch_common::labels::Provenance;
use sinkwatch_common::persist::{Marks, Writer};
use sinkwatch_common::state::{CallId, Token};
use sinkwatch_engine::LabelBits;
use sinkwatch_gate::log::report;
use sinkwatch_kernel::file_maps::FileMaps;
use sinkwatch_kernel::maps::Maps;
use sinkwatch_kernel::objects::Objects;
use sinkwatch_kernel::pins::Pins;
use sinkwatch_store::{Authorship, NamedMarks, Store};

use super::FileLabels;
use super::keys::key_of;
use crate::calls::Calls;
use crate::clock::boot_time;
use crate::context::{Context, Kernel};
use crate::secrets::{Budget, inspect_file};

/// Works out what writers have left on their files.
pub(super) struct Assessor<'a> {
    pub maps: &'a Maps,
    pub files: &'a FileMaps,
    pub store: &'a Store,
    pub bits: &'a LabelBits,
}

impl Assessor<'_> {
    /// None if the call can gain no more labels.
    fn live(&self, writer: &Writer) -> Option<Provenance> {
        self.maps.calls.get(writer.token).filter(|call| call.id == writer.call).map(|call| call.provenance)
    }

    pub fn marks(&self, writer: &Writer) -> Marks {
        if !writer.token.is_call() {
            return writer.certain;
        }
        let stored = || {
            let labels = self.bits.set_of(&self.store.call(writer.call).ok()??.labels);
            Some(Provenance { labels, ..Provenance::default() })
        };
        let provenance = self.live(writer).or_else(stored).unwrap_or(writer.reach.kept);
        writer.certain | writer.reach.marks(provenance, self.files.carried.get(writer.call).unwrap_or_default())
    }

    /// None for work outside any call.
    pub fn authorship(&self, writer: &Writer, marks: Marks) -> Option<Authorship> {
        let time = boot_time().checked_add(SignedDuration::from_nanos(writer.time.cast_signed())).ok()?;
        let labels = self.bits.labels_of(marks.latent);
        (writer.call != CallId(0)).then(|| Authorship { call: call_name(writer.call), time, labels })
    }
}

/// For `detach`, which is about to free the maps: stores what was written while no daemon ran.
pub fn save_unsettled(pins: &Pins, maps: &Maps, store: &Store) -> Result<()> {
    let files = &FileMaps::open(&Objects::Pinned(pins.clone()))?;
    let bits = &store.label_bits()?;
    let assessor = Assessor { maps, files, store, bits };
    store.attempt(|| {
        for (key, writer) in files.writers.entries() {
            let marks = assessor.marks(&writer);
            if !marks.latent.is_empty() {
                let by = assessor.authorship(&writer, marks);
                store.mark_file(&key_of(key.file), None, NamedMarks::new(marks, bits), by.as_slice())?;
            }
        }
        Ok(())
    })
}

pub(super) fn assessor(cx: &Context) -> Option<Assessor<'_>> {
    let Kernel { maps, files, .. } = cx.kernel.as_ref()?;
    Some(Assessor { maps, files, store: &cx.store, bits: &cx.bits })
}

impl FileLabels {
    /// To be done before a call leaves the kernel's table.
    pub fn settle_call(&mut self, cx: &mut Context, calls: &Calls, id: CallId) {
        if cx.kernel.as_ref().is_some_and(|kernel| kernel.files.carried.get(id).is_some()) {
            report("store the labels of files", self.settle_writers(cx, calls, Some(id)));
            cx.kernel.iter_mut().for_each(|kernel| kernel.files.carried.remove(id));
        }
    }

    /// Stores the marks of every writer, and settles those whose call is over or `ending`.
    pub(super) fn settle_writers(&mut self, cx: &mut Context, calls: &Calls, ending: Option<CallId>) -> Result<()> {
        let Some(assessor) = assessor(cx) else { return Ok(()) };
        let mut writers = assessor.files.writers.entries();
        // Caches come last, in case there is not time to look into every file.
        writers.sort_by_key(|(_, writer)| writer.reach.kept.labels.is_empty());
        let (mut over, mut changed, mut saved) = (Vec::new(), Vec::new(), HashMap::new());
        let mut budget = Budget::default();
        for &(key, writer) in &writers {
            let is_over = ending == Some(writer.call) || assessor.live(&writer).is_none();
            let owner = calls.live.calls.get(&writer.call).map(|call| &call.record);
            let path = self.paths.get(&key.file).map(|(path, _)| path.as_str());
            let marks = match (assessor.marks(&writer), owner.zip(path)) {
                // What is stored stays, and the file may yet turn out to hold no secret.
                (marks, _) if !is_over => marks.without(cx.inspected_labels()),
                (marks, Some((call, path))) => {
                    let way = cx.way_to(call.container.as_deref(), path.as_ref());
                    inspect_file(cx, call.session.uid, (key.file, &way), marks, &mut budget)
                }
                (marks, None) => marks,
            };
            let marks = Some(marks).filter(|&marks| assessor.files.are_worth_room(marks)).unwrap_or_default();
            if !marks.latent.is_empty() {
                saved.insert((key, writer.call), marks);
                if self.saved.get(&(key, writer.call)) != Some(&marks) {
                    changed.push((key.file, marks, assessor.authorship(&writer, marks)));
                }
            }
            if is_over {
                over.push((key, Writer { certain: marks, token: Token(0), ..writer }));
            }
        }
        let save = || {
            changed.iter().try_for_each(|(file, marks, by)| {
                let path = self.paths.get(file).map(|(path, _)| path.as_str());
                cx.store.mark_file(&key_of(*file), path, NamedMarks::new(*marks, &cx.bits), by.as_slice())
            })
        };
        let stored = if changed.is_empty() { Ok(()) } else { cx.store.transaction(save) };

        let Some(Kernel { files, .. }) = &mut cx.kernel else { return Ok(()) };
        for (key, writer) in over {
            if writer.certain.latent.is_empty() || (files.settle(key.file, writer.certain).is_ok() && stored.is_ok()) {
                files.writers.remove(key);
                saved.remove(&(key, writer.call));
            } else {
                // It stays in force where it is, until there is room.
                report("keep the labels of a file", files.writers.insert(key, writer));
            }
        }
        let written: HashSet<_> = writers.iter().map(|(key, _)| key.file).collect();
        self.paths.retain(|file, (_, is_new)| std::mem::take(is_new) || written.contains(file));
        self.idle = writers.is_empty() && self.paths.is_empty();
        Ok(stored.map(|()| self.saved = saved)?)
    }
}
