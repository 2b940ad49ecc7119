//! Changes the fleet's orders: stores them for the hosts that are away, and then tells those that are there.

use std::collections::BTreeSet;
use std::rc::Rc;
use std::time::Duration;

use futures_util::future::try_join;
use jiff::Timestamp;
use sinkwatch_api::fleet::{
    AUTHORITY, MAX_POLICY_BYTES, MemberName, Message, Orders, Reply, Role, Signed, Trust, policy_digest,
};
use sinkwatch_api::latch::{Latch, Order};
use tokio::time::{Instant, sleep};

use super::{Answers, Console, PATIENCE, encode};
use crate::connection::jitter;
use crate::error::{Error, Result};
use crate::jetstream::{Condition, patiently};
use crate::streams::Stream;
use crate::subjects;

/// Longer than a daemon waits for processes to die.
const WAIT_FOR_ORDER: Duration = Duration::from_secs(5);
const WAIT_FOR_POLICY: Duration = Duration::from_secs(15);
/// Of finding that hosts have later orders than those that they were sent.
const MAX_ROUNDS: usize = 3;

struct Version {
    orders: Orders,
    signed: Signed,
}

/// One change to the orders.
struct Change<'a, F> {
    edit: F,
    order: Option<&'a Order>,
    wait: Duration,
    /// The time of the version that it has stored, and the orders before the edit.
    written: Option<(Timestamp, Orders)>,
}

impl Console {
    fn open_orders(&mut self, signed: Signed) -> Option<Version> {
        // The authority signs anew what a person has ordered whom it is just revoking.
        let mut as_it_was = self.departing.contains(&signed.by).then(|| Trust::new(self.credentials.authority));
        match as_it_was.as_mut().unwrap_or(&mut self.trust).open(&signed, Message::needs) {
            Ok((Message::Orders { orders, .. }, _)) => Some(Version { orders: *orders, signed }),
            _ => None,
        }
    }

    /// Also returns their sequence number. Orders that are not valid count as none: the hosts have the last that were.
    async fn stored(&mut self) -> Result<(Option<Version>, u64)> {
        let read = |subject| self.jetstream.last(Stream::Orders, subject);
        let (stored, members) = match try_join(read(subjects::ORDERS), read(subjects::HOSTS)).await {
            // A kill must not wait for room for the events, so only the first stream counts.
            Err(Error::NoStream(_)) if self.is_operator() => {
                return self.create_streams().await.swap_remove(0).and(Err(Error::Conflict));
            }
            read => read?,
        };
        self.learn_stored_members(members);
        let Some(stored) = stored else { return Ok((None, 0)) };
        let version = serde_json::from_slice(&stored.payload).ok().and_then(|it| self.open_orders(it));
        self.dropped += u64::from(version.is_none());
        Ok((version, stored.sequence))
    }

    pub fn orders(&mut self) -> Result<Orders> {
        let (runtime, deadline) = (Rc::clone(&self.runtime), Instant::now() + PATIENCE);
        runtime.block_on(async {
            loop {
                match self.stored().await {
                    Err(error) => pause_after(error, deadline).await?,
                    Ok((version, _)) => return Ok(version.map(|it| it.orders).unwrap_or_default()),
                }
            }
        })
    }

    /// `known` are orders that a host has. If the servers have lost them, they are put back.
    async fn write(
        &mut self,
        change: &mut Change<'_, impl FnMut(&mut Orders) -> Result<()>>,
        known: Option<&Orders>,
    ) -> Result<Version> {
        let (deadline, mut sent) = (Instant::now() + PATIENCE, Vec::new());
        loop {
            let (stored, sequence) = match self.stored().await {
                Ok(stored) => stored,
                Err(error) => {
                    pause_after(error, deadline).await?;
                    continue;
                }
            };
            // An answer was lost, or another operator has simply built on our change.
            let is_done = |it: &Orders| {
                sent.iter().any(|&time| it.knows(time))
                    || known.is_some_and(|known| it.time == known.time || it.follows(known) && it.knows(known.time))
            };
            let stored = match stored {
                Some(stored) if is_done(&stored.orders) => return Ok(stored),
                stored => self.start_over(stored.map(|it| it.orders).unwrap_or_default()),
            };
            let mut base = match change.written.clone() {
                // The edit is made anew, on what the hosts have.
                Some((time, mut base)) if time == stored.time => {
                    base.note_ancestor(&stored);
                    base
                }
                _ => stored,
            };
            if let Some(known) = known {
                let servers = std::mem::replace(&mut base, self.start_over(known.clone()));
                base.merge(&servers);
            }
            let mut orders = base.clone();
            orders.advance(Timestamp::now());
            (change.edit)(&mut orders)?;
            let signed =
                self.sign(&Message::Orders { orders: orders.clone().into(), change: change.order.cloned() })?;
            sent.push(orders.time);
            let payload = encode(&signed)?;
            match self.jetstream.store(Stream::Orders, subjects::ORDERS, payload, Condition::After(sequence)).await {
                Ok(_) => {
                    change.written = Some((orders.time, base));
                    return Ok(Version { orders, signed });
                }
                Err(error) => pause_after(error, deadline).await?,
            }
        }
    }

    /// Only a stolen key gets near the highest serial. The authority starts over as it revokes that key.
    fn start_over(&self, orders: Orders) -> Orders {
        if orders.serial > u32::MAX / 2 && self.signer.name.as_str() == AUTHORITY {
            orders.renumbered()
        } else {
            orders
        }
    }

    fn change(&mut self, mut change: Change<impl FnMut(&mut Orders) -> Result<()>>) -> Result<(Orders, Answers)> {
        self.require(Role::Operator)?;
        Rc::clone(&self.runtime).block_on(async {
            let (mut known, mut rounds) = (None, 0);
            loop {
                let Version { orders, signed } = self.write(&mut change, known.as_ref()).await?;
                let answers = self.gather(None, &signed, change.wait).await?;
                let theirs = answers.replies.values().filter_map(|reply| match reply {
                    Reply::Outdated(theirs) if **theirs != signed => self.open_orders(*theirs.clone()),
                    _ => None,
                });
                known = theirs.map(|it| it.orders).filter(|it| !orders.follows(it)).max_by_key(|it| it.serial);
                rounds += 1;
                if known.is_none() || rounds == MAX_ROUNDS {
                    return Ok((orders, answers));
                }
            }
        })
    }

    /// Returns the latches that it sets or lifts.
    pub fn switch(&mut self, order: &Order) -> Result<(Vec<Latch>, Answers)> {
        let (by, mut latches) = (self.signer.name.clone(), Vec::new());
        if order.dry_run {
            return Ok((self.orders()?.switch(order, &by), self.ask(None, &Message::DryRun(order.clone()))?));
        }
        let edit = |orders: &mut Orders| {
            latches = orders.switch(order, &by);
            Ok(())
        };
        let (_, answers) = self.change(Change { edit, order: Some(order), wait: WAIT_FOR_ORDER, written: None })?;
        Ok((latches, answers))
    }

    /// To `hosts`, or with none to all.
    pub fn push_policy(&mut self, text: &str, hosts: &[MemberName]) -> Result<(Orders, Answers)> {
        if text.len() > MAX_POLICY_BYTES {
            let help = "give it to the hosts as their own file";
            return Err(Error::TooLarge { what: "the policy", limit: MAX_POLICY_BYTES, help });
        }
        self.require(Role::Operator)?;
        self.refresh()?;
        hosts.iter().try_for_each(|host| self.check_host(host))?;
        let digest = policy_digest(text);
        self.put(&subjects::policy(&digest), text.as_bytes())?;
        let edit = |orders: &mut Orders| {
            orders.policy.push(&digest, hosts, orders.time);
            Ok(())
        };
        self.change(Change { edit, order: None, wait: WAIT_FOR_POLICY, written: None })
    }

    pub fn roll_back_policy(&mut self) -> Result<(Orders, Answers)> {
        let edit =
            |orders: &mut Orders| orders.policy.roll_back(orders.time).then_some(()).ok_or(Error::NothingToRollBack);
        self.change(Change { edit, order: None, wait: WAIT_FOR_POLICY, written: None })
    }

    /// Publishes the members that this person's file lists, and signs the orders anew so that hosts learn the roster.
    /// `departing` are those whose revocation the fleet has not been told of yet.
    pub fn publish_members(&mut self, departing: BTreeSet<MemberName>) -> Result<(Orders, Answers)> {
        self.departing.clone_from(&departing);
        self.refresh()?;
        self.put(subjects::HOSTS, &serde_json::to_vec(&self.credentials.members)?)?;
        let edit = |orders: &mut Orders| {
            orders.departing.clone_from(&departing);
            Ok(())
        };
        self.change(Change { edit, order: None, wait: Duration::from_secs(2), written: None })
    }

    fn put(&self, subject: &str, payload: &[u8]) -> Result<()> {
        let store = || self.jetstream.store(Stream::Orders, subject, payload.to_vec(), Condition::Always);
        self.runtime.block_on(patiently(PATIENCE, store)).map(drop)
    }
}

async fn pause_after(error: Error, deadline: Instant) -> Result<()> {
    if !error.may_pass() || Instant::now() >= deadline {
        return Err(error);
    }
    sleep(jitter(Duration::from_millis(50))).await;
    Ok(())
}
