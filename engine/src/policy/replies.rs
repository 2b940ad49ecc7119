//! Lets a server answer its clients. The kernel puts a reply to the tables as a connection to the client, and also as a
//! reply, which the clauses on connections except.

use sinkwatch_common::tables::Sink;

use super::clause::{Clause, Role, Trigger};
use super::network::Block;
use super::sources::{Source, Sources};
use super::target::Target;
use crate::label::Label;

/// A rule on destinations spares only these clients. To any other, an injected script could serve the project.
const PRIVATE_NETWORKS: [&str; 7] =
    ["10.0.0.0/8", "100.64.0.0/10", "169.254.0.0/16", "172.16.0.0/12", "192.168.0.0/16", "fc00::/7", "fe80::/10"];

/// A built-in source says who chose a value. Any other may say that the value must not leave.
fn may_be_confidential(source: &Source) -> bool {
    matches!(source, Source::Label(label) | Source::After(label) if !Label::BUILT_IN.contains(&label.as_str()))
}

/// What is left of a condition for replies. None if nothing is.
fn for_replies(trigger: &Trigger) -> Option<Trigger> {
    let Trigger::Sources(Sources { allowed, denied }) = trigger else { return None };
    let built_in = Label::BUILT_IN.map(|name| Source::Label(Label::new(name)));
    let allowed = allowed.as_ref().map(|allowed| [&allowed[..], &built_in].concat());
    let denied: Vec<_> = denied.iter().filter(|source| may_be_confidential(source)).cloned().collect();
    (allowed.is_some() || !denied.is_empty()).then_some(Trigger::Sources(Sources { allowed, denied }))
}

pub(super) fn spare(clauses: &mut Vec<Clause>) {
    let mut further = Vec::new();
    for clause in
        clauses.iter_mut().filter(|it| it.sink == Sink::Connect && matches!(it.role, Role::Rule | Role::Effects))
    {
        let trigger = for_replies(&clause.trigger);
        if !clause.targets.iter().any(|it| matches!(it, Target::Network(_) | Target::Listed(_)))
            || trigger.as_ref() == Some(&clause.trigger)
        {
            continue;
        }
        further.extend(trigger.map(|trigger| Clause { trigger, ..clause.clone() }));
        if clause.excepts.iter().any(|it| matches!(it, Target::Granted(_))) {
            clause.excepts.extend(PRIVATE_NETWORKS.iter().filter_map(|it| Target::parse_reply(it).ok()).flatten());
        } else {
            clause.excepts.push(Target::Reply(Block::EVERYTHING));
        }
    }
    clauses.append(&mut further);
}
