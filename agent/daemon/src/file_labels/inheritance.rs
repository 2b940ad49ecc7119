//! Says which calls a file's labels came from, and passes labels through files for tools that the probes cannot
//! attribute.

use std::cmp::Reverse;
use std::collections::HashSet;
use std::path::Path;

use anyhow::{Context as _, Result};
use jiff::Timestamp;
use rustix::fs::Stat;
use sinkwatch_api::record::{Inherited, Kind, Record, call_name};
use sinkwatch_common::labels::Provenance;
use sinkwatch_common::persist::{FileNote, Identity, Layers, Marks};
use sinkwatch_common::state::CallId;
use sinkwatch_engine::{Labels, Verdict};
use sinkwatch_gate::call::about;
use sinkwatch_gate::log::report;
use sinkwatch_gate::sender::Sender;
use sinkwatch_host::process::status_numbers;
use sinkwatch_store::{Authorship, NamedMarks};

use super::FileLabels;
use super::keys::{identify_path, key_of, present};
use super::writers::assessor;
use crate::calls::Calls;
use crate::context::Context;
use crate::secrets::{Budget, inspect_file};

/// How many writers an event names, and among how many of a file's latest they are sought.
const NAMED_WRITERS: usize = 8;
const RECENT_WRITERS: u32 = 64;

/// Any user can speak as a hook, and must not get labels put on the files of others by that.
fn may_write(sender: &Sender, file: &Stat) -> bool {
    let has_group = |key| status_numbers(sender.pid, key).is_some_and(|groups| groups.contains(&file.st_gid));
    [0, file.st_uid].contains(&sender.uid)
        || file.st_mode & 0o002 != 0
        || (file.st_mode & 0o020 != 0 && ["Gid", "Groups"].into_iter().any(has_group))
}

/// The calls that had left any of `labels` on a file by `until`, newest first.
pub(super) fn writers_of(cx: &Context, layers: Layers, labels: &Labels, until: Timestamp) -> Result<Vec<Authorship>> {
    let Some(assessor) = assessor(cx) else { return Ok(Vec::new()) };
    let mut writers = Vec::new();
    for file in present(layers) {
        let unsettled = assessor.files.unsettled(file).into_iter();
        writers.extend(unsettled.filter_map(|(_, writer)| assessor.authorship(&writer, assessor.marks(&writer))));
        if let Some(stored) = cx.store.labelled_file(&key_of(file))? {
            writers.extend(cx.store.file_writers(stored.row, until, RECENT_WRITERS)?);
        }
    }
    writers.sort_by_key(|writer| Reverse(writer.time));
    let mut seen = HashSet::new();
    writers.retain(|it| it.time <= until && !it.labels.is_disjoint(labels) && seen.insert(it.call.clone()));
    Ok(writers)
}

/// Adds to an event what its file gave, and keeps that for [`inspection`](super::inspection).
fn explain(cx: &Context, record: &mut Record, source: Layers, taken: Marks) -> Result<Vec<Authorship>> {
    let mut writers = writers_of(cx, source, &cx.bits.labels_of(taken.carried), record.time)?;
    writers.retain(|writer| Some(&writer.call) != record.call.as_ref());
    writers.truncate(NAMED_WRITERS);
    let names = writers.iter().map(|writer| writer.call.clone()).collect();
    let inherited = Inherited { labels: cx.bits.labels_of(taken.labels), writers: names };
    let inherited = record.details.inherited.insert(inherited);
    record.call.iter().try_for_each(|call| cx.store.save_inheritance(call, &record.target, inherited))?;
    Ok(writers)
}

/// None if there is no regular file there, or no file can have labels.
fn identify_file(cx: &Context, path: &Path, admit: impl Fn(&Stat) -> bool) -> Result<Option<Identity>> {
    let kernel = cx.kernel.as_ref().filter(|_| !cx.rules.policy.persisted_labels().is_empty());
    kernel.map_or(Ok(None), |kernel| identify_path(&cx.root, &kernel.files, path, admit))
}

/// What the probes would find on reading it.
pub(super) fn marks_of(cx: &Context, Identity { layers, reach }: Identity) -> Marks {
    let Some(assessor) = assessor(cx) else { return Marks::default() };
    let mut marks = Marks::default();
    for file in present(layers) {
        let unsettled = assessor.files.unsettled(file).into_iter().map(|(_, writer)| assessor.marks(&writer));
        marks = unsettled.chain(assessor.files.settled(file)).fold(marks, |all, one| all | one);
    }
    let (marks, all) = (marks.at(&reach), cx.bits.set_of(&cx.rules.policy.persisted_labels()));
    Marks { labels: marks.labels & all, carried: marks.carried & all, ..marks }
}

/// Treats a live call as having read `path`.
pub fn inherit_file(cx: &mut Context, calls: &mut Calls, path: &Path, id: CallId) -> Result<()> {
    let container = calls.live.calls.get(&id).and_then(|call| call.record.container.as_deref());
    let Some(identity) = identify_file(cx, &cx.way_to(container, path), |_| true)? else { return Ok(()) };
    let taken = marks_of(cx, identity);
    let labels = cx.bits.labels_of(taken.labels);
    let both = cx.kernel.as_mut().zip(calls.live.calls.get_mut(&id));
    let Some((kernel, call)) = both.filter(|_| !taken.carried.is_empty()) else { return Ok(()) };

    kernel.files.carried.insert(id, taken.carried | kernel.files.carried.get(id).unwrap_or_default())?;
    if let Some(token) = call.token {
        let gain = Provenance { labels: taken.labels, ..Provenance::default() };
        kernel.maps.control.add_labels(token, gain)?;
    }
    call.record.labels.extend(labels.iter().cloned());
    call.record.gained.extend(labels.iter().cloned());
    cx.store.save_call(id, &call.record)?;
    let mut line = Record { target: path.display().to_string(), ..about(Kind::Read, "read", id, &call.record) };
    explain(cx, &mut line, identity.layers, taken)?;
    cx.log.record([line]);
    Ok(())
}

impl FileLabels {
    fn take_note(
        &mut self,
        cx: &Context,
        record: &mut Record,
        FileNote { source, taken, written }: FileNote,
    ) -> Result<()> {
        let writers = if taken.carried.is_empty() { Vec::new() } else { explain(cx, record, source, taken)? };
        if !written.exists() || record.verdict >= Verdict::Block {
            return Ok(());
        }
        self.paths.insert(written, (record.target.clone(), true));
        self.idle = false;
        let (key, path) = (key_of(written), record.target.as_str());
        if !writers.is_empty() {
            let marks = NamedMarks::new(taken, &cx.bits);
            return Ok(cx.store.transaction(|| cx.store.mark_file(&key, Some(path), marks, &writers))?);
        }
        let moved = cx.store.labelled_file(&key)?.filter(|file| file.path != path);
        Ok(moved.map_or(Ok(()), |file| cx.store.move_labelled_file(file.row, path))?)
    }

    /// For every event from the probes.
    pub fn note_files(&mut self, cx: &Context, record: &mut Record, note: Option<FileNote>) {
        if record.kind == Kind::Write && matches!(&*record.op, "delete" | "rename") {
            self.sweep.hasten();
        }
        if let Some(note) = note {
            report("follow the labels of a file", self.take_note(cx, record, note));
        }
    }

    /// Treats a call as having written the file that is at `path` now, if the sender could have.
    pub fn label_file(
        &mut self,
        cx: &mut Context,
        calls: &mut Calls,
        sender: &Sender,
        path: &Path,
        id: CallId,
    ) -> Result<()> {
        let way = cx.way_to(sender.container.as_deref(), path);
        let identity = identify_file(cx, &way, |file| may_write(sender, file))?;
        let Some(Identity { layers: [file, _], reach }) = identity else { return Ok(()) };
        let after = calls.sync(cx, id).map(|call| call.provenance.after).unwrap_or_default();
        let labels = cx.bits.set_of(&cx.store.call(id)?.context("there is no such call")?.labels);
        let Some(kernel) = &cx.kernel else { return Ok(()) };
        let marks = reach.marks(Provenance { labels, after }, kernel.files.carried.get(id).unwrap_or_default());
        let marks = inspect_file(cx, sender.uid, (file, &way), marks, &mut Budget::default());
        let Some(kernel) = cx.kernel.as_mut().filter(|kernel| kernel.files.are_worth_room(marks)) else {
            return Ok(());
        };
        kernel.files.keep(file, marks)?;
        self.idle = false;
        let marks = NamedMarks::new(marks, &cx.bits);
        let by = [Authorship { call: call_name(id), time: Timestamp::now(), labels: marks.latent.clone() }];
        Ok(cx.store.transaction(|| cx.store.mark_file(&key_of(file), Some(&path.to_string_lossy()), marks, &by))?)
    }
}
