//! What every part of the daemon goes by: the kernel, the store, the policy, and who is enrolled or latched.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::Arc;

use anyhow::Result;
use sinkwatch_api::latch::{self, Latch};
use sinkwatch_api::record::{Cause, Container, Record};
use sinkwatch_common::Wire;
use sinkwatch_common::dns::SearchDomains;
use sinkwatch_common::labels::{LabelSet, Provenance};
use sinkwatch_common::state::{AgentId, RuleId, Token};
use sinkwatch_common::tables::Action;
use sinkwatch_engine::{Label, LabelBits, Labels, Verdict};
use sinkwatch_gate::InForce;
use sinkwatch_gate::log::Log;
use sinkwatch_host::cgroup::Cgroup;
use sinkwatch_host::home::Home;
use sinkwatch_host::tier::Tier;
use sinkwatch_host::{inside, mounts};
use sinkwatch_kernel::file_maps::FileMaps;
use sinkwatch_kernel::fill::Census;
use sinkwatch_kernel::gateway_maps::GatewayMaps;
use sinkwatch_kernel::maps::{Maps, Table};
use sinkwatch_kernel::objects::Objects;
use sinkwatch_kernel::probes::Sizes;
use sinkwatch_root::Root;
use sinkwatch_store::Store;
use sinkwatch_store::enrolment::{Contained, Enrolment, Project};

use crate::grant_maps::GrantMaps;
use crate::metrics::Metrics;
use crate::rules::Rules;

pub struct Context {
    pub home: Home,
    /// Whose daemon it is, which is not whom the worker runs as.
    pub operator: u32,
    pub root: Arc<Root>,
    pub store: Rc<Store>,
    pub log: Rc<Log>,
    pub metrics: Metrics,
    /// None under `--no-kernel`.
    pub kernel: Option<Kernel>,
    pub rules: Rules,
    pub is_in_fleet: bool,
    /// `rules` are the fleet's, and not those of the file at their path.
    pub has_fleet_policy: bool,
    pub bits: LabelBits,
    /// Files besides the policy that agents may not write.
    pub protected: Vec<PathBuf>,
    pub agents: BTreeMap<AgentId, Enrolment>,
    /// Those whose gateway has yet to say which ports it has. No other process of theirs has run yet.
    pub awaiting_gateway: BTreeSet<AgentId>,
    /// A copy of the store's.
    pub latches: Vec<Latch>,
}

pub struct Kernel {
    pub tier: Tier,
    pub objects: Arc<Objects>,
    /// As they were asked for, which the maps of an earlier daemon need not have.
    pub sizes: Sizes,
    pub maps: Maps,
    pub files: FileMaps,
    pub grants: GrantMaps,
    pub gateways: GatewayMaps,
    pub search_domains: Table<AgentId, SearchDomains>,
    pub census: Census,
    pub cgroups: Cgroup,
}

impl Kernel {
    pub fn attach(root: &Root, sizes: Sizes, labels_files: bool) -> Result<Self> {
        let (tier, objects) = root.attach(labels_files)?;
        let (maps, files, grants) = (Maps::open(&objects)?, FileMaps::open(&objects)?, GrantMaps::open(&objects)?);
        let (census, cgroups) = (Census::default(), Cgroup(mounts::cgroup_root()?));
        let (search_domains, gateways) = (Table::open(&objects, "SEARCH_DOMAINS")?, GatewayMaps::open(&objects)?);
        Ok(Self {
            tier,
            objects: objects.into(),
            sizes,
            maps,
            files,
            grants,
            gateways,
            search_domains,
            census,
            cgroups,
        })
    }
}

impl Context {
    pub fn tier(&self) -> Tier {
        self.kernel.as_ref().map_or(Tier::None, |kernel| kernel.tier)
    }

    pub fn in_force(&self) -> InForce<'_> {
        InForce { policy: &self.rules.policy, latches: &self.latches }
    }

    pub fn project(&self, agent: Option<AgentId>) -> Option<&Project> {
        Some(&self.agents.get(&agent?)?.project)
    }

    pub fn contained(&self, container: &Container) -> Option<(&Enrolment, &Contained)> {
        self.agents
            .values()
            .find_map(|agent| Some((agent, agent.contained.as_ref().filter(|it| it.container.id == container.id)?)))
    }

    /// The process whose root has the files that `container` names. With no such process it is 0, under which there are none.
    pub fn root_of(&self, container: &Container) -> u32 {
        let is_there = |(agent, it): &(&Enrolment, &Contained)| {
            self.kernel
                .as_ref()
                .and_then(|kernel| kernel.cgroups.of_process(it.pid).ok())
                .is_some_and(|own| agent.cgroup.contains(&own))
        };
        self.contained(container).filter(is_there).map_or(0, |(_, it)| it.pid)
    }

    /// How the daemon gets at the file that an agent calls `path`.
    pub fn way_to(&self, container: Option<&Container>, path: &Path) -> PathBuf {
        container.map_or_else(|| path.to_owned(), |container| inside::path(self.root_of(container), path))
    }

    /// Empty unless the policy follows secrets by their values.
    pub fn inspected_labels(&self) -> LabelSet {
        if self.rules.policy.follows_secrets() { self.bits.set_of(&[Label::secret()].into()) } else { LabelSet::EMPTY }
    }

    /// Gives a running call more labels in the kernel, if it is there.
    pub fn add_labels(&self, token: Option<Token>, labels: &Labels, after: &Labels) -> Result<()> {
        let Some((kernel, token)) = self.kernel.as_ref().zip(token) else { return Ok(()) };
        let gain = Provenance { labels: self.bits.set_of(labels), after: self.bits.set_of(after) };
        Ok(kernel.maps.control.add_labels(token, gain)?)
    }

    pub fn cause(&self, rule: RuleId) -> Cause {
        let built_in = |name: &str, reason: &str| (name.to_owned(), reason.to_owned());
        match rule {
            RuleId::KILL_SWITCH => built_in(latch::RULE, "The call was killed or frozen."),
            RuleId::UNTRACKED => built_in("untracked", "The task table was full, so this process cannot be guarded."),
            RuleId::LABELS_FULL => built_in("persist:full", "There is no room to remember the labels of this file."),
            _ => self.store.rule(rule).ok().flatten().unwrap_or_else(|| (format!("{:016x}", rule.0), String::new())),
        }
    }

    pub fn ruling(&self, rule: RuleId, action: u32) -> Option<(Verdict, Cause)> {
        let action = Action::from_wire(action).filter(|_| rule != RuleId::NONE)?;
        Some((Verdict::from(action), self.cause(rule)))
    }

    /// Gives a record the severity of its rule.
    pub fn rate(&self, record: &mut Record) {
        record.details.severity = record.rule.as_deref().and_then(|rule| self.rules.policy.severity(rule));
    }
}
