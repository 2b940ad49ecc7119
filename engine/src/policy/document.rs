//! Reads the top level of a policy, and the sections that are too small for a module of their own.

use std::net::SocketAddr;

use sinkwatch_common::clause_set::MAX_CLAUSES;
use sinkwatch_common::tables::{Action, Sink};

use super::clause::{Clause, Role, RuleInfo};
use super::destinations::{Concern, PublicSite, SecretSettings};
use super::detection::{Detection, refuse_findings};
use super::network::parse_resolver;
use super::quantity::{parse_count, parse_duration};
use super::reader::{FLAGS, Fields, Reader};
use super::rules::FieldRule;
use super::rules::Rules;
use super::sinks::Context;
use super::sources::Vocabulary;
use super::target::Target;
use super::yaml::Node;
use super::{Policy, effect_clauses, labelling, lint, persist, roster};
use crate::breaker::{Breaker, BreakerAction, BreakerScope};
use crate::diagnostic::Flaw;

const KEYS: [&str; 17] = [
    "version",
    "include",
    "mode",
    "sources",
    "lists",
    "agents",
    "tools",
    "files",
    "destinations",
    "public_sites",
    "secrets",
    "persist",
    "log_reads",
    "resolvers",
    "kill_switch",
    "detect",
    "rules",
];
const MAX_RESOLVERS: usize = 4;

/// The result means nothing if `reader` has errors.
pub(super) fn read(reader: &mut Reader, root: &Node) -> Option<Policy> {
    let top = reader.fields(root, &KEYS)?;
    check_version(reader, &top)?;
    // A section whose entries have all been commented out is empty, not wrong.
    let section = |key| top.get(key).filter(|node| !node.is_null());
    let monitoring = reader.monitors(&top, false);

    // Whatever defines a label is read before anything that refers to one.
    let mut vocabulary = Vocabulary::read(reader, section("sources"), section("lists"));
    let secrets = section("secrets").and_then(|node| SecretSettings::read(reader, node, &mut vocabulary));
    let mut clauses = Vec::new();
    for kind in labelling::SECTIONS {
        if let Some(node) = section(kind.key) {
            clauses.extend(kind.read(reader, node, &mut vocabulary, monitoring));
        }
    }
    let tools = roster::read_tools(reader, section("tools"), &mut vocabulary, monitoring);
    let agents = roster::read_agents(reader, section("agents"));
    let detection = section("detect").and_then(|node| Detection::read(reader, node, &mut vocabulary));

    let context = Context { vocabulary: &vocabulary, tools: tools.names(), agents: agents.names(), monitoring };
    let mut rules = Rules::read(reader, section("rules"), &context);
    if section("detect").is_none() {
        refuse_findings(reader, &rules.fields);
    }
    clauses.extend(secrets.as_ref().map(|secrets| secrets.carrying(&clauses)).unwrap_or_default());
    clauses.append(&mut rules.clauses);
    let public_sites = PublicSite::read_all(reader, section("public_sites"));
    for rule in &rules.destinations {
        if rule.concern == Concern::Foreign && section("secrets").is_none() {
            reader.error(rule.at.problem("no secret is followed, so nothing would match").help("add `secrets: {}`"));
        }
        clauses.extend(rule.clauses(&public_sites, secrets.as_ref()));
    }
    clauses.extend(effect_clauses::clauses(&tools, &agents, MAX_CLAUSES));
    rules.allow_lifting(reader, &mut clauses);
    super::replies::spare(&mut clauses);
    clauses.extend(section("log_reads").and_then(|node| read_log_reads(reader, node)));
    let built_in = secrets.iter().flat_map(SecretSettings::persisted).collect();
    let persisted = persist::read(reader, section("persist"), &vocabulary, built_in);
    let mut breakers: Vec<_> = section("kill_switch")
        .iter()
        .flat_map(|node| node.items())
        .filter_map(|node| read_breaker(reader, node))
        .collect();
    // Equal breakers share a window, in which each violation would count twice.
    breakers.sort();
    breakers.dedup();

    let actors = |it: &Clause| [&it.only.programs, &it.unless.programs].into_iter().flatten().any(Target::is_anchored);
    let paths = clauses.iter().flat_map(|it| [&it.targets, &it.excepts]);
    let paths = paths.chain(persisted.iter().flat_map(|it| [&it.paths, &it.excepts]));
    let is_anchored = paths.flatten().any(Target::is_anchored) || clauses.iter().any(actors);
    let refuses = |clause: &Clause| matches!(clause.role, Role::Rule | Role::Effects) && !clause.monitored;
    Some(Policy {
        only_monitors: monitoring && rules.fields.iter().all(|it| it.monitored) && !clauses.iter().any(refuses),
        is_anchored,
        is_blank: KEYS[1..].iter().all(|key| section(key).is_none()),
        monitoring,
        labels: vocabulary.labels,
        tools,
        tool_names: super::tool_names::ToolNames::of(root),
        agents,
        rule_count: rules.lines.len(),
        uses_roles: rules.fields.iter().any(FieldRule::uses_roles),
        tool_prefixes: super::tool_prefixes::ToolPrefixIndex::of(&rules.fields),
        liftable: rules.fields.iter().flat_map(|rule| &rule.approval).flat_map(|it| it.lifts.clone()).collect(),
        field_rules: rules.fields,
        destination_rules: rules.destinations,
        public_sites,
        secrets,
        severities: rules.severities,
        clauses,
        persisted,
        resolvers: section("resolvers").map_or_else(Vec::new, |node| read_resolvers(reader, node)),
        breakers,
        detection,
        warnings: Vec::new(),
        lone_paths: Vec::new(),
        expiries: Vec::new(),
        as_of: Default::default(),
    })
}

/// None for another version, whose keys there is no point in checking.
fn check_version(reader: &mut Reader, top: &Fields) -> Option<()> {
    let Some(node) = reader.required(top, "version", "1") else { return Some(()) };
    reader.one(node, |version| match version {
        "1" => Ok(()),
        _ => Err(Flaw::new(format!("unknown policy version `{version}`"), "this sinkwatch reads version 1")),
    })
}

fn read_log_reads(reader: &mut Reader, node: &Node) -> Option<Clause> {
    let flag = FLAGS.into_iter().find(|(word, _)| node.as_text().is_some_and(|text| text.eq_ignore_ascii_case(word)));
    let targets = match flag {
        Some((_, true)) => Target::everything(Sink::Read),
        Some((_, false)) => return None,
        _ => {
            lint::paths(reader, node);
            reader.some(node, |text| Target::parse(text, Sink::Read))
        }
    };
    let rule = RuleInfo::new("log:reads", "The policy asks for these reads to be logged.");
    Some(Clause { action: Action::Allow, ..Clause::new(rule, Role::Logging, node.at, Sink::Read, targets) })
}

fn read_resolvers(reader: &mut Reader, node: &Node) -> Vec<SocketAddr> {
    if let Some(extra) = node.items().get(MAX_RESOLVERS) {
        reader.error(extra.at.problem(format!("there can be at most {MAX_RESOLVERS} resolvers")));
    }
    reader.any(node, parse_resolver)
}

fn read_breaker(reader: &mut Reader, node: &Node) -> Option<Breaker> {
    const SCOPES: [(&str, BreakerScope); 2] = [("agent", BreakerScope::Agent), ("session", BreakerScope::Session)];
    const ACTIONS: [(&str, BreakerAction); 2] = [("freeze", BreakerAction::Freeze), ("kill", BreakerAction::Kill)];
    let fields = reader.fields(node, &["violations", "within", "scope", "action"])?;
    let violations = reader.required(&fields, "violations", "5").and_then(|node| reader.one(node, parse_count));
    let within = reader.required(&fields, "within", "60s").and_then(|node| reader.one(node, parse_duration));
    let scope = fields.get("scope").and_then(|node| reader.choice(node, "scope", &SCOPES));
    let action = fields.get("action").and_then(|node| reader.choice(node, "action", &ACTIONS));
    Some(Breaker {
        violations: violations?,
        within: within?,
        scope: scope.unwrap_or(BreakerScope::Agent),
        action: action.unwrap_or(BreakerAction::Freeze),
    })
}
