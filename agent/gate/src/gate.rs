//! The gate's parts, put together.

use std::fs::File;
use std::rc::Rc;
use std::sync::Arc;
use std::time::Instant;

use sinkwatch_api::latch::Latch;
use sinkwatch_engine::Policy;
use sinkwatch_store::Store;

use crate::Result;
use crate::answers::Answers;
use crate::approvals::{Announcer, Approvals};
use crate::charges::Charges;
use crate::definitions::Definitions;
use crate::findings::Findings;
use crate::log::{Log, report};
use crate::lost_text::LostText;
use crate::rates::{Limits, Rates};
use crate::refusals::Refusals;
use crate::sessions::Sessions;

/// What holds for every agent just now.
#[derive(Clone, Copy)]
pub struct InForce<'a> {
    pub policy: &'a Arc<Policy>,
    pub latches: &'a [Latch],
}

pub struct Gate {
    pub sessions: Sessions,
    pub approvals: Approvals,
    pub answers: Answers,
    pub findings: Findings,
    pub definitions: Definitions,
    pub rates: Rates,
    pub charges: Charges,
    pub lost_text: LostText,
    /// A case keeps them as they were when it was opened.
    pub refusals: Arc<Refusals>,
    pub(crate) log: Rc<Log>,
}

impl Gate {
    /// `reader` is a second connection to the log's store, for other threads. `pages` is an empty file.
    pub fn new(
        log: &Rc<Log>,
        (reader, pages): (Store, File),
        limits: Limits,
        announcer: Option<Announcer>,
    ) -> Result<Self> {
        Ok(Self {
            sessions: Sessions::new(Rc::clone(&log.store), reader, pages),
            approvals: Approvals::after_start(Rc::clone(log), announcer)?,
            answers: Answers::new(Rc::clone(log)),
            findings: Findings::restore(Rc::clone(log))?,
            definitions: Definitions::new(Rc::clone(log)),
            rates: Rates::new(limits),
            refusals: Arc::default(),
            charges: Charges::read(&log.store)?,
            lost_text: LostText::after_start(&log.store)?,
            log: Rc::clone(log),
        })
    }

    /// Lets go of what has had its time.
    pub fn tend(&mut self, policy: &Policy) {
        self.approvals.expire();
        self.sessions.tend();
        self.rates.forget_rested(Instant::now());
        // While a case has one, it would be copied for nothing.
        Arc::get_mut(&mut self.refusals).into_iter().for_each(Refusals::expire);
        self.findings.expire(policy);
        self.charges.expire();
        report("note text that was not stored", self.store_lost_text());
    }

    /// For when the store has lost what was deferred. Memory must hold what a restart would find.
    pub fn forget_uncommitted(&mut self) {
        self.sessions.unload_all();
        self.lost_text.lose_uncommitted();
        report("read the totals", Charges::read(&self.log.store).map(|charges| self.charges = charges));
    }

    /// Until this succeeds, no call may be judged.
    pub(crate) fn store_lost_text(&mut self) -> Result<()> {
        self.lost_text.store(&self.log.store, &mut self.sessions)
    }
}
