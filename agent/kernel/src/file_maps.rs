//! Typed access to the maps that hold the labels of files: see `sinkwatch_common::persist`.

use std::os::fd::{AsFd, AsRawFd};

use aya::maps::{Array, MapData};
use sinkwatch_common::control::Outcome;
use sinkwatch_common::labels::LabelSet;
use sinkwatch_common::persist::{FileId, Identity, Marks, WRITER_SLOTS, Writer, WriterKey};
use sinkwatch_common::state::{Agent, AgentId, CallId};

use crate::control::Program;
use crate::error::{Error, Result};
use crate::maps::{Fill, Table};
use crate::objects::Objects;
use crate::sys::bpf::Plain;

/// Beyond this share of the table, files that only might come to have labels are not remembered.
const LATENT_PERCENT: usize = 50;

/// Asks the probes what they know a file by. They answer in one place, so only one thread may ask at a time.
pub struct Identifier {
    identify: Program,
    identity: Array<MapData, Plain<Identity>>,
}

impl Identifier {
    pub fn open(objects: &Objects) -> Result<Self> {
        Ok(Self { identify: Program::open(objects, "identify_file")?, identity: objects.map("IDENTITY")? })
    }

    pub fn identify(&self, file: impl AsFd) -> Result<Identity> {
        if self.identify.run(&file.as_fd().as_raw_fd())? != Outcome::Proceed as u32 {
            return Err(Error::probe("run", "identify_file")("it could not identify a file"));
        }
        Ok(self.identity.get(&0, 0).map_err(Error::table("read", "IDENTITY"))?.0)
    }
}

pub struct FileMaps {
    pub writers: Table<WriterKey, Writer>,
    pub carried: Table<CallId, LabelSet>,
    marks: Table<FileId, Marks>,
    unused_slots: Array<MapData, u64>,
    /// How many entries `marks` has, and how many it can have.
    held: usize,
    capacity: usize,
    pub identifier: Identifier,
}

impl FileMaps {
    pub fn open(objects: &Objects) -> Result<Self> {
        let (marks, writers) = (Table::open(objects, "FILE_MARKS")?, Table::open(objects, "WRITERS")?);
        let mut unused_slots: Array<MapData, u64> = objects.map("UNUSED_SLOTS")?;
        // With no agent, no probe can take a slot meanwhile.
        if Table::<AgentId, Agent>::open(objects, "AGENTS")?.fill().entries + writers.fill().entries == 0 {
            unused_slots.set(0, u64::MAX, 0).map_err(Error::table("update", "UNUSED_SLOTS"))?;
        }
        Ok(Self {
            writers,
            unused_slots,
            carried: Table::open(objects, "CARRIED")?,
            held: marks.entries().len(),
            capacity: marks.capacity(),
            marks,
            identifier: Identifier::open(objects)?,
        })
    }

    pub fn settled(&self, file: FileId) -> Option<Marks> {
        self.marks.get(file)
    }

    pub fn settle(&mut self, file: FileId, marks: Marks) -> Result<()> {
        let known = self.marks.get(file);
        self.marks.insert(file, marks | known.unwrap_or_default()).map_err(|_| Error::NoRoomForLabels)?;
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
        let key = keys.find(|&key| self.writers.get(key).is_none()).ok_or(Error::NoRoomForLabels)?;
        self.unused_slots.set(0, 0, 0).map_err(Error::table("update", "UNUSED_SLOTS"))?;
        self.writers.insert(key, Writer { certain: marks, ..Writer::default() }).map_err(|_| Error::NoRoomForLabels)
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
