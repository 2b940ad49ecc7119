//! What one user's connections hold. Anyone may connect, so no one may use up what the others need.

use std::cell::{Cell, RefCell};
use std::collections::HashMap;
use std::rc::{Rc, Weak};

use sinkwatch_api::protocol::MAX_LINE;

use crate::fair_queue::FairQueue;

/// For all of one user's requests and replies that are under way.
pub const MAX_HELD: usize = 4 * MAX_LINE;
/// A message up to this size always has room, so that a user's stalled connections do not stop the working ones.
pub const SMALL: usize = 64 << 10;

#[derive(Default)]
pub struct Usage {
    held: Cell<usize>,
    agents: RefCell<HashMap<String, Weak<FairQueue>>>,
}

/// Bytes that count against a user until this is dropped.
pub struct Holding {
    usage: Rc<Usage>,
    bytes: usize,
}

impl Usage {
    pub fn turns_of(&self, agent: &str) -> Rc<FairQueue> {
        let mut agents = self.agents.borrow_mut();
        agents.get(agent).and_then(Weak::upgrade).unwrap_or_else(|| {
            let turns = Rc::default();
            agents.retain(|_, turns| turns.strong_count() > 0);
            agents.insert(agent.to_owned(), Rc::downgrade(&turns));
            turns
        })
    }
}

impl Holding {
    pub fn new(usage: Rc<Usage>) -> Self {
        Self { usage, bytes: 0 }
    }

    pub fn usage(&self) -> &Rc<Usage> {
        &self.usage
    }

    /// False if the user has no room for that many.
    pub fn set(&mut self, bytes: usize) -> bool {
        self.usage.held.update(|held| held - self.bytes + bytes);
        self.bytes = bytes;
        bytes <= SMALL || self.usage.held.get() <= MAX_HELD
    }
}

impl Drop for Holding {
    fn drop(&mut self) {
        self.set(0);
    }
}
