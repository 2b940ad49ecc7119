//! Typed access to the maps that hold the labels of files: see `sinkwatch_common::persist`.

use std::os::fd::{AsFd, AsRawFd};
use std::path::Path;

use anyhow::{Context, Result, ensure};
use aya::maps::{Array, MapData, MapInfo};
use aya::programs::RawTracePoint;
use rustix::fs::{FileType, Mode, OFlags, Stat};
use sinkwatch_common::control::Outcome;
use sinkwatch_common::labels::LabelSet;
use sinkwatch_common::persist::{FileId, Identity, Marks, WRITER_SLOTS, Writer, WriterKey};
use sinkwatch_common::state::CallId;

use super::control;
use super::fill::Fill;
use super::maps::{self, Table};
use super::pins::Pins;
use crate::sys::bpf::Plain;

pub const PROGRAM: &str = "identify_file";
/// Beyond this share of the table, files that only might come to have labels are not remembered.
const LATENT_PERCENT: usize = 50;

pub struct FileMaps {
    pub writers: Table<WriterKey, Writer>,
    pub carried: Table<CallId, LabelSet>,
    marks: Table<FileId, Marks>,
    /// How many entries `marks` has, and how many it can have.
    held: usize,
    capacity: usize,
    identify: RawTracePoint,
    identity: Array<MapData, Plain<Identity>>,
}

impl FileMaps {
    pub fn open(pins: &Pins) -> Result<Self> {
        let marks = Table::open(pins, "FILE_MARKS")?;
        Ok(Self {
            writers: Table::open(pins, "WRITERS")?,
            carried: Table::open(pins, "CARRIED")?,
            held: marks.entries().len(),
            capacity: MapInfo::from_pin(pins.map("FILE_MARKS"))?.max_entries() as usize,
            marks,
            identify: RawTracePoint::from_pin(pins.program(PROGRAM)).context("cannot open a pinned probe")?,
            identity: maps::open(pins, "IDENTITY")?,
        })
    }

    pub fn identify(&self, file: impl AsFd) -> Result<Identity> {
        let outcome = control::run(&self.identify, &file.as_fd().as_raw_fd())?;
        ensure!(outcome == Outcome::Proceed as u32, "the probes could not identify a file");
        Ok(self.identity.get(&0, 0)?.0)
    }

    /// None if there is no regular file at `path`. It is looked up, and never opened.
    pub fn identify_path(&self, path: &Path) -> Result<Option<Identity>> {
        self.identify_path_if(path, |_| true)
    }

    /// `admit` sees the very file that is identified, whatever becomes of the path meanwhile.
    pub fn identify_path_if(&self, path: &Path, admit: impl Fn(&Stat) -> bool) -> Result<Option<Identity>> {
        let Ok(file) = rustix::fs::open(path, OFlags::PATH | OFlags::CLOEXEC, Mode::empty()) else { return Ok(None) };
        let Ok(stat) = rustix::fs::fstat(&file) else { return Ok(None) };
        let regular = FileType::from_raw_mode(stat.st_mode) == FileType::RegularFile;
        (regular && admit(&stat)).then(|| self.identify(file)).transpose()
    }

    pub fn settled(&self, file: FileId) -> Option<Marks> {
        self.marks.get(file)
    }

    pub fn settle(&mut self, file: FileId, marks: Marks) -> Result<()> {
        let known = self.marks.get(file);
        self.marks.insert(file, marks | known.unwrap_or_default()).context("raise --max-labelled-files")?;
        self.held += usize::from(known.is_none());
        Ok(())
    }

    pub fn are_worth_room(&self, marks: Marks) -> bool {
        !marks.carried.is_empty() || (!marks.latent.is_empty() && self.percent_full() < LATENT_PERCENT)
    }

    /// Settles them or, with that table full, leaves them in force among the writers until there is room.
    pub fn keep(&mut self, file: FileId, marks: Marks) -> Result<()> {
        let waiting = |maps: &Self| maps.unsettled(file).iter().any(|(_, it)| it.certain | marks == it.certain);
        if self.settle(file, marks).is_ok() || waiting(self) {
            return Ok(());
        }
        // The probes take slots from the other end.
        let mut keys = (0..WRITER_SLOTS).rev().map(|slot| WriterKey { file, slot: slot.into() });
        let key = keys.find(|&key| self.writers.get(key).is_none()).context("the file has too many writers")?;
        self.writers.insert(key, Writer { certain: marks, ..Writer::default() }).context("raise --max-labelled-files")
    }

    pub fn unsettled(&self, file: FileId) -> Vec<(WriterKey, Writer)> {
        let keys = (0..=WRITER_SLOTS).map(|slot| WriterKey { file, slot: slot.into() });
        keys.filter_map(|key| Some((key, self.writers.get(key)?))).collect()
    }

    pub fn unsettle(&mut self, file: FileId) {
        self.held -= usize::from(self.marks.get(file).is_some());
        self.marks.remove(file);
    }

    pub fn fill(&self) -> Fill {
        Fill { entries: self.held, capacity: self.capacity }
    }

    pub fn percent_full(&self) -> usize {
        self.held * 100 / self.capacity
    }
}
