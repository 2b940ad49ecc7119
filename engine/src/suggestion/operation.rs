//! Exceptions for what the kernel judges.

use std::path::Path;

use sinkwatch_common::Wire;
use sinkwatch_common::grants::Rights;
use sinkwatch_common::labels::Provenance;
use sinkwatch_common::state::RuleId;
use sinkwatch_common::tables::Action;
use sinkwatch_common::tables::Sink;

use super::{Act, Candidate, Objection, SuggestedException, literal, quoted, spare};
use crate::compile::{Host, compile};
use crate::evaluate::{Actor, Operation, evaluate};
use crate::label::{LabelBits, Labels};
use crate::lift;
use crate::policy::{Draft, Policy};
use crate::provenance::Moment;

/// An operation, and who tried it.
pub struct Attempt<'a> {
    pub operation: Operation<'a>,
    pub agent: &'a str,
    pub tool: Option<&'a str>,
    pub program: Option<&'a Path>,
    pub rights: Rights,
    pub labels: &'a Labels,
    pub after: &'a Labels,
    /// The rules that an approval lifted for its call.
    pub lifted: &'a [String],
    pub host: &'a Host<'a>,
    pub now: Moment,
}

/// An agent chooses what it looks up, and a host glob has no escapes.
fn is_plain_host(name: &str) -> bool {
    name.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-_.".contains(&byte))
}

impl Attempt<'_> {
    /// None if the attempt does not break `rule` of this policy.
    pub fn remedy(&self, policy: &str, rule: &str) -> Option<SuggestedException> {
        super::find(self, policy, rule, self.now)
    }

    /// None if a symlink is there now: a policy's paths are resolved, so the exception would be for wherever it leads.
    fn spell(&self, path: &Path) -> Option<String> {
        let is_direct = !path.is_absolute() || (self.host.resolve)(path) == path;
        path.to_str().filter(|_| is_direct).map(literal)
    }

    /// The key of its sink, and the sets of targets that might cover it, narrowest first.
    fn targets(&self) -> Option<(&'static str, Vec<Vec<String>>)> {
        let one = |key, target| Some((key, vec![vec![target]]));
        match self.operation {
            Operation::Read(path) => one("read", self.spell(path)?),
            Operation::Write(path) => one("write", self.spell(path)?),
            Operation::InVolume { sink, path, .. } => {
                one(if sink == Sink::Read { "read" } else { "write" }, self.spell(path)?)
            }
            Operation::Exec { program, .. } => {
                let path = self.spell(program)?;
                one("exec", path.strip_prefix('/').filter(|it| it.starts_with("memfd:")).unwrap_or(&path).to_owned())
            }
            Operation::Unix(socket) => one("connect", format!("unix:{}", self.spell(socket)?)),
            Operation::Lookup { name, .. } => one("connect", is_plain_host(name).then(|| name.to_owned())?),
            Operation::Connect { to, names } => {
                let named = names.iter().filter(|name| is_plain_host(name)).map(|name| format!("{name}:{}", to.port()));
                Some(("connect", named.chain([to.to_string()]).map(|target| vec![target]).collect()))
            }
            Operation::Rename { from, to, .. } | Operation::Link { from, to, .. } => {
                let (from, to) = (self.spell(from)?, self.spell(to)?);
                Some(("write", vec![vec![to.clone()], vec![from.clone()], vec![from, to]]))
            }
            Operation::Reply(client) => one("reply", client.ip().to_canonical().to_string()),
            Operation::Resolver { .. } | Operation::Untargeted(_) => None,
        }
    }

    fn actor(&self) -> Vec<(&'static str, String)> {
        let program = self.program.and_then(|program| self.spell(program));
        let names = [("agent", Some(literal(self.agent))), ("tool", self.tool.map(literal)), ("program", program)];
        names.into_iter().filter_map(|(key, name)| Some((key, name?))).collect()
    }
}

impl Act for Attempt<'_> {
    fn objections(&self, policy: &Policy) -> Option<Vec<Objection>> {
        let mut bits = LabelBits::default();
        let compiled = compile(policy, &mut bits, self.host).ok()?;
        let tool = self.tool.map(|tool| lift::tool_name(tool, self.lifted));
        let actor = Actor {
            agent: self.agent,
            tool: tool.as_deref(),
            program: self.program,
            script: None,
            rights: self.rights,
            provenance: Provenance { labels: bits.set_of(self.labels), after: bits.set_of(self.after) },
            sealed: tool.is_some(),
            launched: true,
        };
        let ruling = evaluate(&compiled.tables, &actor, &self.operation);
        let objection = |(id, action, monitored): (RuleId, u32, bool)| {
            let rule = compiled.rules.iter().find(|rule| rule.id == id)?.name.clone();
            Some(Objection { rule, verdict: Action::from_wire(action)?.into(), monitored })
        };
        let rulings = [(ruling.rule, ruling.action, false), (ruling.monitored_rule, ruling.monitored_action, true)];
        Some(rulings.into_iter().filter_map(objection).collect())
    }

    fn amend<'t>(
        &self,
        draft: &Draft<'t>,
        policy: &Policy,
        rule: &str,
        passes: &dyn Fn(&Draft) -> bool,
    ) -> Option<Candidate<'t>> {
        let (sink, choices) = self.targets()?;
        let listed = |targets: &[String]| targets.iter().map(|it| quoted(it)).collect::<Vec<_>>().join(" and ");
        if let Some(entry) = rule.strip_prefix("effects:") {
            let tool = self.tool?;
            let grant = |targets: &Vec<String>| {
                let allows = format!("{sink} {}, for calls of {}", listed(targets), quoted(tool));
                (draft.granting(entry, &literal(tool), sink, targets), allows)
            };
            return choices.iter().map(grant).find(|(draft, _)| passes(draft));
        }
        let clauses: Vec<_> = policy.clauses.iter().filter(|clause| clause.rule.name == rule).collect();
        let first = clauses.first()?;
        let sinks = if clauses.iter().all(|it| it.sink == first.sink) { sink } else { "each of the rule's sinks on" };
        let except = |targets: &Vec<String>| {
            let draft = targets.iter().fold(draft.clone(), |draft, target| draft.excepting(rule, target));
            (draft, format!("{sinks} {}, for every agent and call that the rule covers", listed(targets)))
        };
        let mut candidates: Vec<_> = choices.iter().map(except).collect();
        // An exception names a program and not its arguments, so it would leave next to nothing of a rule on those.
        if sink == "exec" && clauses.iter().any(|clause| !clause.args.is_empty()) {
            candidates.iter_mut().for_each(|(_, allows)| allows.push_str(", whatever the arguments"));
            candidates.splice(..0, spare(draft, rule, &self.actor()));
        }
        candidates.into_iter().find(|(draft, _)| passes(draft))
    }
}
