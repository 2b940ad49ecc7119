//! Turns the effects that tools and agents declare into clauses.

use sinkwatch_common::tables::{Sink, Standing};

use super::clause::{Actors, Clause, Role, RuleInfo, Trigger};
use super::effects::{Effects, INCIDENTAL};
use super::roster::{Agent, Roster, Tool};
use super::target::{SINKS, Target};
use crate::glob::Glob;

/// Past `limit` it stops: tools times agents can be far more than the tables hold, and the compiler will say so.
pub(super) fn clauses(tools: &Roster<Tool>, agents: &Roster<Agent>, limit: usize) -> Vec<Clause> {
    let tools: Vec<_> =
        tools.0.iter().filter_map(|(name, tool)| Some((name, (tool, tool.effects.as_ref()?)))).collect();
    let agents: Vec<_> = agents.0.iter().filter_map(|(name, agent)| Some((name, agent.effects.as_ref()?))).collect();
    let mut clauses = Vec::new();
    for (rank, &(name, (tool, effects))) in tools.iter().enumerate() {
        if clauses.len() > limit {
            break;
        }
        let rule = RuleInfo::new(format!("effects:{}", name.text), effects.reason());
        for (_, sink) in SINKS {
            let Some(permitted) = effects.bounds(sink) else { continue };
            let incidental = if matches!(sink, Sink::Read | Sink::Write) { &INCIDENTAL[..] } else { &[] };
            let clause = Clause {
                excepts: [permitted, &Target::built_in(incidental)].concat(),
                trigger: Trigger::Standing(Standing::InCall),
                only: Actors { tools: vec![name.clone()], ..Actors::default() },
                ceded: Actors { tools: outranking(name, &tools[..rank]), ..Actors::default() },
                action: tool.action,
                monitored: tool.monitored,
                ..Clause::new(rule.clone(), Role::Effects, tool.at, sink, Target::everything(sink))
            };
            clauses.extend(for_each_agent(clause, &agents));
        }
    }
    clauses
}

/// Splits a clause into one for each agent that lists effects of its own, and one for all other agents.
fn for_each_agent(mut general: Clause, agents: &[(&Glob, &Effects)]) -> Vec<Clause> {
    if !agents.iter().any(|(_, effects)| effects.grants.contains_key(&general.sink)) {
        return vec![general];
    }
    let mut clauses = Vec::new();
    for (rank, &(name, effects)) in agents.iter().enumerate() {
        let Some(permitted) = effects.permits(general.sink) else { continue };
        let mut clause = general.clone();
        clause.excepts.extend_from_slice(permitted);
        clause.only.agents = vec![name.clone()];
        clause.ceded.agents = outranking(name, &agents[..rank]);
        clauses.push(clause);
    }
    general.ceded.agents = agents.iter().map(|&(name, _)| name.clone()).collect();
    clauses.push(general);
    clauses
}

/// The more specific names that could overlap with `name`.
fn outranking<T>(name: &Glob, earlier: &[(&Glob, T)]) -> Vec<Glob> {
    let exact = name.is_literal() && name.patterns.len() == 1;
    if exact { Vec::new() } else { earlier.iter().map(|&(name, _)| name.clone()).collect() }
}
