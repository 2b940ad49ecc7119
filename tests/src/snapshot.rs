//! All that a write could change about a file, for comparing before and after.

use std::fs;
use std::os::unix::fs::MetadataExt;

#[derive(Debug, PartialEq, Eq)]
pub enum Snapshot {
    Absent,
    Present { inode: u64, mode: u32, links: u64, changed: (i64, i64), contents: Option<String> },
}

impl Snapshot {
    pub fn of(path: &str) -> Self {
        fs::symlink_metadata(path).map_or(Self::Absent, |file| Self::Present {
            inode: file.ino(),
            mode: file.mode(),
            links: file.nlink(),
            changed: (file.ctime(), file.ctime_nsec()),
            contents: file.is_file().then(|| fs::read_to_string(path).ok()).flatten(),
        })
    }
}
