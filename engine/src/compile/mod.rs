//! Fits a policy to a machine, as the tables that the kernel's matcher reads.
//!
//! [`layout`] gives each clause its bit, [`spelling`] turns what it names into patterns over the matcher's texts, and
//! [`automata`] turns those into transition tables.

mod automata;
mod dfa;
mod guards;
mod layout;
mod nfa;
mod screen;
mod spelling;
mod trie;

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::fmt;
use std::net::IpAddr;
use std::path::{Path, PathBuf};

use sinkwatch_common::clause_set::MAX_CLAUSES;
use sinkwatch_common::labels::MAX_LABELS;
use sinkwatch_common::tables::{Action, Family, MAX_AUTOMATA, Sink, Tables};

use self::automata::{Installer, Overflow};
use self::layout::Layout;
use self::screen::Screen;
use crate::diagnostic::{Diagnostic, PolicyErrors, Position};
use crate::label::LabelBits;
use crate::policy::{Clause, Policy, Role, RuleInfo};

/// Where agents live and work, as far as the daemon has been told.
#[derive(Clone, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Folders {
    /// For `~/`, besides /root and those in /home.
    pub homes: BTreeSet<PathBuf>,
    /// For `./`.
    pub projects: BTreeSet<PathBuf>,
    /// Symlinks, each with where it leads. What guards or labels a link's name does so for its target too.
    pub links: BTreeMap<PathBuf, PathBuf>,
}

impl Folders {
    /// Where test cases take place.
    pub fn imagined() -> Self {
        Self { projects: ["/home/user/project".into()].into(), ..Self::default() }
    }
}

/// Facts about the machine, gathered by the caller.
#[derive(Clone, Copy)]
pub struct Host<'a> {
    /// Resolves the symlinks in the longest prefix of a path that exists.
    pub resolve: &'a dyn Fn(&Path) -> PathBuf,
    /// The same for a path under `except`, where following a link permits more.
    pub resolve_exception: &'a dyn Fn(&Path) -> PathBuf,
    /// The entries of /etc/hosts, which programs use without a lookup that the kernel could see.
    pub hosts_file: &'a [(String, IpAddr)],
    /// sinkwatch's state, pins, policy file and binary: each a file or a folder.
    pub own_paths: &'a [PathBuf],
    /// Those that sealed processes may not even read.
    pub private_paths: &'a [PathBuf],
    pub cgroup_mounts: &'a [PathBuf],
    /// Those of them that are of version 1.
    pub cgroup_v1_mounts: &'a [PathBuf],
    /// The daemon's socket, which no clause keeps an agent from.
    pub socket: &'a Path,
    pub folders: &'a Folders,
}

pub struct Compiled {
    pub tables: Box<Tables>,
    /// Every rule that a ruling or a decision can name.
    pub rules: Vec<RuleInfo>,
    /// An enforced rule, or a tool's effects, can refuse a read.
    pub guards_reads: bool,
    /// An enforced rule, or a tool's effects, can refuse a connection to a Unix socket.
    pub guards_unix: bool,
    /// Some target or exception is a host name, so lookups must be followed.
    pub names_hosts: bool,
}

impl fmt::Debug for Compiled {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Compiled").field("rules", &self.rules).finish_non_exhaustive()
    }
}

/// Adds a bit to `bits` for each of the policy's labels, unless it fails.
pub fn compile(policy: &Policy, bits: &mut LabelBits, host: &Host) -> Result<Compiled, PolicyErrors> {
    let extended = bits.extended(&policy.labels).ok_or_else(|| {
        let problem = format!("with those of earlier policies, there are more than {MAX_LABELS} sources");
        Position::START.problem(problem).help("reuse earlier names, or stop all agents and run `sinkwatch detach`")
    })?;
    let guards = guards::clauses(policy, host);
    let clauses = || policy.clauses.iter().chain(&guards);
    let layout = Layout::new(clauses()).map_err(|clause| {
        let help = format!("there is room for {MAX_CLAUSES} sinks and `args`; let one rule list several targets");
        too_large(Some(clause), help)
    })?;

    let mut tables = bytemuck::zeroed_box::<Tables>();
    layout.describe(&mut tables, &extended);
    layout::describe_persistence(&mut tables.persistence, policy, &extended);
    let reads = tables.sinks[Sink::Read as usize];
    let mut installer = Installer::new(&mut tables);
    let blame = |overflow, has_owner: bool| {
        let owner = |bit| layout.owner(bit).filter(|_| has_owner);
        match overflow {
            Overflow::Space { bit } => too_large(owner(bit), "use fewer and shorter patterns".to_owned()),
            Overflow::Complexity { bit } => {
                let help = format!("patterns must fit {MAX_AUTOMATA} automata; use fewer with several wildcards each");
                too_large(owner(bit), help)
            }
        }
    };
    let (families, lists) = spelling::spell(&layout, &policy.persisted, host, &extended);
    let paths = families.get(&Family::Path).into_iter().flat_map(|it| &it.targets);
    let screen = Screen::of(paths.filter(|(_, bit)| reads.contains(*bit)).map(|(pattern, _)| pattern));
    for (family, vocabulary) in families {
        installer.install(family, vocabulary).map_err(|overflow| blame(overflow, family != Family::Persist))?;
    }
    installer.install_lists(&lists).map_err(|overflow| blame(overflow, true))?;
    screen.into_iter().for_each(|screen| installer.install_screen(&screen));

    *bits = extended;
    let mut listed = HashSet::new();
    let rules = policy.field_rules.iter().map(|field| &field.rule).chain(clauses().map(|clause| &clause.rule));
    let refuses = |clause: &&Clause| {
        matches!(clause.role, Role::Rule | Role::Effects) && clause.action >= Action::Block && !clause.monitored
    };
    Ok(Compiled {
        tables,
        rules: rules.filter(|rule| listed.insert(rule.id)).cloned().collect(),
        guards_reads: clauses().filter(refuses).any(|clause| clause.sink == Sink::Read),
        guards_unix: clauses().filter(refuses).any(Clause::names_unix_sockets),
        names_hosts: clauses().any(Clause::names_hosts),
    })
}

fn too_large(culprit: Option<&Clause>, help: String) -> Diagnostic {
    let problem = match culprit {
        Some(Clause { rule, at, .. }) => at.problem(format!("`{}` does not fit in the kernel's tables", rule.name)),
        None => Position::START.problem("the policy does not fit in the kernel's tables"),
    };
    problem.help(help)
}
