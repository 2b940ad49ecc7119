//! Builds the tree of the programs that led up to an event, from the log's execs.

use anyhow::Result;
use serde::Serialize;
use sinkwatch_api::record::{Kind, Record};
use sinkwatch_engine::Verdict;
use sinkwatch_store::Store;

use super::presentable;

/// Besides the ancestors of the one that acted.
const MAX_BYSTANDERS: usize = 12;

#[derive(Serialize)]
pub struct Process {
    pub depth: usize,
    pub pid: u32,
    /// None for the process that opened the call, which was running already.
    pub program: Option<String>,
    pub args: Vec<String>,
    pub verdict: Verdict,
    /// The event is this one's.
    pub acted: bool,
}

/// The latest of `execs` that the process ran. One that was refused left it as it was.
fn running(execs: &[Record], pid: Option<u32>) -> Option<usize> {
    execs.iter().rposition(|exec| pid.is_some() && exec.details.pid == pid && exec.verdict < Verdict::Block)
}

/// In the order of a listing: each after its parent. A fork is not logged, so a shell's subshell leaves no level.
pub fn around(store: &Store, event: &Record, call: Option<&Record>) -> Result<Vec<Process>> {
    let by_process = matches!(event.kind, Kind::Exec | Kind::Connect | Kind::Read | Kind::Write | Kind::Guard);
    let until = match event.id {
        Some(id) if by_process => id,
        _ if event.kind == Kind::Call => i64::MAX,
        _ => return Ok(Vec::new()),
    };
    let mut execs = store.execs(event.agent.as_deref(), event.call.as_deref(), until)?;
    let owner = call.and_then(|call| call.details.pid);
    let mut actor = match event.kind {
        Kind::Exec => execs.iter().rposition(|exec| exec.id == event.id),
        _ => running(&execs, event.details.pid.filter(|_| by_process)),
    };
    if actor.is_none() && by_process && event.details.pid.is_some() && event.details.pid != owner {
        let mut forked = Record::new(Kind::Exec, "exec", event.details.program.clone().unwrap_or_default());
        forked.details.pid = event.details.pid;
        actor = Some(execs.len());
        execs.push(forked);
    }
    let parent = |index: usize| {
        let (earlier, details) = (&execs[..index], &execs[index].details);
        running(earlier, details.pid).or_else(|| running(earlier, details.ppid))
    };
    let bystanders = (0..execs.len()).rev().take(if event.call.is_some() { MAX_BYSTANDERS } else { 0 });
    // Each as the path that leads to it, by which they sort into a listing.
    let mut paths = std::collections::BTreeSet::new();
    for index in bystanders.chain(actor) {
        let mut path: Vec<_> = std::iter::successors(Some(index), |&index| parent(index)).take(64).collect();
        path.reverse();
        paths.extend((1..=path.len()).map(|length| path[..length].to_vec()));
    }

    let acted = by_process && actor.is_none();
    let opener = owner.filter(|_| acted || !paths.is_empty());
    let opener =
        opener.map(|pid| Process { depth: 0, pid, program: None, args: vec![], verdict: Verdict::Allow, acted });
    let offset = usize::from(opener.is_some());
    let started = paths.iter().filter_map(|path| {
        let (&index, ancestors) = path.split_last()?;
        let Record { target, verdict, details, .. } = presentable(&execs[index]);
        let (depth, args) = (ancestors.len() + offset, details.args.unwrap_or_default());
        Some(Process { depth, pid: details.pid?, program: Some(target), args, verdict, acted: actor == Some(index) })
    });
    Ok(opener.into_iter().chain(started).collect())
}
