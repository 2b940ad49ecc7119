//! Says which calls a file's labels came from, and passes labels through files for tools that the probes cannot
//! attribute.

use std::cmp::Reverse;
use std::collections::HashSet;
use std::path::Path;

use anyhow::{Context, Result};
use jiff::Timestamp;
use rustix::fs::Stat;
use sinkwatch_common::control::Amendment;
use sinkwatch_common::labels::Provenance;
use sinkwatch_common::persist::{FileId, FileNote, Identity, Layers, Marks};
use sinkwatch_common::state::CallId;
use sinkwatch_engine::{Labels, Verdict};

use crate::daemon::gating::about;
use crate::daemon::secrets::Budget;
use crate::daemon::sender::Sender;
use crate::daemon::{Daemon, report};
use crate::kernel::process::status_numbers;
use crate::kernel::volumes::key_of;
use crate::store::{Authorship, Inherited, Kind, NamedMarks, Record, call_name};

/// How many writers an event names, and among how many of a file's latest they are sought.
const NAMED_WRITERS: usize = 8;
const RECENT_WRITERS: u32 = 64;

pub(super) fn present(layers: Layers) -> impl Iterator<Item = FileId> {
    layers.into_iter().filter(FileId::exists)
}

/// Any user can speak as a hook, and must not get labels put on the files of others by that.
fn may_write(sender: &Sender, file: &Stat) -> bool {
    let has_group = |key| status_numbers(sender.pid, key).is_some_and(|groups| groups.contains(&file.st_gid));
    [0, file.st_uid].contains(&sender.uid)
        || file.st_mode & 0o002 != 0
        || (file.st_mode & 0o020 != 0 && ["Gid", "Groups"].into_iter().any(has_group))
}

impl Daemon {
    /// The calls that had left any of `labels` on a file by `until`, newest first.
    pub(super) fn writers_of(&self, layers: Layers, labels: &Labels, until: Timestamp) -> Result<Vec<Authorship>> {
        let Some(assessor) = self.assessor() else { return Ok(Vec::new()) };
        let mut writers = Vec::new();
        for file in present(layers) {
            let unsettled = assessor.files.unsettled(file).into_iter();
            writers.extend(unsettled.filter_map(|(_, writer)| assessor.authorship(&writer, assessor.marks(&writer))));
            if let Some(stored) = self.store.labelled_file(&key_of(file))? {
                writers.extend(self.store.file_writers(stored.row, until, RECENT_WRITERS)?);
            }
        }
        writers.sort_by_key(|writer| Reverse(writer.time));
        let mut seen = HashSet::new();
        writers.retain(|it| it.time <= until && !it.labels.is_disjoint(labels) && seen.insert(it.call.clone()));
        Ok(writers)
    }

    /// Adds to an event what its file gave, and keeps that for [`inspection`](super::inspection).
    fn explain(&self, record: &mut Record, source: Layers, taken: Marks) -> Result<Vec<Authorship>> {
        let mut writers = self.writers_of(source, &self.bits.labels_of(taken.carried), record.time)?;
        writers.retain(|writer| Some(&writer.call) != record.call.as_ref());
        writers.truncate(NAMED_WRITERS);
        let names = writers.iter().map(|writer| writer.call.clone()).collect();
        let inherited = Inherited { labels: self.bits.labels_of(taken.labels), writers: names };
        let inherited = record.details.inherited.insert(inherited);
        record.call.iter().try_for_each(|call| self.store.save_inheritance(call, &record.target, inherited))?;
        Ok(writers)
    }

    fn take_note(&mut self, record: &mut Record, FileNote { source, taken, written }: FileNote) -> Result<()> {
        let writers = if taken.carried.is_empty() { Vec::new() } else { self.explain(record, source, taken)? };
        if !written.exists() || record.verdict >= Verdict::Block {
            return Ok(());
        }
        self.files.paths.insert(written, (record.target.clone(), true));
        self.files.idle = false;
        let (key, path) = (key_of(written), record.target.as_str());
        if !writers.is_empty() {
            let marks = NamedMarks::new(taken, &self.bits);
            return self.store.transaction(|| self.store.mark_file(&key, Some(path), marks, &writers));
        }
        let moved = self.store.labelled_file(&key)?.filter(|file| file.path != path);
        moved.map_or(Ok(()), |file| self.store.move_labelled_file(file.row, path))
    }

    /// For every event from the probes.
    pub(in crate::daemon) fn note_files(&mut self, record: &mut Record, note: Option<FileNote>) {
        if record.kind == Kind::Write && matches!(&*record.op, "delete" | "rename") {
            self.files.sweep.hasten();
        }
        if let Some(note) = note {
            report("follow the labels of a file", self.take_note(record, note));
        }
    }

    /// None if there is no regular file there, or no file can have labels.
    fn identify_file(&self, path: &Path, admit: impl Fn(&Stat) -> bool) -> Result<Option<Identity>> {
        let kernel = self.kernel.as_ref().filter(|_| !self.rules.policy.persisted_labels().is_empty());
        kernel.map_or(Ok(None), |kernel| kernel.files.identify_path_if(path, admit))
    }

    /// What the probes would find on reading it.
    pub(super) fn marks_of(&self, Identity { layers, reach }: Identity) -> Marks {
        let Some(assessor) = self.assessor() else { return Marks::default() };
        let mut marks = Marks::default();
        for file in present(layers) {
            let unsettled = assessor.files.unsettled(file).into_iter().map(|(_, writer)| assessor.marks(&writer));
            marks = unsettled.chain(assessor.files.settled(file)).fold(marks, |all, one| all | one);
        }
        let (marks, all) = (marks.at(&reach), self.bits.set_of(&self.rules.policy.persisted_labels()));
        Marks { labels: marks.labels & all, carried: marks.carried & all, ..marks }
    }

    /// Treats a live call as having read `path`.
    pub(in crate::daemon) fn inherit_file(&mut self, path: &Path, id: CallId) -> Result<()> {
        let Some(identity) = self.identify_file(path, |_| true)? else { return Ok(()) };
        let taken = self.marks_of(identity);
        let labels = self.bits.labels_of(taken.labels);
        let both = self.kernel.as_mut().zip(self.live.calls.get_mut(&id));
        let Some((kernel, call)) = both.filter(|_| !taken.carried.is_empty()) else { return Ok(()) };

        kernel.files.carried.insert(id, taken.carried | kernel.files.carried.get(id).unwrap_or_default())?;
        if let Some(token) = call.token {
            let gain = Provenance { labels: taken.labels, ..Provenance::default() };
            kernel.maps.control.amend(&Amendment { token, gain, ..Amendment::default() })?;
        }
        call.record.labels.extend(labels.iter().cloned());
        call.record.gained.extend(labels.iter().cloned());
        self.store.save_call(id, &call.record)?;
        let mut line = Record { target: path.display().to_string(), ..about(Kind::Read, "read", id, &call.record) };
        self.explain(&mut line, identity.layers, taken)?;
        self.record(&[line]);
        Ok(())
    }

    /// Treats a call as having written the file that is at `path` now, if the sender could have.
    pub(in crate::daemon) fn label_file(&mut self, sender: &Sender, path: &Path, id: CallId) -> Result<()> {
        let identity = self.identify_file(path, |file| may_write(sender, file))?;
        let Some(Identity { layers: [file, _], reach }) = identity else { return Ok(()) };
        let after = self.sync_call(id).map(|call| call.provenance.after).unwrap_or_default();
        let labels = self.bits.set_of(&self.store.call(id)?.context("there is no such call")?.labels);
        let Some(kernel) = &self.kernel else { return Ok(()) };
        let marks = reach.marks(Provenance { labels, after }, kernel.files.carried.get(id).unwrap_or_default());
        let marks = self.inspect_file(sender.uid, (file, &path.to_string_lossy()), marks, &mut Budget::default());
        let Some(kernel) = self.kernel.as_mut().filter(|kernel| kernel.files.are_worth_room(marks)) else {
            return Ok(());
        };
        kernel.files.keep(file, marks)?;
        self.files.idle = false;
        let marks = NamedMarks::new(marks, &self.bits);
        let by = [Authorship { call: call_name(id), time: Timestamp::now(), labels: marks.latent.clone() }];
        self.store.transaction(|| self.store.mark_file(&key_of(file), Some(&path.to_string_lossy()), marks, &by))
    }
}
