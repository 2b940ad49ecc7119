//! Replaces the policy. Compiling it and waiting for the kernel take long, so the daemon goes on serving meanwhile.

use std::rc::Rc;
use std::sync::Arc;

use anyhow::{Result, bail};
use sinkwatch_api::latch::FLEET;
use sinkwatch_api::protocol::{Code, PolicyStatus};
use sinkwatch_api::record::{Kind, Record};
use sinkwatch_engine::Verdict;
use sinkwatch_gate::log::report;
use sinkwatch_kernel::sys::heap;
use sinkwatch_policy::PolicyFile;

use crate::context::Context;
use crate::daemon::{Daemon, Shared};
use crate::rules::Candidate;
use crate::state::State;
use crate::threads::aside;
use crate::{agents, policy};

/// Where the next policy comes from.
pub enum Source {
    /// Where the last one did.
    Same,
    File,
    Fleet(String),
}

pub async fn reload(daemon: &Shared) -> Result<PolicyStatus> {
    replace(daemon, Source::Same).await
}

/// On any error the old policy stays in force.
pub async fn replace(daemon: &Shared, source: Source) -> Result<PolicyStatus> {
    // In a task of its own: if it were dropped half-way with its client, the kernel might stay a policy ahead.
    let daemon = Rc::clone(daemon);
    tokio::task::spawn_local(async move { take_turn(&daemon, source).await }).await?
}

async fn take_turn(daemon: &Shared, source: Source) -> Result<PolicyStatus> {
    let turns = Rc::clone(&daemon.borrow().reloads);
    let _turn = turns.lock().await;
    let text = match (source, &daemon.borrow().state.cx) {
        (Source::Fleet(text), _) => Some(text),
        (Source::Same, cx) if cx.has_fleet_policy => Some(cx.rules.text.clone()),
        _ => None,
    };
    let is_fleets = text.is_some();
    let enforced = enforce_file(daemon, text).await;
    if enforced.is_ok() {
        daemon.borrow_mut().state.cx.has_fleet_policy = is_fleets;
    }
    let answer = finish(&mut daemon.borrow_mut(), enforced, is_fleets);
    daemon.borrow_mut().settle();
    // Failing to tidy up changes nothing about the policy.
    let _ = aside(heap::trim).await;
    answer
}

/// The kernel gets the policy before the gate. To a call that is opened in between, the reload comes just after it.
async fn enforce_file(daemon: &Shared, text: Option<String>) -> Result<Candidate> {
    let compile = compilation(&daemon.borrow().state.cx, text);
    let mut candidate = aside(compile).await??;
    {
        let cx = &mut daemon.borrow_mut().state.cx;
        candidate.register(&cx.store, &mut cx.bits)?;
    }
    loop {
        let replaced = daemon.borrow().state.cx.rules.generation;
        candidate = aside(move || candidate.enforce().map(|()| candidate)).await??;
        // If an exception has expired meanwhile, the old policy's tables may have been put in over these.
        if daemon.borrow().state.cx.rules.generation == replaced {
            return Ok(candidate);
        }
    }
}

/// The part of a reload that needs no more of the daemon.
fn compilation(cx: &Context, text: Option<String>) -> impl FnOnce() -> Result<Candidate> + use<> {
    let (path, home, protected, mut bits) =
        (cx.rules.path.clone(), cx.home.clone(), cx.protected.clone(), cx.bits.clone());
    let (root, objects) = (Arc::clone(&cx.root), cx.kernel.as_ref().map(|kernel| Arc::clone(&kernel.objects)));
    let earlier = (cx.rules.resolved.exceptions.clone(), cx.rules.resolved.folders.clone());
    move || {
        let file = PolicyFile::succeed((&path, text), earlier, &home, &protected, &mut bits)?;
        Candidate::new(file, bits, &root, objects.as_ref())
    }
}

fn finish(daemon: &mut Daemon, enforced: Result<Candidate>, is_fleets: bool) -> Result<PolicyStatus> {
    daemon.drain();
    let State { cx, gate, calls, files, .. } = &mut daemon.state;
    cx.metrics.count_reload(enforced.is_ok());
    let rules = match enforced {
        Ok(candidate) => candidate.adopt(&cx.store),
        Err(error) => {
            let reason = format!("{error:#}");
            tracing::error!("keeping the old policy: {reason}");
            let source = if is_fleets { FLEET.into() } else { cx.rules.path.display().to_string() };
            let record = Record::new(Kind::Policy, "reload", source);
            cx.log.record([Record { verdict: Verdict::Block, reason: Some(reason.clone()), ..record }]);
            bail!(Code::Invalid.because(format!("{reason}\nthe old policy stays in force")));
        }
    };
    let persists_more = !rules.policy.persisted_labels().is_subset(&cx.rules.policy.persisted_labels());
    let since = std::mem::replace(&mut cx.rules, rules).compiled_at;
    if persists_more {
        report("restore the labels of files", files.restore(cx));
    }
    report("fit the policy to its agents' folders", agents::fit_policy_to_agents(cx));
    calls.publish_all(cx, gate);
    agents::refresh_resolvers(cx);
    policy::announce(cx, gate, "reload", since);
    report("end expired exceptions", policy::expire_exceptions(cx));
    Ok(policy::status(cx, gate))
}
