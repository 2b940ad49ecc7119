//! Holds back the answers to requests that arrived together until one commit has stored them all.

use std::cell::OnceCell;
use std::rc::Rc;

use serde_json::Value;
use sinkwatch_common::state::CallId;

use super::requests::Peer;
use super::sender::Credentials;
use super::service::Shared;
use super::sessions::Sessions;
use super::turns::Turns;
use super::{Daemon, report};
use crate::protocol::{Code, Failure, Request};

/// The requests since the last commit.
#[derive(Default)]
pub struct Round {
    /// Set at its end, to the reason if their work is lost.
    loss: Rc<OnceCell<Option<String>>>,
    calls: Vec<CallId>,
}

pub async fn serve(
    shared: &Shared,
    request: Request,
    from: Credentials,
    peer: &mut Peer,
    turns: &Turns,
) -> Result<Value, Failure> {
    let sender = loop {
        let sender = shared.borrow().vet(&request, from, peer)?;
        let Some(mut wait) = shared.borrow_mut().prepare_session(&request, &sender)? else { break sender };
        wait.end.wait().await;
        turns.wait().await;
    };
    // A call ends, and its report is true, whether or not the time of that is stored.
    let is_promise = !matches!(request, Request::End { .. });
    let (answer, loss) = {
        let mut daemon = shared.borrow_mut();
        if !matches!(request, Request::Observe(_) | Request::Call(_) | Request::Result { .. } | Request::End { .. }) {
            daemon.store.catch_up();
            return daemon.serve(request, &sender, peer);
        }
        daemon.store.allow_deferring(true);
        let answer = daemon.serve(request, &sender, peer);
        daemon.store.allow_deferring(false);
        if !daemon.store.has_deferred() {
            return answer;
        }
        (answer, Rc::clone(&daemon.round.loss))
    };
    // Every request that is waiting joins the round, and the first to come back ends it. None waits for company.
    tokio::task::yield_now().await;
    match loss.get_or_init(|| shared.borrow_mut().end_round()) {
        Some(loss) if is_promise => Err(Code::Internal.because(loss)),
        _ => answer,
    }
}

impl Daemon {
    /// Has a call closed again if the round is lost.
    pub(super) fn add_to_round(&mut self, call: Option<CallId>) {
        self.round.calls.extend(call.filter(|_| self.store.has_deferred()));
    }

    fn end_round(&mut self) -> Option<String> {
        let Round { calls, .. } = std::mem::take(&mut self.round);
        let loss = self.store.commit_deferred().err()?;
        self.log_failed(&loss);
        self.metrics.unlogged.inc_by(calls.len() as u64);
        // Nobody gets these calls' tokens, and sessions must hold what a restart would find. Totals stay too high.
        for id in calls {
            self.withdraw(id);
            report("close a call", self.close_call(id));
        }
        self.sessions = Sessions::default();
        Some(format!("{loss:#}"))
    }
}
