//! Puts one generation of the rule tables in force. They share nothing with the other maps, so any thread may do it.

use std::os::fd::{AsFd, OwnedFd};

use aya::maps::{Array, ArrayOfMaps, IterableMap, MapData};
use bytemuck::TransparentWrapper;
use sinkwatch_common::tables::Tables;

use crate::error::{Error, Result};
use crate::objects::{Objects, typed};
use crate::sys::bpf::Plain;

const NAME: &str = "TABLES";

type TableMap = Array<MapData, Plain<Tables>>;

/// An empty map for [`enforce`]. This is the only step that takes privileges.
pub fn create() -> Result<OwnedFd> {
    let map = TableMap::create(1, 0).map_err(Error::table("create", NAME))?;
    map.map().fd().as_fd().try_clone_to_owned().map_err(Error::table("create", NAME))
}

/// Takes effect at once, but returns only after a grace period, when no probe is still reading the one before.
pub fn enforce(objects: &Objects, empty: OwnedFd, tables: &Tables) -> Result<()> {
    let mut map: TableMap = typed(empty, NAME)?;
    map.set(0, Plain::wrap_ref(tables), 0).map_err(Error::table("fill", NAME))?;
    objects.map::<ArrayOfMaps<MapData, TableMap>>(NAME)?.set(0, &map, 0).map_err(Error::table("replace", NAME))
}
