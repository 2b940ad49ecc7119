//! Where a process gets the probes' maps and programs: from their pins if it is root, or else from one that is.

use std::os::fd::OwnedFd;

use aya::maps::{Map, MapData, MapError};

use crate::error::{Error, Result};
use crate::pins::Pins;
use crate::sys::bpf;

/// All that the daemon's worker is given. Maps have their names in capitals.
#[rustfmt::skip]
pub const SHARED: [&str; 26] = [
    "TABLES", "AGENTS", "AGENT_LEVELS", "OVERFLOWED", "SHARES", "TASKS", "CALLS", "OPEN_CALLS", "HOOKED", "EVENTS", "REPEATS",
    "FAULTS", "FILE_MARKS", "WRITERS", "CARRIED", "IDENTITY", "GRANTS", "SCOPES", "SEARCH_DOMAINS", "UNUSED_SLOTS",
    "CALLERS", "REDIRECTS", "TUNNELS", "amend", "identify_file", "judge_tunnel",
];

pub enum Objects {
    Pinned(Pins),
    /// In the order of [`SHARED`].
    Given(Vec<OwnedFd>),
}

impl Objects {
    pub fn descriptor(&self, name: &'static str) -> Result<OwnedFd> {
        match self {
            Self::Pinned(pins) => {
                let path = if name.starts_with(char::is_uppercase) { pins.map(name) } else { pins.program(name) };
                bpf::open_pin(&path).map_err(|source| Error::Pin { path, source })
            }
            Self::Given(all) => {
                let (_, fd) =
                    SHARED.iter().zip(all).find(|it| *it.0 == name).ok_or(Error::load("a map was not handed over"))?;
                fd.try_clone().map_err(Error::load)
            }
        }
    }

    pub(crate) fn map<T: TryFrom<Map, Error = MapError>>(&self, name: &'static str) -> Result<T> {
        typed(self.descriptor(name)?, name)
    }
}

/// aya checks the sizes of keys and values as it converts.
pub(crate) fn typed<T: TryFrom<Map, Error = MapError>>(fd: OwnedFd, name: &'static str) -> Result<T> {
    MapData::from_fd(fd).and_then(Map::from_map_data).and_then(T::try_from).map_err(Error::table("open", name))
}
