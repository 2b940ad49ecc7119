//! The little that the daemon's own thread does for the export of spans.

use anyhow::Result;

use super::Daemon;

impl Daemon {
    /// Ends the calls that no `close_call` will: those left by an earlier daemon, and held ones that were given up.
    pub(super) fn end_abandoned_calls(&self) -> Result<()> {
        let mut calls = self.store.unended_calls()?;
        calls.retain(|id| !self.holds.has(*id) && !self.live.calls.get(id).is_some_and(|call| call.open));
        calls.into_iter().try_for_each(|id| self.store.end_call(id, None))
    }

    pub(super) fn save_export_progress(&mut self) -> Result<()> {
        self.exporter.as_mut().map_or(Ok(()), |exporter| exporter.save_progress(&self.store))
    }
}
