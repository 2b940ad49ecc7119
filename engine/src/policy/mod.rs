//! The policy file, read strictly. docs/reference/policy.md is the reference for its format.

mod cases;
mod clause;
mod conditions;
mod destinations;
mod detection;
mod document;
mod draft;
mod effect_clauses;
mod effects;
mod expiry;
mod host_list;
mod json;
mod labelling;
mod lint;
mod network;
mod outline;
mod packs;
mod persist;
mod quantity;
mod reader;
mod replies;
mod roster;
mod rules;
mod sinks;
mod sources;
mod spelling;
pub(crate) mod splice;
mod summary;
mod target;
mod tool_names;
mod tool_prefixes;
mod writing;
mod yaml;

use std::collections::{HashMap, HashSet};
use std::net::SocketAddr;

pub use self::cases::{Act, Case, Expectation, Step};
pub use self::clause::RuleInfo;
pub(crate) use self::clause::{Actors, Clause, Role, Trigger};
pub use self::conditions::Approval;
pub(crate) use self::conditions::Total;
pub(crate) use self::conditions::TotalScope;
pub(crate) use self::destinations::{Concern, DestinationRule};
use self::destinations::{PublicSite, SecretSettings};
pub(crate) use self::detection::{Channels, Detection};

pub(crate) use self::draft::Draft;
pub use self::draft::Edit;
pub use self::expiry::{Expiry, instant};
pub(crate) use self::host_list::{Form as HostForm, HostList, ListedHost};
pub(crate) use self::json::{as_yaml, with_packs};
use self::lint::LonePath;
pub(crate) use self::network::{Block, Destination, Hosts, Ports};
pub use self::outline::{cite, included_packs};
pub use self::packs::{PACKS, Pack};
pub(crate) use self::persist::Persisted;
pub use self::quantity::duration;
use self::reader::Reader;
use self::roster::{Agent, Reach, Roster, Tool};
pub(crate) use self::rules::FieldRule;
pub(crate) use self::sources::{Source, Sources};
pub use self::summary::{RuleSummary, SinkKind};
pub(crate) use self::target::Target;
pub use self::writing::quoted;
use crate::breaker::Breaker;
use crate::diagnostic::{Diagnostic, PolicyErrors, Position, suggest};
use crate::label::{Label, Labels, UnknownSource};
use crate::place::Place;
use crate::provenance::{Labelling, Moment};
use crate::roles::{FieldRole, ToolRole};
use crate::verdict::Severity;
pub use crate::verdict::{Operation, Operations};

/// A JSON Schema of the format, for editors.
pub const SCHEMA: &str = include_str!("../../../policies/schema.json");

/// A valid policy. It knows nothing of any machine: [`compile`](crate::compile()) fits it to one.
#[derive(Clone, Debug)]
pub struct Policy {
    pub(crate) labels: Labels,
    pub(crate) field_rules: Vec<FieldRule>,
    pub(crate) destination_rules: Vec<DestinationRule>,
    public_sites: Vec<PublicSite>,
    secrets: Option<SecretSettings>,
    pub(crate) tool_prefixes: tool_prefixes::ToolPrefixIndex,
    pub(crate) clauses: Vec<Clause>,
    pub(crate) detection: Option<Detection>,
    pub(crate) persisted: Vec<Persisted>,
    /// Some rule goes by roles, or by what the user pointed to.
    pub(crate) uses_roles: bool,
    monitoring: bool,
    is_anchored: bool,
    tools: Roster<Tool>,
    tool_names: tool_names::ToolNames,
    agents: Roster<Agent>,
    rule_count: usize,
    severities: HashMap<String, Severity>,
    liftable: HashSet<String>,
    resolvers: Vec<SocketAddr>,
    breakers: Vec<Breaker>,
    warnings: Vec<Diagnostic>,
    lone_paths: Vec<LonePath>,
    is_blank: bool,
    only_monitors: bool,
    expiries: Vec<Expiry>,
    as_of: Moment,
}

impl Policy {
    /// With every exception that it has, whatever its `until`.
    pub fn parse(bytes: &[u8]) -> Result<Self, PolicyErrors> {
        Self::read(bytes, Moment::ZERO)
    }

    /// Without the exceptions that have expired by `now`, which counts from 1970. A mistake in one is still an error.
    pub fn parse_at(bytes: &[u8], now: Moment) -> Result<Self, PolicyErrors> {
        let mut policy = Self::parse(bytes)?;
        if policy.expiries.iter().any(|expiry| expiry.until <= now) {
            policy = Self::read(bytes, now)?;
        }
        policy.warnings.extend(policy.expiries.iter().filter_map(|expiry| expiry.warning(now)));
        policy.warnings.sort();
        Ok(Self { as_of: now, ..policy })
    }

    fn read(bytes: &[u8], now: Moment) -> Result<Self, PolicyErrors> {
        let mut reader = Reader::default();
        let written = yaml::parse(bytes)?;
        let patterns = spelling::patterns(&written);
        let slips: Vec<_> = patterns.iter().filter_map(spelling::Written::slip).collect();
        let (folders, lone_paths): (Vec<_>, _) =
            LonePath::all(&patterns).into_iter().partition(LonePath::is_usual_folder);
        let mut root = packs::include(&mut reader, written);
        let expiries = expiry::prune(&mut reader, &mut root, now);
        let policy = document::read(&mut reader, &root);
        let Reader { mut errors, mut warnings } = reader;
        // Where a slip makes a pattern invalid, it is the better explanation.
        let slip_at: HashMap<_, _> = slips.iter().map(|it| ((it.line, it.column), it)).collect();
        for diagnostic in errors.iter_mut().chain(&mut warnings) {
            slip_at.get(&(diagnostic.line, diagnostic.column)).into_iter().for_each(|slip| diagnostic.clone_from(slip));
        }
        warnings.extend(slips.into_iter().chain(folders.iter().map(LonePath::warning)));
        // An alias repeats the problems of its anchor.
        for diagnostics in [&mut errors, &mut warnings] {
            diagnostics.sort();
            diagnostics.dedup();
        }
        match policy {
            Some(policy) if errors.is_empty() => Ok(Self { warnings, lone_paths, expiries, ..policy }),
            _ => Err(PolicyErrors(errors)),
        }
    }

    /// Adds a warning for each path that names a folder of this machine, and nothing in it.
    pub fn check_folders(&mut self, is_folder: impl Fn(&str) -> bool) {
        let folders = std::mem::take(&mut self.lone_paths).into_iter().filter(|it| is_folder(&it.path));
        self.warnings.extend(folders.map(|it| it.warning()));
        self.warnings.sort();
    }

    /// Frees the clauses that compiled tables stand in for, which are most of a large policy. What is left serves the gate
    /// and the correlator, and must not be compiled.
    pub fn shed_compiled(&mut self) {
        self.clauses.retain(|clause| clause.role == Role::Labelling);
        self.clauses.shrink_to_fit();
    }

    /// Whether the top-level `mode` is `monitor`. A rule may have a mode of its own.
    pub fn is_monitoring(&self) -> bool {
        self.monitoring
    }

    /// The number of entries under `rules`, with those of included packs.
    pub fn rule_count(&self) -> usize {
        self.rule_count
    }

    pub fn warnings(&self) -> &[Diagnostic] {
        &self.warnings
    }

    /// Its exceptions that have an `until`, past or not, soonest first.
    pub fn expiries(&self) -> &[Expiry] {
        &self.expiries
    }

    /// The time that it was read for.
    pub fn as_of(&self) -> Moment {
        self.as_of
    }

    /// The built-in sources, and those that the policy defines.
    pub fn labels(&self) -> impl Iterator<Item = &str> {
        self.labels.iter().map(Label::as_str)
    }

    pub fn source(&self, name: &str) -> Result<Label, UnknownSource> {
        let known = self.labels.iter().find(|label| label.as_str() == name);
        known.cloned().ok_or_else(|| UnknownSource { name: name.to_owned(), help: suggest(name, self.labels()) })
    }

    /// The labels of what `tool` returns.
    pub fn returns(&self, tool: &str) -> Labelling {
        let labels = self.tools.find(tool, |tool| tool.returns.as_ref());
        Labelling {
            labels: labels.cloned().unwrap_or_else(|| [Label::previous_tool()].into()),
            parts: self.tools.find(tool, |tool| tool.parts.as_ref()).cloned().unwrap_or_default(),
            free_text: self.tools.find(tool, |tool| tool.free_text).unwrap_or(false),
        }
    }

    /// The most specific entry that gives any of the three gives them all.
    pub(crate) fn reach(&self, tool: &str) -> Reach<'_> {
        let has_reach = |it: &&Tool| it.runs.is_some() || it.fetches.is_some() || it.reaches.is_some();
        let entry = self.tools.find(tool, |tool| Some(tool).filter(has_reach));
        Reach {
            runs: entry.and_then(|it| it.runs.as_deref()).unwrap_or_default(),
            fetches: entry.and_then(|it| it.fetches.as_deref()).unwrap_or_default(),
            reaches: entry.and_then(|it| it.reaches.as_deref()).unwrap_or_default(),
        }
    }

    /// The roles that `tools` gives to `tool`, and to its keys. Any other is inferred.
    pub(crate) fn stated_roles(&self, tool: &str) -> (Option<ToolRole>, &[(String, FieldRole)]) {
        let fields = self.tools.find(tool, |tool| tool.roles.as_deref());
        (self.tools.find(tool, |tool| tool.does).flatten(), fields.unwrap_or_default())
    }

    pub(crate) fn public_site(&self, place: &Place) -> Option<&PublicSite> {
        self.public_sites.iter().find(|site| site.has(place))
    }

    /// The hosts of the public sites that have clients, each with whether it is a forge: one that a carrier uses.
    pub fn client_sites(&self) -> impl Iterator<Item = (Place, bool)> {
        self.public_sites.iter().filter(|site| !site.clients.is_empty()).flat_map(|site| {
            let is_forge = self.secrets.as_ref().is_some_and(|secrets| secrets.carries_to(site));
            site.places().map(move |place| (place, is_forge))
        })
    }

    /// Whether it protects without naming an agent's tools.
    pub fn fits_any_agent(&self) -> bool {
        self.uses_roles || self.decides_on_destinations()
    }

    /// Whether any rule has a `destination` for its sink.
    pub fn decides_on_destinations(&self) -> bool {
        !self.destination_rules.is_empty()
    }

    /// Whether `name` is such a rule, and asks a person.
    pub fn asks_about_destinations(&self, name: &str) -> bool {
        self.destination_rules.iter().any(|it| it.rule.name == name && it.approval.is_some())
    }

    /// The rule that asks before a call that has read a secret goes somewhere. A yes to it makes the place known too.
    pub fn rule_that_asks_about_secrets(&self) -> Option<&str> {
        let asks = |it: &&DestinationRule| it.concern == Concern::Foreign && it.approval.is_some() && !it.monitored;
        self.destination_rules.iter().find(asks).map(|it| it.rule.name.as_str())
    }

    /// Whether its tables would differ with other homes or projects.
    pub fn has_anchored_paths(&self) -> bool {
        self.is_anchored
    }

    /// Whether it has `secrets`.
    pub fn follows_secrets(&self) -> bool {
        self.secrets.is_some()
    }

    /// The hosts that `secrets` gives to a variable.
    pub fn services_of(&self, variable: &str) -> impl Iterator<Item = &Place> {
        let entries = self.secrets.iter().flat_map(|secrets| &secrets.services);
        entries.filter(move |(name, _)| name.matches(variable)).flat_map(|(_, hosts)| hosts)
    }

    /// The labels that a result takes from what its call gained. Where secrets are followed by their values, the rest of
    /// what such a call prints is no secret.
    pub fn passed_on(&self, gained: &Labels) -> Labels {
        if self.follows_secrets() { gained - &[Label::secret(), Label::secret_value()].into() } else { gained.clone() }
    }

    /// A file that was cut off after its first line must not lift every rule.
    pub fn check_not_blank(&self) -> Result<(), PolicyErrors> {
        let problem = Position::START.problem("this policy has nothing but its version, so it may have been cut short");
        if self.is_blank { Err(problem.help("if it is meant to be empty, add `rules: []`").into()) } else { Ok(()) }
    }

    /// Whether no rule is enforced, not even by a `mode` of its own.
    pub fn only_monitors(&self) -> bool {
        self.only_monitors
    }

    /// Each rule whose total has `scope: fleet`, with its limit.
    pub fn fleet_limits(&self) -> impl Iterator<Item = (&str, f64)> {
        self.field_rules.iter().filter_map(|it| {
            let total = it.conditions.total.as_ref().filter(|total| total.scope == TotalScope::Fleet)?;
            Some((it.rule.name.as_str(), total.above))
        })
    }

    /// None for a rule that gives none.
    pub fn severity(&self, rule: &str) -> Option<Severity> {
        self.severities.get(rule).copied()
    }

    /// Who may run under the name `agent`. None: anyone.
    pub fn agent_users(&self, agent: &str) -> Option<&[String]> {
        self.agents.find(agent, |agent| agent.users.as_deref())
    }

    /// What the agent is for, in the operator's words.
    pub fn agent_purpose(&self, agent: &str) -> Option<&str> {
        self.agents.find(agent, |agent| agent.purpose.as_deref())
    }

    /// DNS servers whose answers are trusted, besides those in the agent's resolv.conf.
    pub fn resolvers(&self) -> &[SocketAddr] {
        &self.resolvers
    }

    /// The kernel rules that some approval lifts.
    pub fn liftable(&self) -> &HashSet<String> {
        &self.liftable
    }

    /// The labels that stay on files somewhere.
    pub fn persisted_labels(&self) -> Labels {
        self.persisted.iter().flat_map(|entry| &entry.labels).cloned().collect()
    }

    pub fn breakers(&self) -> &[Breaker] {
        &self.breakers
    }
}
