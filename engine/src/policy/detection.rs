//! Reads `detect`, which tells the correlator what is sensitive, what is untrusted, and where things can go.

use std::collections::BTreeMap;
use std::net::IpAddr;
use std::time::Duration;

use super::clause::Role;
use super::network::{Block, Destination, Hosts};
use super::quantity::{parse_count, parse_duration};
use super::reader::{Fields, Reader};
use super::roster::parse_name;
use super::sources::Vocabulary;
use super::target::Target;
use super::yaml::{Node, Value};
use super::{FieldRule, Policy};
use crate::diagnostic::Flaw;
use crate::field::FieldPath;
use crate::glob::{Dialect, Glob};
use crate::label::{Label, Labels};

const KEYS: [&str; 11] = [
    "sensitive",
    "untrusted",
    "outbound",
    "actions",
    "stores",
    "internal",
    "reads",
    "transfers",
    "within",
    "capacity",
    "label",
];
const DEFAULT_READS: u32 = 10;
const DEFAULT_TRANSFERS: u32 = 4;
const DEFAULT_WITHIN: Duration = Duration::from_secs(30 * 24 * 3600);
const DEFAULT_CAPACITY: u32 = 1024;
const LOOPBACK: [&str; 3] = ["127.0.0.0/8", "::1", "localhost"];

/// docs/guides/detection.md describes each field.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Detection {
    pub sensitive: Labels,
    /// Those of them that were given as `after:SOURCE`.
    pub retold: Labels,
    pub untrusted: Labels,
    /// `untrusted` has `*:text`.
    pub distrusts_writing: bool,
    /// Where one is not given, roles decide.
    pub outbound: Option<Channels>,
    pub actions: Option<Channels>,
    pub stores: Option<Channels>,
    internal: Vec<Internal>,
    pub reads: BTreeMap<Label, usize>,
    pub transfers: usize,
    pub within: Duration,
    pub capacity: usize,
    pub label: Option<Label>,
}

/// Tools, each with the fields that say where its call is aimed.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Channels(Vec<(Vec<Glob>, Vec<FieldPath>)>);

#[derive(Clone, Debug, PartialEq)]
enum Internal {
    Mail(Glob),
    Network(Destination),
}

impl Channels {
    /// Empty for a tool that is not listed.
    pub fn fields(&self, tool: &str) -> Vec<&FieldPath> {
        let listed = self.0.iter().filter(|(tools, _)| tools.iter().any(|glob| glob.matches(tool)));
        listed.flat_map(|(_, fields)| fields).collect()
    }

    fn read(reader: &mut Reader, node: &Node) -> Self {
        let channels = node.items().iter().filter_map(|item| {
            let entry = reader.fields(item, &["tool", "field"])?;
            let (tools, fields) = (reader.required(&entry, "tool", "NAME"), reader.required(&entry, "field", "to"));
            Some((reader.some(tools?, parse_name), reader.some(fields?, FieldPath::parse)))
        });
        Self(channels.collect())
    }
}

impl Internal {
    fn parse(text: &str) -> Result<Self, Flaw> {
        if text.contains('@') {
            return Glob::parse(&text.to_lowercase(), Dialect::Listed).map(Self::Mail);
        }
        Destination::parse(text).map(Self::Network)
    }

    fn covers(&self, name: &str, port: Option<u16>) -> bool {
        let Destination { hosts, port: wanted } = match self {
            Self::Mail(glob) => return glob.matches(name),
            Self::Network(destination) => destination,
        };
        let is_host = || name.chars().all(|c| c.is_alphanumeric() || "-_.:".contains(c));
        wanted.is_none_or(|wanted| port.is_some_and(|port| wanted.contains(port)))
            && match hosts {
                Hosts::Any => is_host(),
                Hosts::Named(glob) => is_host() && glob.matches(name),
                Hosts::Block(block) => name.parse::<IpAddr>().is_ok_and(|address| {
                    (Block::from(address).address ^ block.address).leading_zeros() >= block.length
                }),
            }
    }
}

impl Detection {
    /// `name` is a mail address, a host or an IP address, in lower case.
    pub fn is_internal(&self, name: &str, port: Option<u16>) -> bool {
        self.internal.iter().any(|entry| entry.covers(name, port))
    }

    pub(super) fn read(reader: &mut Reader, node: &Node, vocabulary: &mut Vocabulary) -> Option<Self> {
        let fields = reader.fields(node, &KEYS)?;
        let label = fields.get("label").and_then(|node| reader.one(node, |name| vocabulary.define(name)));
        let (mut retold, mut distrusts_writing) = (Labels::new(), false);
        let mut labels = |key, default| {
            let Some(node) = fields.get(key) else { return vocabulary.label(default).into_iter().collect() };
            let labels = reader.any(node, |text| match text.strip_prefix("after:").filter(|_| key == "sensitive") {
                Some(name) => vocabulary.label(name).inspect(|label| retold.extend([label.clone()])).map(Some),
                None if (key, text) == ("untrusted", "*:text") => {
                    distrusts_writing = true;
                    Ok(None)
                }
                None => vocabulary.label(text).map(Some),
            });
            labels.into_iter().flatten().collect()
        };
        let (sensitive, untrusted): (Labels, Labels) = (labels("sensitive", "secret"), labels("untrusted", "web"));
        let mut count = |key, default| fields.get(key).and_then(|it| reader.one(it, parse_count)).unwrap_or(default);
        let (transfers, capacity) = (count("transfers", DEFAULT_TRANSFERS), count("capacity", DEFAULT_CAPACITY));
        let detection = Self {
            outbound: fields.get("outbound").map(|node| Channels::read(reader, node)),
            actions: fields.get("actions").map(|node| Channels::read(reader, node)),
            stores: fields.get("stores").map(|node| Channels::read(reader, node)),
            internal: match fields.get("internal") {
                Some(node) => reader.any(node, Internal::parse),
                None => LOOPBACK.into_iter().flat_map(Internal::parse).collect(),
            },
            reads: read_limits(reader, &fields, &sensitive),
            within: fields.get("within").and_then(|node| reader.one(node, parse_duration)).unwrap_or(DEFAULT_WITHIN),
            transfers: transfers as usize,
            capacity: capacity as usize,
            sensitive,
            retold,
            untrusted,
            distrusts_writing,
            label,
        };
        if detection.reads.values().chain([&detection.transfers]).any(|&limit| limit > detection.capacity) {
            reader.error(node.at.problem("a limit above `capacity` is never reached").help("raise `capacity`"));
        }
        Some(detection)
    }
}

/// One count for all sensitive labels, or a mapping for some of them.
fn read_limits(reader: &mut Reader, fields: &Fields, sensitive: &Labels) -> BTreeMap<Label, usize> {
    let node = fields.get("reads");
    let by_label = node.filter(|node| matches!(node.value, Value::Mapping(_)));
    let common = node.filter(|_| by_label.is_none()).and_then(|node| reader.one(node, parse_count));
    let mut limits: BTreeMap<_, _> =
        sensitive.iter().map(|label| (label.clone(), common.unwrap_or(DEFAULT_READS) as usize)).collect();
    for entry in by_label.and_then(|node| reader.entries(node, "a mapping of sources to counts")).unwrap_or_default() {
        match (limits.get_mut(&Label::new(&entry.key)), reader.one(&entry.value, parse_count)) {
            (Some(limit), Some(count)) => *limit = count as usize,
            (Some(_), None) => {}
            (None, _) => reader
                .error(entry.at.problem(format!("`{}` is not sensitive", entry.key)).help("list it under `sensitive`")),
        }
    }
    limits
}

/// For a policy with no `detect`, in which such a rule would never fire.
pub(super) fn refuse_findings(reader: &mut Reader, rules: &[FieldRule]) {
    for rule in rules.iter().filter(|rule| rule.conditions.finding.is_some()) {
        reader.error(rule.at.problem("this rule tests for a `finding`, and nothing makes any").help("add `detect`"));
    }
}

impl Policy {
    /// Whether it has `detect`.
    pub fn detects(&self) -> bool {
        self.detection.is_some()
    }

    /// What `files` gives to a call that reads `path`.
    pub fn labels_of_file(&self, path: &str) -> Labels {
        let names =
            |targets: &[Target]| targets.iter().any(|it| matches!(it, Target::Path(glob) if glob.matches(path)));
        let entries = self
            .clauses
            .iter()
            .filter(|clause| clause.role == Role::Labelling && clause.only.is_empty() && clause.args.is_empty());
        entries.filter(|it| names(&it.targets) && !names(&it.excepts)).flat_map(|it| it.gives.clone()).collect()
    }
}
