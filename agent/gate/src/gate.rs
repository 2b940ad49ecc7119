//! The gate's parts, put together.

use std::rc::Rc;
use std::sync::Arc;
use std::time::Instant;

use sinkwatch_api::latch::Latch;
use sinkwatch_api::outcomes::now;
use sinkwatch_engine::{Policy, Totals};
use sinkwatch_store::Store;

use crate::Result;
use crate::answers::Answers;
use crate::approvals::{Announcer, Approvals};
use crate::definitions::Definitions;
use crate::findings::Findings;
use crate::log::{Log, report};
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
    /// A case keeps these two as they were when it was opened.
    pub refusals: Arc<Refusals>,
    pub(crate) totals: Arc<Totals>,
    pub(crate) log: Rc<Log>,
}

impl Gate {
    /// `reader` is a second connection to the log's store, for other threads.
    pub fn new(log: &Rc<Log>, reader: Store, limits: Limits, announcer: Option<Announcer>) -> Result<Self> {
        Ok(Self {
            sessions: Sessions::new(Rc::clone(&log.store), reader),
            approvals: Approvals::new(Rc::clone(log), announcer),
            answers: Answers::new(Rc::clone(log)),
            findings: Findings::restore(Rc::clone(log))?,
            definitions: Definitions::new(Rc::clone(log)),
            rates: Rates::new(limits),
            refusals: Arc::default(),
            totals: log.store.totals()?.into(),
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
        let now = now();
        if Arc::get_mut(&mut self.totals).is_some_and(|totals| totals.expire(now)) {
            report("drop old amounts from totals", self.log.store.expire_spends(now));
        }
    }
}
