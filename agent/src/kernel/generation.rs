//! One generation of the rule tables in the kernel. It shares nothing with the other maps, so any thread may handle it.

use anyhow::{Context, Result};
use aya::maps::{Array, ArrayOfMaps, MapData};
use bytemuck::TransparentWrapper;
use sinkwatch_common::tables::Tables;

use super::maps;
use super::pins::Pins;
use crate::sys::bpf::Plain;

type TableMap = Array<MapData, Plain<Tables>>;

pub struct Generation {
    tables: TableMap,
    in_force: ArrayOfMaps<MapData, TableMap>,
}

impl Generation {
    /// No probe sees it yet.
    pub fn upload(pins: &Pins, tables: &Tables) -> Result<Self> {
        let upload = || {
            let mut map = TableMap::create(1, 0)?;
            map.set(0, Plain::wrap_ref(tables), 0).map(|()| map)
        };
        let tables = upload().context("cannot give the rule tables to the kernel")?;
        Ok(Self { tables, in_force: maps::open(pins, "TABLES")? })
    }

    /// Takes effect at once, but returns only after a grace period, when no probe is still reading the one before.
    pub fn enforce(&mut self) -> Result<()> {
        self.in_force.set(0, &self.tables, 0).context("cannot put the rule tables in force")
    }
}
