//! An imaginary machine to compile policies for.

use std::path::{Path, PathBuf};

use sinkwatch_common::Wire;
use sinkwatch_common::labels::{LabelSet, Provenance};
use sinkwatch_common::state::RuleId;
use sinkwatch_common::tables::Action;
use sinkwatch_engine::evaluate::{Actor, Move, Operation, Ruling, evaluate};
use sinkwatch_engine::{Compiled, Folders, Host, LabelBits, Policy, PolicyErrors, Verdict, compile};

const LINKS: [(&str, &str); 3] = [("/bin", "/usr/bin"), ("/usr/bin/sh", "/usr/bin/dash"), ("/var/run", "/run")];

/// `body` is a policy without its `version`.
pub fn policy(body: &str) -> Policy {
    Policy::parse(format!("version: 1\n{body}").as_bytes()).unwrap_or_else(|errors| panic!("{errors}\n{body}"))
}

pub fn compile_here(policy: &Policy, bits: &mut LabelBits) -> Result<Compiled, PolicyErrors> {
    compile_in(policy, bits, &Folders::imagined())
}

pub fn compile_in(policy: &Policy, bits: &mut LabelBits, folders: &Folders) -> Result<Compiled, PolicyErrors> {
    let follow = |path: PathBuf, (link, real): &(&str, &str)| match path.strip_prefix(link) {
        Ok(rest) => Path::new(real).components().chain(rest.components()).collect(),
        Err(_) => path,
    };
    let host = Host {
        resolve: &|path| LINKS.iter().fold(path.to_owned(), follow),
        resolve_exception: &|path| LINKS.iter().fold(path.to_owned(), follow),
        hosts_file: &[("DB.internal".to_owned(), [192, 0, 2, 7].into())],
        folders,
        own_paths: &["/var/lib/sinkwatch/".into(), "/etc/sink[1]*.yaml".into()],
        private_paths: &["/var/lib/sinkwatch".into()],
        cgroup_mounts: &["/sys/fs/cgroup".into()],
        cgroup_v1_mounts: &[],
        socket: Path::new("/var/run/sinkwatch.sock"),
    };
    compile(policy, bits, &host)
}

pub struct Machine {
    pub compiled: Compiled,
    policy: Policy,
    bits: LabelBits,
}

impl Machine {
    pub fn new(body: &str) -> Self {
        let (policy, mut bits) = (policy(body), LabelBits::default());
        let compiled = compile_here(&policy, &mut bits).unwrap_or_else(|errors| panic!("{errors}"));
        Self { compiled, policy, bits }
    }

    pub fn labels(&self, names: &[&str]) -> LabelSet {
        self.bits.set_of(&names.iter().map(|name| self.policy.source(name).unwrap()).collect())
    }

    /// A sealed process of a call to `shell` that has `labels`.
    pub fn labelled(&self, labels: &[&str]) -> Actor<'static> {
        Actor { provenance: Provenance { labels: self.labels(labels), after: LabelSet::EMPTY }, ..tool("shell") }
    }

    pub fn ruling(&self, actor: Actor, operation: Operation) -> Ruling {
        evaluate(&self.compiled.tables, &actor, &operation)
    }

    pub fn verdict(&self, actor: Actor, operation: Operation) -> Verdict {
        Action::from_wire(self.ruling(actor, operation).action).unwrap().into()
    }

    /// The enforced rule that fires, or "".
    pub fn rule(&self, actor: Actor, operation: Operation) -> &str {
        self.name(self.ruling(actor, operation).rule)
    }

    pub fn name(&self, id: RuleId) -> &str {
        if id.0 == 0 { "" } else { &self.compiled.rules.iter().find(|rule| rule.id == id).unwrap().name }
    }

    /// Whether a rule fires for an unlabelled call.
    pub fn refuses(&self, operation: Operation) -> bool {
        !self.rule(tool("shell"), operation).is_empty()
    }
}

/// A sealed process of a call to `name`.
pub fn tool(name: &str) -> Actor<'_> {
    Actor { tool: Some(name), sealed: true, ..framework() }
}

/// The agent's own process, outside any call.
pub fn framework() -> Actor<'static> {
    Actor { agent: "support", program: Some(Path::new("/usr/bin/python3")), launched: true, ..Actor::default() }
}

pub fn read(path: &str) -> Operation<'_> {
    Operation::Read(Path::new(path))
}

pub fn write(path: &str) -> Operation<'_> {
    Operation::Write(Path::new(path))
}

pub fn exec<'a>(program: &'a str, args: &'a [&'a str]) -> Operation<'a> {
    Operation::Exec { program: Path::new(program), args }
}

pub fn connect<'a>(to: &str, names: &'a [&'a str]) -> Operation<'a> {
    Operation::Connect { to: to.parse().unwrap(), names }
}

pub fn lookup(name: &str) -> Operation<'_> {
    Operation::Lookup { resolver: "192.0.2.53:53".parse().unwrap(), name }
}

pub fn unix(socket: &str) -> Operation<'_> {
    Operation::Unix(Path::new(socket))
}

pub fn rename<'a>(what: Move, from: &'a str, to: &'a str) -> Operation<'a> {
    Operation::Rename { what, from: Path::new(from), to: Path::new(to) }
}
