//! Puts text before the engine's parsers, by way of a policy for an imaginary machine.

use std::path::Path;

use serde_json::Value;
use sinkwatch_engine::suggestion::quoted;
use sinkwatch_engine::{Compiled, Folders, Host, LabelBits, Policy, PolicyErrors, Simulator};

/// `body` is a policy without its `version`.
pub fn parse(body: &str) -> Result<Policy, PolicyErrors> {
    Policy::parse(format!("version: 1\n{body}").as_bytes())
}

pub fn compile(policy: &Policy, bits: &mut LabelBits) -> Result<Compiled, PolicyErrors> {
    let host = Host {
        resolve: &Path::to_owned,
        resolve_exception: &Path::to_owned,
        hosts_file: &[("db.example".to_owned(), [192, 0, 2, 7].into())],
        folders: &Folders::default(),
        own_paths: &[],
        private_paths: &[],
        cgroup_mounts: &[],
        cgroup_v1_mounts: &[],
        socket: Path::new("/s"),
    };
    sinkwatch_engine::compile(policy, bits, &host)
}

/// A `when`, in a policy of its own.
pub struct Condition(Policy);

impl Condition {
    pub fn parse(text: &str) -> Result<Self, PolicyErrors> {
        parse(&format!("rules: {{rule: r, sink: {{tool: t}}, reason: '', when: {}}}", quoted(text))).map(Self)
    }

    /// None if it cannot be decided, which the gate takes for a match and gives as the reason.
    pub fn holds(&self, args: &Value) -> Option<bool> {
        let decision = Simulator::new(&self.0, "a").judge("c", "t", args.as_object()?);
        decision.finding().map_or(Some(false), |finding| finding.reason.is_empty().then_some(true))
    }
}
