//! Numbers the clauses, and fills in every part of the tables that is a plain set of them.

use std::cmp::Reverse;

use sinkwatch_common::clause_set::MAX_CLAUSES;
use sinkwatch_common::labels::Provenance;
use sinkwatch_common::persist::Persistence;
use sinkwatch_common::tables::{self, Family, Sink, Tables};

use crate::label::LabelBits;
use crate::policy::{Actors, Clause, Policy, Role, Source, Sources, Target, Trigger};

const WORD_BITS: usize = u64::BITS as usize;

/// Each clause with its bit, in rising order. A clause's argument bits lie just below its own.
pub(super) struct Layout<'a>(pub Vec<(usize, &'a Clause)>);

impl<'a> Layout<'a> {
    /// Fails with a clause for which there is no room.
    pub fn new(clauses: impl Iterator<Item = &'a Clause>) -> Result<Self, &'a Clause> {
        let mut clauses: Vec<_> = clauses.collect();
        clauses.sort_by_key(|clause| (clause.monitored, Reverse(clause.action), clause.role));
        let (mut placed, mut next) = (Vec::<(usize, &Clause)>::new(), 0);
        for clause in clauses {
            if next % WORD_BITS + clause.args.len() >= WORD_BITS {
                next = next.next_multiple_of(WORD_BITS);
            }
            let bit = next + clause.args.len();
            if bit >= MAX_CLAUSES {
                // A guard has no line to point at, and is not what the author can remove.
                let written = placed.iter().map(|&(_, clause)| clause).chain([clause]).rfind(|c| c.role != Role::Guard);
                return Err(written.unwrap_or(clause));
            }
            placed.push((bit, clause));
            next = bit + 1;
        }
        Ok(Self(placed))
    }

    /// The clause that has `bit` as its own, or as an argument bit.
    pub fn owner(&self, bit: usize) -> Option<&'a Clause> {
        self.0.iter().find(|&&(own, _)| own >= bit).map(|&(_, clause)| clause)
    }

    pub fn describe(&self, tables: &mut Tables, labels: &LabelBits) {
        for &(bit, clause) in &self.0 {
            tables.clauses[bit] = tables::Clause {
                rule: clause.rule.id,
                gives: labels.set_of(&clause.gives),
                action: clause.action as u32,
                labels_process: (!clause.args.is_empty()).into(),
            };
            describe_sink(tables, bit, clause);
            describe_actors(tables, bit, clause);
            match &clause.trigger {
                Trigger::Standing(standing) => tables.by_standing[*standing as usize].insert(bit),
                Trigger::Sources(sources) => describe_sources(tables, bit, sources, labels),
            }
        }
    }
}

pub(super) fn describe_persistence(persistence: &mut Persistence, policy: &Policy, labels: &LabelBits) {
    for (slot, entry) in persistence.entries.iter_mut().zip(&policy.persisted) {
        *slot = Provenance { labels: labels.set_of(&entry.labels), after: labels.set_of(&entry.after) };
        persistence.all = persistence.all | *slot;
        persistence.count += 1;
        persistence.monitored = policy.is_monitoring().into();
    }
}

fn describe_sink(tables: &mut Tables, bit: usize, clause: &Clause) {
    tables.sinks[clause.sink as usize].insert(bit);
    let labels = clause.role == Role::Labelling;
    let memberships = [
        (&mut tables.labelling, labels),
        // Running a file reads it.
        (&mut tables.sinks[Sink::Exec as usize], labels && clause.sink == Sink::Read),
        (&mut tables.monitored, clause.monitored),
        (&mut tables.floating, clause.targets.iter().any(Target::floats)),
        (&mut tables.names_hosts, clause.targets.iter().any(Target::is_host_name)),
        (&mut tables.excepts_hosts, clause.excepts.iter().any(Target::is_host_name)),
        (
            &mut tables.by_program,
            [&clause.only, &clause.unless, &clause.ceded].iter().any(|it| !it.programs.is_empty()),
        ),
    ];
    memberships.into_iter().filter(|(_, member)| *member).for_each(|(set, _)| set.insert(bit));

    if !clause.args.is_empty() {
        let first = bit - clause.args.len();
        tables.by_arguments.insert(bit);
        tables.first_argument_bits.insert(first);
        (first..bit).for_each(|argument| tables.argument_bits.insert(argument));
    }
}

fn describe_actors(tables: &mut Tables, bit: usize, clause: &Clause) {
    let mut pass_unnamed = |actors: &Actors, families: [Family; 3]| {
        let unnamed = [actors.agents.is_empty(), actors.tools.is_empty(), actors.programs.is_empty()];
        for (family, _) in families.into_iter().zip(unnamed).filter(|&(_, unnamed)| unnamed) {
            tables.selectors[family as usize].always.insert(bit);
        }
    };
    pass_unnamed(&clause.only, [Family::OnlyAgent, Family::OnlyTool, Family::OnlyProgram]);
    if !clause.unless.is_empty() {
        pass_unnamed(&clause.unless, [Family::UnlessAgent, Family::UnlessTool, Family::UnlessProgram]);
    }
}

fn describe_sources(tables: &mut Tables, bit: usize, sources: &Sources, labels: &LabelBits) {
    let label_bit = |source: &Source| labels.bit(source.label_of_call()?);
    if let Some(allowed) = &sources.allowed {
        // Unassigned bits too: a call may gain a label of the next policy while these tables still judge it.
        let allowed: Vec<_> = allowed.iter().filter_map(label_bit).collect();
        let others = tables.by_label.iter_mut().enumerate().filter(|(label, _)| !allowed.contains(label));
        others.for_each(|(_, armed)| armed.insert(bit));
    }
    for source in &sources.denied {
        let Some(label) = label_bit(source) else { continue };
        tables.by_label[label].insert(bit);
        if matches!(source, Source::After(_)) {
            tables.by_after[label].insert(bit);
        }
    }
}
