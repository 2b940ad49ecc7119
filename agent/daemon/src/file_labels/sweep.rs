//! Forgets the labels of files that no longer exist.
//!
//! A logged deletion proves nothing: it may have failed, or the file may have another name. So the filesystem is asked.

use std::path::Path;
use std::time::{Duration, Instant};

use anyhow::Result;
use sinkwatch_api::record::{Kind, Record};
use sinkwatch_engine::Verdict;

use super::FileLabels;
use super::keys::{id_of, identify_path, present};
use crate::context::Context;

/// Files looked up in one tick.
const BATCH: u32 = 512;
/// Between passes, for deletions that no agent made.
const INTERVAL: Duration = Duration::from_secs(600);
/// From this share of the table, a file counts as deleted if its filesystem cannot say and its path leads elsewhere.
const CROWDED_PERCENT: usize = 75;

#[derive(Default)]
pub struct Sweep {
    /// The last row that the pass in progress has seen.
    cursor: Option<i64>,
    /// None if a pass is wanted now.
    due: Option<Instant>,
}

impl Sweep {
    pub fn hasten(&mut self) {
        self.due = None;
    }
}

impl FileLabels {
    pub(super) fn sweep_files(&mut self, cx: &mut Context) -> Result<()> {
        let Some(kernel) = cx.kernel.as_mut().filter(|_| !cx.rules.policy.persisted_labels().is_empty()) else {
            return Ok(());
        };
        let (sweep, maps) = (&mut self.sweep, &mut kernel.files);
        if sweep.cursor.is_none() && sweep.due.is_none_or(|due| due <= Instant::now()) {
            *sweep = Sweep { cursor: Some(0), due: Some(Instant::now() + INTERVAL) };
        }
        let Some(after) = sweep.cursor.take() else { return Ok(()) };
        let batch = cx.store.labelled_files(after, BATCH)?;
        let Some(last) = batch.last() else { return Ok(()) };
        sweep.cursor = (batch.len() == BATCH as usize).then_some(last.row);

        let files: Vec<_> = batch.iter().filter_map(|file| Some((id_of(&file.key)?, file))).collect();
        let (answers, mut gone, mut records) =
            (cx.root.files_exist(files.iter().map(|(id, _)| *id))?, Vec::new(), Vec::new());
        for ((id, file), exists) in files.into_iter().zip(answers) {
            let is_missing = || {
                identify_path(&cx.root, maps, Path::new(&file.path), |_| true)
                    .is_ok_and(|it| it.is_none_or(|it| present(it.layers).all(|file| file != id)))
            };
            if exists.is_none() && maps.percent_full() >= CROWDED_PERCENT && is_missing() {
                let mut record = Record::new(Kind::Labels, "drop", file.path.clone());
                record.set_labels(&file.marks.latent);
                records.push(Record { verdict: Verdict::Alert, ..record });
            } else if exists != Some(false) {
                continue;
            } else if !maps.unsettled(id).is_empty() {
                // Settling would bring it back.
                sweep.hasten();
                continue;
            }
            maps.unsettle(id);
            gone.push(file.row);
        }
        cx.log.record(records);
        Ok(cx.store.transaction(|| gone.iter().try_for_each(|&row| cx.store.forget_labelled_file(row)))?)
    }
}
