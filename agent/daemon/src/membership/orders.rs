//! Takes a fleet's orders, and brings this host to their policy.

use std::rc::Rc;

use anyhow::{Result, bail};
use sinkwatch_api::fleet::link::{Done, Dropped, Job};
use sinkwatch_api::fleet::{Age, Applied, Orders, Reply, Signed, policy_digest};
use sinkwatch_api::latch::{Latch, Order};
use sinkwatch_gate::log::report;

use crate::daemon::Shared;
use crate::fleet::{Failure, Fleet, POLICY};
use crate::reload::{self, Source};

impl Fleet {
    pub(super) fn take_orders(
        self: &Rc<Self>,
        shared: &Shared,
        signed: &Signed,
        (orders, change): (&Orders, Option<Order>),
        mut reply_to: Option<String>,
    ) {
        let known = self.inbox.borrow().orders().map(|it| it.serial);
        let unaccounted = self.inbox.borrow().orders().map(|own| orders.unaccounted(own)).unwrap_or_default();
        let age = self.inbox.borrow_mut().take(orders, signed);
        let daemon = &mut *shared.borrow_mut();
        // The servers may have lost these, so they stay as this host's own.
        for latch in unaccounted.into_iter().filter(|_| matches!(age, Age::New)) {
            report("keep a latch", daemon.state.cx.store.add_latch(&Latch { declared_in: None, ..latch }).map(drop));
        }
        let outcome = match age {
            Age::New => self.carry_out(&mut daemon.state, (orders, known), change.as_ref(), &signed.by),
            Age::Same if self.has_unstored_latches.get() => self.set_latches(&mut daemon.state, None).map(|_| None),
            Age::Same => Ok(None),
            Age::Rival(own) => {
                report("set the fleet's latches", self.set_latches(&mut daemon.state, Some(&signed.by)).map(drop));
                daemon.settle();
                self.changed.notify_one();
                return self.reply(reply_to, Ok(Reply::Outdated(own)));
            }
            Age::Outdated(own) => {
                // What a poll has read may simply have been overtaken by what an operator has sent.
                reply_to.iter().for_each(|_| self.drop_message(Dropped::Replayed));
                return self.reply(reply_to, Ok(Reply::Outdated(own)));
            }
        };
        daemon.settle();
        // The kill switch does not wait for a policy to compile.
        if change.is_some() || outcome.is_err() {
            let (policy, policy_error) = (daemon.state.cx.rules.digest.clone(), self.policy.error());
            self.reply(
                reply_to.take(),
                outcome.map(|outcome| Reply::Applied(Applied { outcome, policy, policy_error })),
            );
        }
        self.follow_policy_and_reply(shared, reply_to);
    }

    pub(super) fn follow_policy_and_reply(self: &Rc<Self>, shared: &Shared, reply_to: Option<String>) {
        let (fleet, shared) = (Rc::clone(self), Rc::clone(shared));
        tokio::task::spawn_local(async move {
            fleet.follow_policy(&shared).await;
            let (policy, policy_error) = (shared.borrow().state.cx.rules.digest.clone(), fleet.policy.error());
            fleet.reply(reply_to, Ok(Reply::Applied(Applied { outcome: None, policy, policy_error })));
        });
    }

    /// On any error the policy before stays in force.
    pub(super) async fn follow_policy(&self, shared: &Shared) {
        let _turn = self.policy.turn.lock().await;
        let (serial, wanted) =
            self.inbox.borrow().orders().map_or((0, None), |it| (it.serial, it.policy.of(&self.host).cloned()));
        let (store, in_force) = {
            let cx = &shared.borrow().state.cx;
            (Rc::clone(&cx.store), cx.has_fleet_policy.then(|| cx.rules.digest.clone()))
        };
        if in_force == wanted {
            self.policy.failure.take();
            return;
        }
        if self.policy.failure.borrow().as_ref().is_some_and(|it| it.orders == Some(serial)) {
            return;
        }
        let failure = match self.fetch_policy(wanted).await {
            Err(error) => Some(Failure { orders: None, message: format!("{error:#}") }),
            Ok(text) => match reload::replace(shared, text.clone().map_or(Source::File, Source::Fleet)).await {
                Err(error) => {
                    // It is compiled in the place of this host's own file, but the positions are not in that.
                    let own = format!("{}:", shared.borrow().state.cx.rules.path.display());
                    let name = if text.is_some() { "line " } else { &own };
                    Some(Failure { orders: Some(serial), message: format!("{error:#}").replace(&own, name) })
                }
                Ok(_) => {
                    store.catch_up();
                    report("keep the fleet's policy", store.save_fleet_value(POLICY, &text));
                    None
                }
            },
        };
        self.policy.failure.replace(failure);
        self.changed.notify_one();
    }

    /// It is its digest that is signed.
    async fn fetch_policy(&self, digest: Option<String>) -> Result<Option<String>> {
        let Some(digest) = digest else { return Ok(None) };
        match self.link.submit(Job::FetchPolicy(digest.clone())).await? {
            Done::Policy(text) if policy_digest(&text) == digest => Ok(Some(text)),
            _ => bail!("what the fleet has as the policy {digest:.12} is not what was signed; push it again"),
        }
    }
}
