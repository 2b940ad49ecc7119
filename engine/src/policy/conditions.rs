//! Reads what a rule on a tool can ask besides sources: `when`, `older_than`, `seen`, `total`, `finding` and `approval`.

use std::time::Duration;

use serde::Serialize;

use super::quantity::{parse_amount, parse_count, parse_duration};
use super::reader::{Fields, Reader};
use super::sources::Vocabulary;
use super::yaml::Node;
use crate::condition::Condition;
use crate::diagnostic::Flaw;
use crate::field::FieldPath;
use crate::label::Labels;
use crate::totals::MAX_FLEET_WINDOW;
use crate::verdict::{Operation, Operations};

pub(super) const KEYS: [&str; 5] = ["when", "older_than", "seen", "total", "finding"];
const DEFAULT_TIMEOUT: Duration = Duration::from_secs(300);

/// All that are given must hold for the rule to be violated.
#[derive(Clone, Debug)]
pub(crate) struct Conditions {
    pub when: Option<Condition>,
    pub older_than: Option<Duration>,
    /// The session has seen one of these.
    pub seen: Option<Labels>,
    pub total: Option<Total>,
    /// A finding of one of these bears on the call.
    pub finding: Option<Operations>,
}

#[derive(Clone, Debug)]
pub(crate) struct Total {
    pub above: f64,
    pub within: Duration,
    pub scope: TotalScope,
    /// Each value of this field has a total of its own.
    pub per: Option<FieldPath>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum TotalScope {
    Session,
    Agent,
    Fleet,
}

/// What it takes to release a call that a rule holds.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Approval {
    /// A Unix group, by name or number. None: any operator.
    pub group: Option<String>,
    /// How many different users must agree.
    pub count: u32,
    pub timeout: Duration,
    /// The kernel rules that do not apply to the call once it is approved.
    pub lifts: Vec<String>,
}

impl Conditions {
    pub(super) fn read(reader: &mut Reader, rule: &Fields, vocabulary: &Vocabulary) -> Self {
        let when = rule.get("when").and_then(|node| {
            let when = reader.one(node, Condition::parse)?;
            when.slips
                .iter()
                .for_each(|(problem, help)| reader.warn(node.at.problem(problem.clone()).help(help.clone())));
            Some(when)
        });
        Self {
            when,
            older_than: rule.get("older_than").and_then(|node| reader.one(node, parse_duration)),
            seen: rule.get("seen").map(|node| reader.some(node, |name| vocabulary.label(name)).into_iter().collect()),
            total: rule.get("total").and_then(|node| read_total(reader, node)),
            finding: rule.get("finding").map(|node| read_operations(reader, node)),
        }
    }

    /// Whether they can hold for one value of a call and not for another.
    pub fn are_per_value(&self) -> bool {
        self.older_than.is_some() || self.when.as_ref().is_some_and(|when| when.per_value)
    }
}

fn read_operations(reader: &mut Reader, node: &Node) -> Operations {
    let choices = Operation::ALL.map(|operation| (operation.as_str(), operation));
    reader.choices(Some(node), "operation", &choices).into_iter().collect()
}

fn read_total(reader: &mut Reader, node: &Node) -> Option<Total> {
    const SCOPES: [(&str, TotalScope); 3] =
        [("agent", TotalScope::Agent), ("session", TotalScope::Session), ("fleet", TotalScope::Fleet)];
    let fields = reader.fields(node, &["above", "within", "scope", "per"])?;
    let above = reader.required(&fields, "above", "10000").and_then(|node| reader.one(node, parse_amount));
    let within = reader.required(&fields, "within", "24h").and_then(|node| reader.one(node, parse_duration));
    let scope = fields.get("scope").and_then(|node| reader.choice(node, "scope", &SCOPES)).unwrap_or(TotalScope::Agent);
    if scope == TotalScope::Fleet && within > Some(MAX_FLEET_WINDOW) {
        reader.error(node.at.problem("a fleet keeps a total for at most 366 days").help("shorten `within`"));
    }
    let per = fields.get("per").and_then(|node| reader.one(node, FieldPath::parse));
    Some(Total { per, above: above?, within: within?, scope })
}

impl Approval {
    /// Also returns the node of `lifts`, which can be checked only once all rules are known.
    pub(super) fn read<'n>(reader: &mut Reader, node: Option<&'n Node>) -> (Self, Option<&'n Node>) {
        let fields = node.and_then(|node| reader.fields(node, &["group", "count", "timeout", "lifts"]));
        let get = |key| fields.as_ref().and_then(|fields| fields.get(key));
        let group = get("group").and_then(|node| reader.one(node, |name| Ok(name.to_owned())));
        let count = get("count").and_then(|node| {
            reader.one(node, |text| match parse_count(text)? {
                2.. if group.is_none() => Err(Flaw::new("several approvers need a group", "add `group: NAME`")),
                count => Ok(count),
            })
        });
        let timeout = get("timeout").and_then(|node| reader.one(node, parse_duration)).unwrap_or(DEFAULT_TIMEOUT);
        let lifts = get("lifts").map_or_else(Vec::new, |node| reader.some(node, |name| Ok(name.to_owned())));
        (Self { group, count: count.unwrap_or(1), timeout, lifts }, get("lifts"))
    }
}
