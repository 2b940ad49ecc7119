//! Reads the rules whose sink is a `destination`, and `public_sites` and `secrets`, which they draw on.
//!
//! Such a rule is judged twice: by the gate for the destinations that a call names, and by the kernel for all. A clause
//! cannot except a host for one program alone, so each site's clients get a clause of their own.

use sinkwatch_common::grants::Rights;
use sinkwatch_common::tables::{Action, Sink, Standing};

use super::clause::{Actors, Clause, Role, RuleInfo, Trigger};
use super::conditions::Approval;
use super::network::{Block, Destination, Hosts, Ports};
use super::persist::Persisted;
use super::reader::Reader;
use super::sources::{Source, Sources, Vocabulary};
use super::target::Target;
use super::yaml::Node;
use crate::call::ToolCall;
use crate::diagnostic::{Flaw, Position};
use crate::glob::{Dialect, Glob};
use crate::label::Label;
use crate::place::Place;
use crate::verdict::{Severity, Verdict};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Concern {
    /// Nobody trusted has named the destination.
    Unknown,
    /// The call holds a secret, and the destination is not its service.
    Foreign,
}

#[derive(Clone, Debug)]
pub(crate) struct DestinationRule {
    pub rule: RuleInfo,
    pub at: Position,
    pub concern: Concern,
    pub except: Vec<Target>,
    pub only: Actors,
    pub unless: Actors,
    pub verdict: Verdict,
    pub approval: Option<Approval>,
    pub severity: Option<Severity>,
    pub monitored: bool,
}

/// A site where anybody can have an account.
#[derive(Clone, Debug)]
pub(crate) struct PublicSite {
    pub hosts: Vec<Target>,
    pub clients: Vec<Target>,
}

#[derive(Clone, Debug)]
pub(crate) struct SecretSettings {
    at: Position,
    carriers: Vec<Target>,
    caches: Vec<Target>,
    pub services: Vec<(Glob, Vec<Place>)>,
}

fn names(target: &Target, place: &Place) -> bool {
    // Which port a link without one will use is for the kernel to see.
    let has_port = |ports: Option<Ports>| ports.zip(place.port).is_none_or(|(written, used)| written.contains(used));
    if let Target::Listed(list) = target {
        let ports = place.address().map_or_else(|| list.ports_of_name(place.host()), |it| list.ports_of_address(it));
        return ports.into_iter().any(|port| has_port(port.map(Ports::from)));
    }
    let Target::Network(Destination { hosts, port }) = target else { return false };
    let is_there = match hosts {
        Hosts::Any => true,
        Hosts::Block(block) => place.address().is_some_and(|address| block.contains(Block::from(address))),
        Hosts::Named(glob) if glob.text.contains(['*', '?', '{']) => glob.matches(place.host()),
        // The usual case, and much quicker.
        Hosts::Named(glob) => glob.text.eq_ignore_ascii_case(place.host()),
    };
    is_there && has_port(*port)
}

fn parse_host(text: &str) -> Result<Target, Flaw> {
    Destination::parse(text).map(Target::Network)
}

fn parse_program(text: &str) -> Result<Target, Flaw> {
    Target::parse(text, Sink::Exec)
}

impl PublicSite {
    pub(super) fn read_all(reader: &mut Reader, section: Option<&Node>) -> Vec<Self> {
        let mut read = |node| {
            let site = reader.fields(node, &["hosts", "clients"])?;
            let hosts = reader.required(&site, "hosts", "[example.com]").map(|node| reader.some(node, parse_host));
            let clients = site.get("clients").map(|node| reader.any(node, parse_program));
            Some(Self { hosts: hosts?, clients: clients.unwrap_or_default() })
        };
        section.map(Node::items).unwrap_or_default().iter().filter_map(&mut read).collect()
    }

    pub fn has(&self, place: &Place) -> bool {
        self.hosts.iter().any(|host| names(host, place))
    }

    /// Those of its hosts that have no wildcard and no range of ports.
    pub fn places(&self) -> impl Iterator<Item = Place> {
        self.hosts.iter().filter_map(|host| match host {
            Target::Network(Destination { hosts: Hosts::Named(glob), port }) => match port {
                Some(ports) => Place::new(&glob.text, Some(ports.single()?)),
                None => Place::new(&glob.text, None),
            },
            _ => None,
        })
    }
}

impl SecretSettings {
    pub(super) fn read(reader: &mut Reader, node: &Node, vocabulary: &mut Vocabulary) -> Option<Self> {
        let fields = reader.fields(node, &["carriers", "caches", "services"])?;
        for label in [Label::secret(), Label::secret_value()] {
            vocabulary.define(label.as_str()).map_err(|flaw| reader.error(flaw.at(node.at))).ok();
        }
        let carriers = fields.get("carriers").map(|node| reader.any(node, parse_program)).unwrap_or_default();
        let caches = fields.get("caches").map(|node| reader.any(node, |text| Target::parse(text, Sink::Write)));
        let entries = fields.get("services").and_then(|node| reader.entries(node, "a mapping of variables to hosts"));
        let services = entries.unwrap_or_default().into_iter().filter_map(|entry| {
            let name = Glob::parse(&entry.key, Dialect::Name).map_err(|flaw| reader.error(flaw.at(entry.at))).ok()?;
            let host = |text: &str| {
                text.parse().map_err(|_| Flaw::new(format!("`{text}` is not a host"), "write one with no wildcard"))
            };
            Some((name, reader.some(&entry.value, host)))
        });
        Some(Self { at: node.at, carriers, caches: caches.unwrap_or_default(), services: services.collect() })
    }

    pub(super) fn carries_to(&self, site: &PublicSite) -> bool {
        self.carriers.iter().any(|carrier| site.clients.iter().any(|client| takes_in(carrier, client)))
    }

    /// What a call with a secret writes is taken to hold it until the daemon has looked. In a cache it is only watched.
    pub(super) fn persisted(&self) -> [Persisted; 2] {
        let (at, labels) = (self.at, [Label::secret()].into());
        let watched = Persisted { at, labels, after: [].into(), paths: Vec::new(), excepts: Vec::new() };
        [Persisted { paths: Target::everything(Sink::Write), excepts: self.caches.clone(), ..watched.clone() }, watched]
    }

    /// A carrier that reads a secret, or a file that may hold one, has the value in hand.
    pub(super) fn carrying(&self, clauses: &[Clause]) -> Vec<Clause> {
        let rule = RuleInfo::new("secrets:carriers", "What such a program reads, it may send.");
        let labelling = |targets, excepts| Clause {
            excepts,
            trigger: Trigger::Standing(Standing::InCall),
            only: Actors { programs: self.carriers.clone(), ..Actors::default() },
            action: Action::Allow,
            gives: [Label::secret_value()].into(),
            ..Clause::new(rule.clone(), Role::Labelling, self.at, Sink::Read, targets)
        };
        let files = clauses.iter().filter(|it| it.sink == Sink::Read && it.gives.contains(&Label::secret()));
        let files = files.map(|it| labelling(it.targets.clone(), it.excepts.clone()));
        let all = files.chain([labelling(vec![Target::Labelled(Label::secret())], Vec::new())]);
        all.filter(|_| !self.carriers.is_empty()).collect()
    }
}

impl DestinationRule {
    pub fn applies(&self, call: &ToolCall) -> bool {
        self.only.admits(call) && (self.unless.is_empty() || !self.unless.admits(call))
    }

    pub fn excepts(&self, place: &Place) -> bool {
        self.except.iter().any(|target| names(target, place))
    }

    pub(super) fn clauses(&self, sites: &[PublicSite], secrets: Option<&SecretSettings>) -> Vec<Clause> {
        let holding = |label| Trigger::Sources(Sources { allowed: None, denied: vec![Source::Label(label)] });
        let carriers = secrets.map_or(&[][..], |secrets| &secrets.carriers);
        let mut clients = Clients::of(sites);
        if self.concern == Concern::Unknown {
            return self.split(&Trigger::Standing(Standing::Always), Rights::KNOWN, &clients);
        }
        clients
            .iter_mut()
            .for_each(|it| it.programs.retain(|program| !carriers.iter().any(|it| takes_in(it, program))));
        let mut clauses = self.split(&holding(Label::secret_value()), Rights::OWN_SERVICE, &clients);
        let reach = vec![Target::Granted(Rights::REMOTE)];
        clients.push(Clients { programs: carriers.to_vec(), narrower: Vec::new(), reach });
        clauses.extend(self.split(&holding(Label::secret()), Rights::SERVICE, &clients));
        clauses
    }

    /// A clause for each set of `clients`, and one for all other programs.
    fn split(&self, trigger: &Trigger, right: Rights, clients: &[Clients]) -> Vec<Clause> {
        let anywhere = vec![Target::Network(Destination::ANY)];
        let clause = |programs: &[Target], ceded: Vec<Target>, reach: &[Target]| Clause {
            excepts: [&self.except[..], &[Target::Granted(right)], reach].concat(),
            trigger: trigger.clone(),
            only: Actors { programs: programs.to_vec(), ..self.only.clone() },
            unless: self.unless.clone(),
            ceded: Actors { programs: ceded, ..Actors::default() },
            action: self.verdict.action().unwrap_or(Action::Block),
            monitored: self.monitored,
            ..Clause::new(self.rule.clone(), Role::Rule, self.at, Sink::Connect, anywhere.clone())
        };
        let clients = clients.iter().filter(|it| !it.programs.is_empty());
        let general = clause(&[], clients.clone().flat_map(|it| it.programs.clone()).collect(), &[]);
        clients.map(|it| clause(&it.programs, it.narrower.clone(), &it.reach)).chain([general]).collect()
    }
}

/// Programs that may reach the same further destinations.
struct Clients {
    programs: Vec<Target>,
    /// Those among them that another site names more exactly, and that so have a clause with its hosts too.
    narrower: Vec<Target>,
    reach: Vec<Target>,
}

fn takes_in(wide: &Target, narrow: &Target) -> bool {
    let (Target::Path(wide), Target::Path(narrow)) = (wide, narrow) else { return wide == narrow };
    narrow.patterns.iter().all(|narrow| wide.patterns.iter().any(|wide| wide.matches(&narrow.example())))
}

impl Clients {
    fn of(sites: &[PublicSite]) -> Vec<Self> {
        let alternatives = |client: &Target| match client {
            Target::Path(glob) => glob.patterns.iter().cloned().map(Glob::built_in).map(Target::Path).collect(),
            other => vec![other.clone()],
        };
        let programs: Vec<_> = sites.iter().flat_map(|site| &site.clients).flat_map(alternatives).collect();
        let mut groups = Vec::<Self>::new();
        for program in &programs {
            let own = sites.iter().filter(|site| site.clients.iter().any(|client| takes_in(client, program)));
            let reach: Vec<_> = own.flat_map(|site| site.hosts.clone()).collect();
            let narrower = programs.iter().filter(|it| takes_in(program, it) && !takes_in(it, program));
            let narrower: Vec<_> = narrower.cloned().collect();
            match groups.iter_mut().find(|group| (&group.reach, &group.narrower) == (&reach, &narrower)) {
                Some(group) => group.programs.push(program.clone()),
                None => groups.push(Self { programs: vec![program.clone()], narrower, reach }),
            }
        }
        groups
    }
}
