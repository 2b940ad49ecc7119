//! Has each request count once in totals, though it may be sent to the daemon, or to the server, several times.

use std::collections::VecDeque;
use std::hash::{BuildHasher, RandomState};

use anyhow::Result;
use serde::de::IgnoredAny;
use sinkwatch_api::protocol::{CallRequest, Decision, Request};

use crate::link::{Link, is_outage};

/// How many calls are remembered, in case their server asks for input.
const MAX_RECENT: usize = 256;

struct Attempt {
    call: String,
    key: String,
    /// Of its tool and arguments.
    digest: u64,
    wants_input: bool,
}

#[derive(Default)]
pub struct Attempts {
    hasher: RandomState,
    count: u64,
    recent: VecDeque<Attempt>,
    /// For calls that did not run, until the daemon has heard so.
    cancellations: Vec<Request>,
}

impl Attempts {
    /// The server has not run this call, and expects it again with the input that it asks for.
    pub fn wants_input(&mut self, call: &str) {
        self.recent.iter_mut().filter(|it| it.call == call).for_each(|it| it.wants_input = true);
    }

    /// The server has turned the request away unread.
    pub fn take_back(&mut self, link: &mut Link, call: &str) {
        let attempt = self.recent.iter().position(|it| it.call == call);
        self.cancel(link, attempt);
    }

    fn cancel(&mut self, link: &mut Link, attempt: Option<usize>) {
        if let Some(Attempt { call, key, .. }) = attempt.and_then(|at| self.recent.remove(at)) {
            self.cancellations.push(Request::Cancel { key, call: Some(call) });
        }
        self.cancellations.retain(|it| link.ask::<IgnoredAny>(it).is_err_and(|error| is_outage(&error)));
    }

    /// A request that `brings_input` takes the place of the call that asked for it.
    pub fn decide(&mut self, link: &mut Link, request: CallRequest, brings_input: bool) -> Result<Decision> {
        let digest = self.hasher.hash_one((&request.tool, &request.args));
        let earlier = self.recent.iter().position(|it| brings_input && it.wants_input && it.digest == digest);
        self.cancel(link, earlier);

        self.count += 1;
        let (key, mut call) = (format!("{:x}", self.hasher.hash_one(self.count)), None);
        let decided =
            link.ask(&Request::Call(CallRequest { key: Some(key.clone()), ..request })).and_then(|it: Decision| {
                call = Some(it.call.clone());
                it.confirm.then(|| link.ask::<IgnoredAny>(&Request::Confirm { call: it.call.clone() })).transpose()?;
                Ok(it)
            });
        match &decided {
            Ok(Decision { call, .. }) => {
                self.recent.truncate(MAX_RECENT - 1);
                self.recent.push_front(Attempt { call: call.clone(), key, digest, wants_input: false });
            }
            Err(_) => self.cancellations.push(Request::Cancel { key, call }),
        }
        decided
    }
}
