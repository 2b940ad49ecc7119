//! Gives the stored labels of files to the kernel, whose label bits and device numbers may all be new.

use std::path::Path;

use anyhow::Result;
use jiff::Timestamp;
use sinkwatch_api::record::{Kind, Record};
use sinkwatch_common::persist::FileId;
use sinkwatch_engine::Verdict;
use sinkwatch_gate::log::report;
use sinkwatch_host::mounts::{self, Mount};
use sinkwatch_kernel::file_maps::FileMaps;
use sinkwatch_kernel::volumes::is_in_memory;
use sinkwatch_root::Root;
use sinkwatch_store::LabelledFile;

use super::FileLabels;
use super::keys::{id_of, identify_path, key_of, present, volume_named};
use crate::context::Context;

/// The file at the stored path, if it is the stored one but for the name of its filesystem.
fn find_again(root: &Root, maps: &FileMaps, LabelledFile { key, path, .. }: &LabelledFile) -> Option<FileId> {
    let layers = identify_path(root, maps, Path::new(path), |_| true).ok()??.layers;
    present(layers).find(|file| (file.inode, file.generation, file.magic) == (key.inode, key.generation, key.magic))
}

/// A filesystem without a UUID is known by its device number, which another mount may change. It is recognised by a
/// file that has its path, inode number and generation as before.
pub fn find_moved_volumes(cx: &mut Context) -> Result<()> {
    let Some(kernel) = cx.kernel.as_mut().filter(|_| !cx.rules.policy.persisted_labels().is_empty()) else {
        return Ok(());
    };
    let mounted: Vec<_> = mounts::read()?.iter().filter_map(Mount::device_number).collect();
    for volume in cx.store.labelled_volumes()? {
        let known_as = volume_named(&volume);
        if known_as.is_some_and(|[uuid, device]| uuid != 0 || mounted.contains(&device)) {
            continue;
        }
        let files = cx.store.labelled_files_on(&volume)?;
        cx.store.transaction(|| {
            if files.iter().all(|file| is_in_memory(file.key.magic)) {
                let mut gone = files.iter().filter(|_| known_as.is_none());
                return gone.try_for_each(|file| cx.store.forget_labelled_file(file.row));
            }
            // Without generations, one file says nothing about the inode numbers of the others.
            let mut telling = files.iter().filter(|file| file.key.generation != 0);
            let witness = telling.find_map(|file| find_again(&cx.root, &kernel.files, file));
            for file in &files {
                let (inode, generation) = (file.key.inode, file.key.generation);
                let found = witness.map(|witness| FileId { inode, generation, ..witness });
                let found = found.or_else(|| find_again(&cx.root, &kernel.files, file).filter(|_| generation == 0));
                let Some(id) = found.filter(|id| Some(id.volume) != known_as) else { continue };
                id_of(&file.key).into_iter().for_each(|old| kernel.files.unsettle(old));
                report("restore the labels of a file", kernel.files.keep(id, file.marks.in_bits(&cx.bits)));
                let writers = cx.store.file_writers(file.row, Timestamp::MAX, u32::MAX)?;
                cx.store.mark_file(&key_of(id), Some(&file.path), file.marks.clone(), &writers)?;
                cx.store.forget_labelled_file(file.row)?;
            }
            Ok(())
        })?;
    }
    Ok(())
}

impl FileLabels {
    /// An agent can fill the tables, so files that do not fit are reported, and never keep the daemon from starting.
    pub fn restore(&mut self, cx: &mut Context) -> Result<()> {
        const BATCH: u32 = 4096;
        let Some(kernel) = cx.kernel.as_mut().filter(|_| !cx.rules.policy.persisted_labels().is_empty()) else {
            return Ok(());
        };
        let (mut after, mut count) = (0, 0);
        while let batch @ [.., last] = &cx.store.labelled_files(after, BATCH)?[..] {
            for (id, file) in batch.iter().filter_map(|file| Some((id_of(&file.key)?, file))) {
                let marks = file.marks.in_bits(&cx.bits);
                count += u64::from(kernel.files.are_worth_room(marks) && kernel.files.keep(id, marks).is_err());
            }
            after = last.row;
        }
        self.idle = false;
        if count != 0 {
            let record = Record::new(Kind::Labels, "drop", "files beyond --max-labelled-files".into());
            cx.log.record([Record { count, verdict: Verdict::Alert, ..record }]);
        }
        find_moved_volumes(cx)
    }
}
