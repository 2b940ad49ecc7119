//! Reads `until`, and takes the exceptions whose time is up out of the tree before the rest of the policy is read.

use std::time::Duration;

use jiff::Timestamp;
use jiff::civil::DateTime;
use jiff::tz::TimeZone;

use super::reader::Reader;
use super::yaml::{Entry, Node, Value};
use crate::diagnostic::{Diagnostic, Flaw, Position};
use crate::provenance::Moment;

/// How long before its end an exception is warned of.
const SOON: Duration = Duration::from_secs(7 * 86_400);

/// An exception with an end.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Expiry {
    /// The first moment at which it does not hold.
    pub until: Moment,
    /// Which it is, in words.
    pub what: String,
    at: Position,
}

impl Expiry {
    pub fn line(&self) -> usize {
        self.at.line
    }

    pub(super) fn warning(&self, now: Moment) -> Option<Diagnostic> {
        let (what, time) = (&self.what, Timestamp::UNIX_EPOCH.checked_add(self.until).ok()?);
        if self.until <= now {
            Some(self.at.problem(format!("{what} expired at {time}")).help("remove it, or give it a later `until`"))
        } else {
            (self.until - now <= SOON).then(|| self.at.problem(format!("{what} expires soon, at {time}")))
        }
    }
}

/// A date or time in RFC 3339, by default in UTC. A date stands for its start.
pub fn instant(text: &str) -> Option<Timestamp> {
    text.parse().ok().or_else(|| TimeZone::UTC.to_timestamp(text.parse::<DateTime>().ok()?).ok())
}

fn parse_until(text: &str) -> Result<Moment, Flaw> {
    let until = instant(text).and_then(|time| Moment::try_from(time.as_duration()).ok()).filter(|it| !it.is_zero());
    until.ok_or_else(|| {
        Flaw::new(
            format!("`{text}` is not a date or time"),
            "write one like `2027-03-01` or `2027-03-01T09:30:00+01:00`",
        )
    })
}

fn entries(node: &mut Node) -> &mut [Entry] {
    if let Value::Mapping(entries) = &mut node.value { entries } else { &mut [] }
}

fn denies_list(rule: &Node, list: &str) -> bool {
    let mut denied = rule.get("denied_sources").into_iter().flat_map(Node::items).filter_map(Node::as_text);
    denied.any(|source| source.strip_prefix("list:") == Some(list))
}

struct Pruner<'r> {
    reader: &'r mut Reader,
    now: Moment,
    found: Vec<Expiry>,
}

impl Pruner<'_> {
    fn holds(&mut self, until: &Node, what: String) -> bool {
        let Some(moment) = self.reader.one(until, parse_until) else { return true };
        self.found.push(Expiry { until: moment, what, at: until.at });
        self.now < moment
    }

    /// Replaces each item `{KEY: VALUES, until: TIME}` with its values, or with nothing.
    fn items(&mut self, node: &mut Node, key: &str, place: &str) {
        let is_mapping = |item: &Node| matches!(item.value, Value::Mapping(_));
        if !node.items().iter().any(is_mapping) {
            return;
        }
        let mut kept = Vec::new();
        for item in node.items() {
            if !is_mapping(item) {
                kept.push(item.clone());
            } else if let Some(fields) = self.reader.fields(item, &[key, "until"])
                && let Some(values) = self.reader.required(&fields, key, "VALUE")
                && let Some(until) = self.reader.required(&fields, "until", "2027-03-01")
            {
                let texts: Vec<_> = values.items().iter().filter_map(Node::as_text).collect();
                if self.holds(until, format!("`{}` in {place}", texts.join("`, `"))) {
                    kept.extend_from_slice(values.items());
                }
            }
        }
        node.value = Value::List(kept);
    }

    fn rule(&mut self, rule: &mut Node) {
        let name = rule.get("rule").and_then(Node::as_text).unwrap_or_default().to_owned();
        let Value::Mapping(keys) = &mut rule.value else { return };
        keys.retain_mut(|Entry { key, value, .. }| match (key.as_str(), &mut value.value) {
            ("except", _) => {
                self.items(value, "target", &format!("the `except` of `{name}`"));
                true
            }
            ("unless", Value::Mapping(actors)) => match actors.iter().position(|it| it.key == "until") {
                Some(at) => self.holds(&actors.remove(at).value, format!("the `unless` of `{name}`")),
                None => true,
            },
            _ => true,
        });
    }
}

/// Leaves `root` as if what has ended by `now` had never been written, and the rest had no end.
pub(super) fn prune(reader: &mut Reader, root: &mut Node, now: Moment) -> Vec<Expiry> {
    let mut pruner = Pruner { reader, now, found: Vec::new() };
    let rules = root.get("rules").cloned();
    for Entry { key, value, .. } in entries(root) {
        match (key.as_str(), &mut value.value) {
            ("rules", Value::List(rules)) => rules.iter_mut().for_each(|rule| pruner.rule(rule)),
            ("rules", _) => pruner.rule(value),
            ("lists", Value::Mapping(lists)) => {
                for Entry { key: list, value, .. } in lists {
                    let earlier = pruner.found.len();
                    pruner.items(value, "value", &format!("the list `{list}`"));
                    if let Some(Expiry { at, .. }) = pruner.found.get(earlier)
                        && rules.iter().flat_map(Node::items).any(|rule| denies_list(rule, list))
                    {
                        let problem =
                            at.problem(format!("a rule denies `list:{list}`, so this would weaken it in time"));
                        pruner.reader.error(problem.help("only what is allowed can expire"));
                    }
                }
            }
            _ => {}
        }
    }
    pruner.found.sort_by_key(|expiry| expiry.until);
    pruner.found
}
