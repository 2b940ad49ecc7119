//! Finds the parts of a candidate whose effect no event can show.

use std::collections::BTreeSet;

use sinkwatch_common::tables::Sink;

use super::Policies;
use crate::policy::{Clause, Persisted, Role, Target};

/// Whether every read that `new` bears on was logged because of `old`.
fn logs(old: &Clause, new: &Clause) -> bool {
    let has_targets =
        old.targets == Target::everything(Sink::Read) || new.targets.iter().all(|it| old.targets.contains(it));
    let is_armed_alike =
        (&old.trigger, &old.only, &old.unless, &old.ceded) == (&new.trigger, &new.only, &new.unless, &new.ceded);
    has_targets
        && old.excepts.iter().all(|it| new.excepts.contains(it))
        && (old.role == Role::Logging || is_armed_alike)
}

fn persists_alike(a: &Persisted, b: &Persisted) -> bool {
    (&a.labels, &a.after, &a.paths, &a.excepts) == (&b.labels, &b.after, &b.paths, &b.excepts)
}

/// Rules on reads that were not all logged, and `persist` and `detect`, which are not run again.
pub fn unseen(Policies { then, candidate }: Policies) -> BTreeSet<String> {
    let (then, candidate) = (&then.policy, &candidate.policy);
    let on_reads = |clause: &&Clause| clause.sink == Sink::Read;
    let is_logged = |new| then.clauses.iter().filter(on_reads).any(|old| logs(old, new));
    let rules = candidate.clauses.iter().filter(on_reads).filter(|new| new.role != Role::Logging && !is_logged(new));
    let (old, new) = (&then.persisted, &candidate.persisted);
    let persists_otherwise = old.len() != new.len() || !old.iter().zip(new).all(|(a, b)| persists_alike(a, b));
    let labels_otherwise =
        candidate.detection.as_ref().is_some_and(|it| it.label.is_some()) && candidate.detection != then.detection;
    let sections = [persists_otherwise.then_some("persist"), labels_otherwise.then_some("detect")];
    rules.map(|clause| clause.rule.name.as_str()).chain(sections.into_iter().flatten()).map(str::to_owned).collect()
}
