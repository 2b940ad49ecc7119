//! Replaces the policy. Compiling it and waiting for the kernel take long, so the daemon goes on serving meanwhile.

use std::rc::Rc;

use anyhow::Result;
use sinkwatch_engine::Verdict;

use super::rules::Candidate;
use super::service::Shared;
use super::{Daemon, report};
use crate::policy_file::PolicyFile;
use crate::protocol::{Code, Failure, PolicyStatus};
use crate::store::{Kind, Record};
use crate::sys::heap;

/// Reloads take turns, so each reads the file after it was asked for, and the last one asked for stays.
pub type Turns = Rc<tokio::sync::Mutex<()>>;

async fn aside<T: Send + 'static>(work: impl FnOnce() -> Result<T> + Send + 'static) -> Result<T> {
    tokio::task::spawn_blocking(work).await?
}

/// On any error the old policy stays in force.
pub async fn reload(daemon: &Shared) -> Result<PolicyStatus, Failure> {
    // In a task of its own: if it were dropped half-way with its client, the kernel might stay a policy ahead.
    let daemon = Rc::clone(daemon);
    tokio::task::spawn_local(async move { take_turn(&daemon).await }).await.map_err(|e| Code::Internal.because(e))?
}

async fn take_turn(daemon: &Shared) -> Result<PolicyStatus, Failure> {
    let turns = Rc::clone(&daemon.borrow().reloads);
    let _turn = turns.lock().await;
    let enforced = enforce_file(daemon).await;
    let answer = daemon.borrow_mut().finish_reload(enforced);
    // Failing to tidy up changes nothing about the policy.
    let _ = tokio::task::spawn_blocking(heap::trim).await;
    answer
}

/// The kernel gets the policy before the gate. To a call that is opened in between, the reload comes just after it.
async fn enforce_file(daemon: &Shared) -> Result<Candidate> {
    let compile = daemon.borrow().compilation();
    let mut candidate = aside(compile).await?;
    {
        let daemon = &mut *daemon.borrow_mut();
        candidate.register(&daemon.store, &mut daemon.bits)?;
    }
    loop {
        let replaced = daemon.borrow().rules.generation;
        candidate = aside(move || candidate.enforce().map(|()| candidate)).await?;
        // If an exception has expired meanwhile, the old policy's tables may have been put in over these.
        if daemon.borrow().rules.generation == replaced {
            return Ok(candidate);
        }
    }
}

impl Daemon {
    /// The part of a reload that needs no more of the daemon.
    fn compilation(&self) -> impl FnOnce() -> Result<Candidate> + use<> {
        let (path, home, protected) = (self.rules.path.clone(), self.home.clone(), self.protected.clone());
        let (mut bits, pins) = (self.bits.clone(), self.kernel.as_ref().map(|kernel| kernel.pins.clone()));
        let earlier = (self.rules.resolved.exceptions.clone(), self.rules.resolved.folders.clone());
        move || {
            let file = PolicyFile::succeed(&path, earlier, &home, &protected, &mut bits)?;
            Candidate::new(file, bits, pins.as_ref())
        }
    }

    fn finish_reload(&mut self, enforced: Result<Candidate>) -> Result<PolicyStatus, Failure> {
        self.metrics.count_reload(enforced.is_ok());
        let rules = enforced.map_err(|error| self.refuse_reload(&error))?.adopt(&self.store);
        let persists_more = !rules.policy.persisted_labels().is_subset(&self.rules.policy.persisted_labels());
        let since = std::mem::replace(&mut self.rules, rules).compiled_at;
        if persists_more {
            report("restore the labels of files", self.restore_file_labels());
        }
        report("fit the policy to its agents' folders", self.fit_policy_to_agents());
        self.publish_all();
        self.refresh_resolvers();
        self.announce_policy("reload");
        self.announce_expiries(since);
        report("end expired exceptions", self.expire_exceptions());
        Ok(self.policy_status())
    }

    fn refuse_reload(&mut self, error: &anyhow::Error) -> Failure {
        let reason = format!("{error:#}");
        tracing::error!("keeping the old policy: {reason}");
        let record = Record::new(Kind::Policy, "reload", self.rules.path.display().to_string());
        self.record(&[Record { verdict: Verdict::Block, reason: Some(reason.clone()), ..record }]);
        Code::Invalid.because(format!("{reason}\nthe old policy stays in force"))
    }
}
