//! The `[[enroll]]` entries of the configuration. Units and cgroups are enrolled from here, whenever they exist.

use std::collections::HashSet;
use std::path::Path;

use serde::Deserialize;
use sinkwatch_api::protocol::Subject;
use sinkwatch_api::protocol::containers::{Labels, Selector};
use sinkwatch_common::state::AgentId;
use sinkwatch_common::text::Name;
use sinkwatch_engine::NamePattern;
use sinkwatch_gate::log::report;
use sinkwatch_host::cgroup::Cgroup;

use crate::agents;
use crate::context::Context;

const WILDCARDS: [char; 4] = ['*', '?', '[', '{'];

/// One `[[enroll]]`.
#[derive(Clone, Deserialize)]
#[serde(try_from = "Written")]
pub enum EnrollEntry {
    Cgroups(Cgroups),
    /// Their runtime or the watcher brings them.
    Containers(Selector),
}

#[derive(Clone)]
pub struct Cgroups {
    agent: String,
    subject: Subject,
    /// For a subject with wildcards: the unit's name, or each name on the cgroup's path.
    patterns: Vec<NamePattern>,
    /// The cgroups that could not be enrolled, so that each failure is reported once.
    failed_on: HashSet<AgentId>,
    is_found: bool,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Written {
    agent: String,
    cgroup: Option<String>,
    unit: Option<String>,
    container: Option<String>,
    image: Option<String>,
    #[serde(default)]
    labels: Labels,
    namespace: Option<String>,
    #[serde(default)]
    pod_labels: Labels,
}

impl TryFrom<Written> for EnrollEntry {
    type Error = String;

    fn try_from(written: Written) -> Result<Self, String> {
        let Written { agent, cgroup, unit, container, image, labels, namespace, pod_labels } = written;
        let agent = agent.trim().to_owned();
        Name::new(&agent).ok_or(format!("an agent's name has 1 to {} bytes", Name::MAX))?;
        let [container, image, namespace] =
            [container, image, namespace].map(|it| it.map(|text| text.trim().to_owned()));
        let selector = Selector { agent: agent.clone(), container, image, labels, namespace, pod_labels };
        let (subject, names) = match (cgroup.as_deref().map(str::trim), unit.as_deref().map(str::trim)) {
            (None, None) if !selector.is_empty() => return selector.check().map(|()| Self::Containers(selector)),
 (Some(path), None) if selector.is_empty() => {
                let below = path.strip_prefix("/sys/fs/cgroup/").unwrap_or(path);
                (
                    Subject::Cgroup(path.into()),
                    below.split('/').filter(|name| !name.is_empty()).map(str::to_owned).collect(),
                )
            }
            (None, Some(unit)) if selector.is_empty() => (Subject::Unit(unit.into()), vec![Cgroup::unit_name(unit)]),
            _ => return Err("give exactly one of `cgroup` and `unit`, or for containers any of `container`, `image`, `labels`, `namespace` and `pod_labels`".into()),
        };

        let has_wildcard = names.iter().any(|name| name.contains(WILDCARDS));
        // systemd's own escapes, as in `a\x2db`, are a part of the name.
        let patterns =
            names.iter().filter(|_| has_wildcard).map(|name| NamePattern::parse(&name.replace('\\', "\\\\")));
        let patterns = patterns.collect::<Result<_, _>>()?;
        Ok(Self::Cgroups(Cgroups { agent, subject, patterns, failed_on: HashSet::new(), is_found: false }))
    }
}

impl EnrollEntry {
    pub fn apply(&mut self, cx: &mut Context) {
        if let Self::Cgroups(cgroups) = self {
            cgroups.apply(cx);
        }
    }

    pub fn selector(&self) -> Option<&Selector> {
        if let Self::Containers(selector) = self { Some(selector) } else { None }
    }

    /// Why it guards nothing now, if it does not.
    pub fn idleness(&self, cx: &Context) -> Option<String> {
        match self {
            Self::Cgroups(cgroups) => cgroups.idleness(),
            Self::Containers(Selector { agent, .. }) => {
                let is_found = cx.agents.values().any(|it| it.name == *agent && it.contained.is_some());
                (!is_found).then(|| format!("{agent}: no such container is running"))
            }
        }
    }
}

impl Cgroups {
    fn matching(&self, root: &Cgroup) -> Vec<Cgroup> {
        if let (Subject::Unit(_), [pattern]) = (&self.subject, &self.patterns[..]) {
            return root.units(&|name| pattern.matches(name));
        }
        // On a host with both kinds of cgroup, the path may go through the name of the mount.
        let is_mount = |pattern: &NamePattern| {
            root.0 != Path::new("/sys/fs/cgroup") && pattern.matches(root.name()) && !pattern.matches("")
        };
        let patterns = &self.patterns[usize::from(self.patterns.first().is_some_and(is_mount))..];
        patterns.iter().fold(vec![root.clone()], |found, pattern| {
            found.iter().flat_map(Cgroup::children).filter(|child| pattern.matches(child.name())).collect()
        })
    }

    fn apply(&mut self, cx: &mut Context) {
        let found = match &cx.kernel {
            Some(kernel) if !self.patterns.is_empty() => self.matching(&kernel.cgroups),
            _ => Vec::from_iter(agents::find(cx, &self.subject).ok()),
        };
        self.is_found = !found.is_empty();
        let failed_before = std::mem::take(&mut self.failed_on);
        for (id, cgroup) in found.into_iter().filter_map(|cgroup| Some((cgroup.id()?, cgroup))) {
            if failed_before.contains(&id) {
                self.failed_on.insert(id);
            } else if !cx.agents.contains_key(&id) {
                let enrolled = agents::enroll(cx, self.agent.clone(), &Subject::Cgroup(cgroup.0));
                self.failed_on.extend(enrolled.is_err().then_some(id));
                report("enroll a configured cgroup", enrolled.map(drop));
            }
        }
    }

    fn idleness(&self) -> Option<String> {
        (!self.is_found).then(|| match &self.subject {
            Subject::Cgroup(path) => format!("{}: there is no cgroup {}", self.agent, path.display()),
            Subject::Unit(unit) => format!("{}: no unit {unit} is running", self.agent),
            Subject::Pid(pid) => format!("{}: there is no process {pid}", self.agent),
        })
    }
}
