//! The calls that the server may be working on. While one is open, the kernel holds the server to its labels.

use std::time::Instant;

use anyhow::Result;
use sinkwatch_api::protocol::{Report, Request};

use crate::attempts::Attempts;
use crate::link::is_outage;
use crate::{Proxy, answers};

struct Open {
    id: String,
    tool: String,
    /// Since when nobody waits for it. A server need not say when it has stopped.
    abandoned: Option<Instant>,
}

#[derive(Default)]
pub struct Calls {
    pub attempts: Attempts,
    open: Vec<Open>,
    /// Those that ended while the daemon was away.
    overdue: Vec<String>,
}

/// What the client is to be told of a call besides its result.
pub struct Trouble {
    pub note: String,
    /// Whether it is certainly this call's.
    pub own: bool,
}

impl Calls {
    pub fn open(&mut self, id: String, tool: String) {
        self.open.push(Open { id, tool, abandoned: None });
    }

    pub fn any_open(&self) -> bool {
        !self.open.is_empty()
    }

    pub fn ids(&self) -> Vec<String> {
        self.open.iter().map(|call| call.id.clone()).collect()
    }
}

impl Proxy {
    fn inspect(&mut self, call: &str) -> Result<Report> {
        self.link.ask(&Request::Inspect { call: call.into() })
    }

    pub(crate) fn end_call(&mut self, call: &str) -> Result<Report> {
        self.calls.open.retain(|open| open.id != call);
        let report = self.link.ask(&Request::End { call: call.into() });
        if report.as_ref().is_err_and(is_outage) {
            self.calls.overdue.push(call.into());
        }
        report
    }

    pub(crate) fn end_overdue(&mut self) {
        while let Some(call) = self.calls.overdue.pop() {
            if self.end_call(&call).is_err() {
                break;
            }
        }
    }

    /// Ends a call that the server is done with.
    pub(crate) fn finish(&mut self, call: &str) -> Result<Option<Trouble>> {
        let report = self.end_call(call)?;
        let mut lines = answers::troubles(&report);
        if !report.inferred_denials.is_empty() {
            lines.push("The server was working on several calls at once, and was held to the labels of all.".into());
            if self.calls.open.iter().any(|other| other.abandoned.is_some()) {
                lines.push("One was cancelled, and counts until the server answers it or is restarted.".into());
            }
        }
        let own = !report.denials.is_empty() || report.killed.is_some();
        Ok((!lines.is_empty()).then(|| Trouble { note: lines.join("\n"), own }))
    }

    /// Leaves a call open with nobody waiting for it. It stands in for earlier ones that add nothing to its labels, so
    /// they do not pile up.
    pub(crate) fn abandon(&mut self, id: &str) {
        let Some(call) = self.calls.open.iter_mut().find(|call| call.id == id) else { return };
        call.abandoned.get_or_insert_with(Instant::now);
        let tool = call.tool.clone();
        let earlier = self.calls.open.iter().take_while(|call| call.id != id);
        let alike = earlier.filter(|call| call.abandoned.is_some() && call.tool == tool);
        for other in alike.map(|call| call.id.clone()).collect::<Vec<_>>() {
            if let (Ok(old), Ok(new)) = (self.inspect(&other), self.inspect(id))
                && old.labels.is_subset(&new.labels)
            {
                self.end_call(&other).ok();
            }
        }
    }

    /// Ends the calls whose time is up. Returns whether one that is still open has been killed.
    pub(crate) fn review_calls(&mut self) -> bool {
        self.end_overdue();
        let grace = self.settings.cancel_grace;
        let is_over = |call: &&Open| call.abandoned.zip(grace).is_some_and(|(since, grace)| since.elapsed() >= grace);
        for call in self.calls.open.iter().filter(is_over).map(|call| call.id.clone()).collect::<Vec<_>>() {
            self.end_call(&call).ok();
        }
        let ids = self.calls.ids();
        ids.iter().map_while(|call| self.inspect(call).ok()).any(|report| report.killed.is_some())
    }

    /// Why the server has ended, as far as the reports of its calls tell.
    pub(crate) fn last_words(&mut self) -> String {
        let mut lines = vec!["the server ended before it answered.".to_owned()];
        let ids = self.calls.ids();
        for report in ids.iter().map_while(|call| self.inspect(call).ok()) {
            lines.extend(answers::troubles(&report));
        }
        lines.dedup();
        lines.join("\n")
    }
}
