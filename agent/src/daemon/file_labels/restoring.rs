//! Gives the stored labels of files to the kernel, whose label bits and device numbers may all be new.

use std::path::Path;

use anyhow::Result;
use jiff::Timestamp;
use sinkwatch_common::persist::FileId;
use sinkwatch_engine::Verdict;

use crate::daemon::{Daemon, report};
use crate::kernel::file_maps::FileMaps;
use crate::kernel::mounts::{self, Mount};
use crate::kernel::volumes::{id_of, is_in_memory, key_of, volume_named};
use crate::store::{Kind, LabelledFile, Record};

/// The file at the stored path, if it is the stored one but for the name of its filesystem.
fn find_again(maps: &FileMaps, LabelledFile { key, path, .. }: &LabelledFile) -> Option<FileId> {
    let layers = maps.identify_path(Path::new(path)).ok()??.layers;
    layers.into_iter().find(|file| (file.inode, file.generation, file.magic) == (key.inode, key.generation, key.magic))
}

impl Daemon {
    /// An agent can fill the tables, so files that do not fit are reported, and never keep the daemon from starting.
    pub(in crate::daemon) fn restore_file_labels(&mut self) -> Result<()> {
        const BATCH: u32 = 4096;
        let Some(kernel) = self.kernel.as_mut().filter(|_| !self.rules.policy.persisted_labels().is_empty()) else {
            return Ok(());
        };
        let (mut after, mut count) = (0, 0);
        while let batch @ [.., last] = &self.store.labelled_files(after, BATCH)?[..] {
            for (id, file) in batch.iter().filter_map(|file| Some((id_of(&file.key)?, file))) {
                let marks = file.marks.in_bits(&self.bits);
                count += u64::from(kernel.files.are_worth_room(marks) && kernel.files.keep(id, marks).is_err());
            }
            after = last.row;
        }
        self.files.idle = false;
        if count != 0 {
            let record = Record::new(Kind::Labels, "drop", "files beyond --max-labelled-files".into());
            self.record(&[Record { count, verdict: Verdict::Alert, ..record }]);
        }
        self.find_moved_volumes()
    }

    /// A filesystem without a UUID is known by its device number, which another mount may change. It is recognised by a
    /// file that has its path, inode number and generation as before.
    pub(in crate::daemon) fn find_moved_volumes(&mut self) -> Result<()> {
        let Some(kernel) = self.kernel.as_mut().filter(|_| !self.rules.policy.persisted_labels().is_empty()) else {
            return Ok(());
        };
        let mounted: Vec<_> = mounts::read()?.iter().filter_map(Mount::device_number).collect();
        for volume in self.store.labelled_volumes()? {
            let known_as = volume_named(&volume);
            if known_as.is_some_and(|[uuid, device]| uuid != 0 || mounted.contains(&device)) {
                continue;
            }
            let files = self.store.labelled_files_on(&volume)?;
            self.store.transaction(|| {
                if files.iter().all(|file| is_in_memory(file.key.magic)) {
                    let mut gone = files.iter().filter(|_| known_as.is_none());
                    return gone.try_for_each(|file| self.store.forget_labelled_file(file.row));
                }
                // Without generations, one file says nothing about the inode numbers of the others.
                let mut telling = files.iter().filter(|file| file.key.generation != 0);
                let witness = telling.find_map(|file| find_again(&kernel.files, file));
                for file in &files {
                    let (inode, generation) = (file.key.inode, file.key.generation);
                    let found = witness.map(|witness| FileId { inode, generation, ..witness });
                    let found = found.or_else(|| find_again(&kernel.files, file).filter(|_| generation == 0));
                    let Some(id) = found.filter(|id| Some(id.volume) != known_as) else { continue };
                    id_of(&file.key).into_iter().for_each(|old| kernel.files.unsettle(old));
                    report("restore the labels of a file", kernel.files.keep(id, file.marks.in_bits(&self.bits)));
                    let writers = self.store.file_writers(file.row, Timestamp::MAX, u32::MAX)?;
                    self.store.mark_file(&key_of(id), Some(&file.path), file.marks.clone(), &writers)?;
                    self.store.forget_labelled_file(file.row)?;
                }
                Ok(())
            })?;
        }
        Ok(())
    }
}
