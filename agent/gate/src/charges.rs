//! What calls have added to totals. A call that never ran gets its amounts back.

use std::collections::HashMap;
use std::rc::Rc;
use std::sync::Arc;
use std::time::{Duration, Instant};

use sinkwatch_api::outcomes::now;
use sinkwatch_api::record::CallRecord;
use sinkwatch_common::state::CallId;
use sinkwatch_engine::{Spend, Totals};
use sinkwatch_host::process::Process;
use sinkwatch_store::Store;

use crate::Result;
use crate::log::report;
use crate::sender::Sender;

/// An SDK confirms at once, so this need only outlast a machine under great strain.
const TIME_TO_CONFIRM: Duration = Duration::from_secs(60);

pub struct Charges {
    store: Rc<Store>,
    /// A case keeps them as they were when it was opened.
    pub(crate) totals: Arc<Totals>,
    unconfirmed: HashMap<CallId, (CallRecord, Instant)>,
    /// What the fleet is to give back.
    pub refunds: Vec<Spend>,
}

impl Charges {
    pub fn read(store: &Rc<Store>) -> Result<Self> {
        let mut unconfirmed = HashMap::new();
        for id in store.unconfirmed_calls()? {
            unconfirmed.extend(store.call(id)?.map(|call| (id, (call, Instant::now()))));
        }
        Ok(Self { store: Rc::clone(store), totals: store.totals()?.into(), unconfirmed, refunds: Vec::new() })
    }

    /// For amounts that the store has already. Returns whether the call must be confirmed.
    pub(crate) fn add(&mut self, id: CallId, call: &CallRecord, spends: Vec<Spend>) -> bool {
        let must_confirm = call.key.is_some() && !spends.is_empty();
        self.unconfirmed.extend(must_confirm.then(|| (id, (call.clone(), Instant::now()))));
        spends.into_iter().for_each(|spend| Arc::make_mut(&mut self.totals).add(spend));
        must_confirm
    }

    /// The sender's call with this key, if that is not confirmed yet.
    pub fn find(&self, sender: &Sender, key: &str) -> Option<CallId> {
        self.unconfirmed.iter().find(|(_, (call, _))| sender.gave_key(call, key)).map(|(&id, _)| id)
    }

    /// Returns whether it was still to be confirmed.
    pub fn confirm(&mut self, id: CallId) -> Result<bool> {
        self.store.defer(|| self.store.confirm_spends(id))?;
        Ok(self.unconfirmed.remove(&id).is_some())
    }

    pub fn refund(&mut self, id: CallId) -> Result<()> {
        let spends = self.store.take_spends(id)?;
        spends.iter().for_each(|spend| Arc::make_mut(&mut self.totals).remove(spend));
        self.refunds.extend(spends.into_iter().filter(|spend| spend.ticket.is_some()));
        self.unconfirmed.remove(&id);
        Ok(())
    }

    /// The calls that will never be confirmed.
    pub fn overdue(&self) -> Vec<CallId> {
        let overdue = self
            .unconfirmed
            .iter()
            .filter(|(_, (call, since))| since.elapsed() > TIME_TO_CONFIRM || Process::has_gone(call.owner));
        overdue.map(|(&id, _)| id).collect()
    }

    pub(crate) fn expire(&mut self) {
        let now = now();
        // While a case has the totals, they would be copied for nothing.
        if Arc::get_mut(&mut self.totals).is_some_and(|totals| totals.expire(now)) {
            report("drop old amounts from totals", self.store.expire_spends(now));
        }
    }
}
