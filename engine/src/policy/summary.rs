//! Lists what a policy guards, so that `policy check` can say how well a host enforces each part.

use sinkwatch_common::tables::Sink;

use super::clause::{Clause, Role};
use super::target::Target;
use super::{FieldRule, Policy};
use crate::verdict::Verdict;

/// Sinks, told apart wherever a host may enforce one and not the other.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum SinkKind {
    Field,
    Read,
    Write,
    Exec,
    ExecArguments,
    Address,
    Host,
    Unix,
}

impl SinkKind {
    pub const fn as_str(self) -> &'static str {
        match self {
            Self::Field => "field",
            Self::Read => "read",
            Self::Write => "write",
            Self::Exec => "exec",
            Self::ExecArguments => "exec-arguments",
            Self::Address => "address",
            Self::Host => "host",
            Self::Unix => "unix",
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RuleSummary {
    pub rule: String,
    pub line: usize,
    pub sink: SinkKind,
    /// `Allow` for an entry that only labels.
    pub verdict: Verdict,
    pub monitored: bool,
}

impl Policy {
    /// One for each sink of each rule, tool with `effects`, and label of `files`, `destinations` and `persist`, in order.
    pub fn summaries(&self) -> Vec<RuleSummary> {
        let fields = self.field_rules.iter().map(|&FieldRule { ref rule, at, verdict, monitored, .. }| RuleSummary {
            rule: rule.name.clone(),
            line: at.line,
            sink: SinkKind::Field,
            verdict,
            monitored,
        });
        let kernel = self.clauses.iter().filter(|clause| clause.role != Role::Logging).flat_map(|clause| {
            kinds(clause).into_iter().map(|sink| RuleSummary {
                rule: clause.rule.name.clone(),
                line: clause.at.line,
                sink,
                verdict: if clause.role == Role::Labelling { Verdict::Allow } else { clause.action.into() },
                monitored: clause.monitored,
            })
        });
        let persisted = self.persisted.iter().flat_map(|entry| {
            entry.labels.iter().map(|label| RuleSummary {
                rule: format!("persist:{label}"),
                line: entry.at.line,
                sink: SinkKind::Write,
                verdict: Verdict::Allow,
                monitored: false,
            })
        });
        let mut summaries: Vec<_> = fields.chain(kernel).chain(persisted).collect();
        summaries.sort_by(|a, b| (a.line, &a.rule, a.sink).cmp(&(b.line, &b.rule, b.sink)));
        summaries.dedup();
        summaries
    }
}

fn kinds(clause: &Clause) -> Vec<SinkKind> {
    match clause.sink {
        Sink::Read => vec![SinkKind::Read],
        Sink::Write => vec![SinkKind::Write],
        Sink::Exec if clause.args.is_empty() => vec![SinkKind::Exec],
        Sink::Exec => vec![SinkKind::ExecArguments],
        Sink::Connect => {
            let is_address = |target: &Target| target.is_network() && !target.is_host_name();
            let kinds = [
                (SinkKind::Address, clause.targets.iter().any(is_address)),
                (SinkKind::Host, clause.names_hosts()),
                (SinkKind::Unix, clause.names_unix_sockets()),
            ];
            kinds.into_iter().filter_map(|(kind, named)| named.then_some(kind)).collect()
        }
        Sink::Trace | Sink::Mount | Sink::Inject | Sink::Migrate => Vec::new(),
    }
}
