//! The policy that was in force at each time, and the candidate with the exceptions that it would have had then.

use std::collections::{HashMap, HashSet};

use std::rc::Rc;

use anyhow::Result;
use jiff::Timestamp;
use sinkwatch_api::outcomes::moment;
use sinkwatch_engine::backtest::{Fitted, Policies};
use sinkwatch_engine::{Moment, Policy};
use sinkwatch_host::home::Home;
use sinkwatch_policy::{PolicyFile, on_this_host};
use sinkwatch_store::Store;

/// Tables are large, and the log asks for few at a time.
const MAX_COMPILED: usize = 4;

pub struct Pair {
    then: Fitted,
    candidate: Fitted,
}

impl Pair {
    pub fn policies(&self) -> Policies<'_> {
        Policies { then: &self.then, candidate: &self.candidate }
    }
}

/// How many loads there have been, and how many of the candidate's exceptions have ended.
type Era = (usize, usize);

pub struct PolicyHistory<'a> {
    home: &'a Home,
    store: &'a Store,
    candidate: &'a PolicyFile,
    loads: Vec<Timestamp>,
    compiled: HashMap<Era, Option<Rc<Pair>>>,
    used: HashSet<Era>,
}

impl<'a> PolicyHistory<'a> {
    pub fn new(home: &'a Home, store: &'a Store, candidate: &'a PolicyFile) -> Result<Self> {
        Ok(Self {
            home,
            store,
            candidate,
            loads: store.policy_load_times()?,
            compiled: HashMap::new(),
            used: HashSet::new(),
        })
    }

    fn era(&self, time: Timestamp) -> Era {
        let ended = self.candidate.policy.expiries().partition_point(|expiry| expiry.until <= moment(time));
        (self.loads.partition_point(|&load| load <= time), ended)
    }

    pub fn is_first_use(&mut self, time: Timestamp) -> bool {
        self.used.insert(self.era(time))
    }

    /// None if the policy of that time was not kept, or does not load any more.
    pub fn at(&mut self, time: Timestamp) -> Result<Option<Rc<Pair>>> {
        let era = self.era(time);
        if let Some(pair) = self.compiled.get(&era) {
            return Ok(pair.clone());
        }
        let Some(&since) = self.loads[..era.0].last() else { return Ok(None) };
        let Some(then) = self.store.policy_at(since)? else { return Ok(None) };
        // The candidate would take the other's place, so it is that file which the built-in guards protect.
        let pair = on_this_host(&then.path, self.home, (&[], &self.store.folders()?), |host| {
            let fit = |text: &str, now: Moment| Fitted::new(Policy::parse_at(text.as_bytes(), now).ok()?, host).ok();
            let candidate = fit(&self.candidate.text, moment(time))?;
            Some(Rc::new(Pair { then: fit(&then.text, moment(since))?, candidate }))
        })?;
        if self.compiled.len() == MAX_COMPILED {
            self.compiled.clear();
        }
        Ok(self.compiled.entry(era).or_insert(pair).clone())
    }
}
