//! Tool calls and kernel events as the log has them, for [`learn`](crate::learn) and [`backtest`](crate::backtest).

use std::fmt;
use std::net::SocketAddr;

use serde::Serialize;
use serde_json::{Map, Value};
use sinkwatch_common::event::Op;
use sinkwatch_common::grants::Rights;

use crate::call::{Circumstances, Declared, PathStep};
use crate::label::Labels;
use crate::policy::Policy;
use crate::provenance::{Evidence, Moment};
use crate::verdict::Verdict;

const DNS_PORT: u16 = 53;

/// The strictest thing that a policy says of an event.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub struct Outcome {
    pub verdict: Verdict,
    /// The verdict is only what a monitored rule would have done.
    pub monitored: bool,
    pub rule: Option<String>,
}

impl Outcome {
    /// From the strictest enforced rule and the strictest monitored one.
    pub fn new(enforced: Option<(Verdict, &str)>, monitored: Option<(Verdict, &str)>) -> Self {
        let strictest = monitored.filter(|(would, _)| enforced.is_none_or(|(verdict, _)| *would > verdict));
        let (verdict, rule) = strictest.or(enforced).unzip();
        let verdict = verdict.unwrap_or(Verdict::Allow);
        Self { verdict, monitored: strictest.is_some() && verdict > Verdict::Alert, rule: rule.map(str::to_owned) }
    }

    /// Whether the same happens, by whichever rule.
    pub fn is_like(&self, other: &Self) -> bool {
        (self.verdict, self.monitored) == (other.verdict, other.monitored)
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", if self.monitored { "would " } else { "" }, self.verdict)
    }
}

#[derive(Clone, Debug)]
pub struct LoggedCall<'a> {
    pub event: i64,
    pub time: Moment,
    pub id: &'a str,
    pub agent: &'a str,
    pub session: &'a str,
    pub tool: &'a str,
    /// None if they were too long to log.
    pub arguments: Option<&'a Map<String, Value>>,
    pub declared: &'a [Declared],
    pub evidence: &'a [Evidence],
    pub stripped: &'a [Vec<PathStep>],
    pub labels: Labels,
    pub after: &'a Labels,
    /// Those of the call that its sender was sealed to.
    pub enclosing: &'a Labels,
    pub circumstances: &'a Circumstances,
    pub outcome: Outcome,
    /// People let it run, or its host was left to ask them.
    pub approved: bool,
    pub lifted: &'a [String],
}

#[derive(Clone, Debug)]
pub struct LoggedAct<'a> {
    pub event: i64,
    pub agent: &'a str,
    pub call: Option<&'a str>,
    pub tool: Option<&'a str>,
    pub labels: Labels,
    /// Those that its file had from earlier calls.
    pub inherited: Option<&'a Labels>,
    pub op: Op,
    pub target: &'a str,
    pub from: Option<&'a str>,
    pub hostname: Option<&'a str>,
    pub resolver: Option<SocketAddr>,
    /// None if the policy of the time had no rule on destinations.
    pub rights: Option<Rights>,
    pub program: Option<&'a str>,
    pub args: &'a [String],
    pub outcome: Outcome,
    pub count: u64,
    pub datagram: bool,
    pub reply: bool,
    pub inferred: bool,
    pub truncated: bool,
    pub undecidable: bool,
    pub afterwards: bool,
}

impl Policy {
    /// The log does not say what was in an agent's resolv.conf, so the port stands in for that.
    pub(crate) fn takes_for_resolver(&self, address: SocketAddr) -> bool {
        address.port() == DNS_PORT || self.resolvers().contains(&address)
    }
}
