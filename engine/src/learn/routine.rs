//! Tells what a service does whatever it has read from what one text had it do.
//!
//! A text steers a tool only through its arguments. So what a tool does in most of its sessions, and no argument names, is
//! its own code's doing. That does not hold for a tool that runs commands.

use std::collections::{BTreeMap, HashMap, HashSet};

use sinkwatch_common::tables::Sink;

use super::MAX_TARGETS;
use super::sighting::Sighting;
use crate::hash::stable_hash;
use crate::logged::{LoggedAct, LoggedCall};
use crate::policy::Policy;
use crate::roles::{ToolRole, by_name};

const MIN_SESSIONS: usize = 5;
/// A tool is routine if one in this many of its agent's sessions call it.
const ONE_IN: usize = 10;

type Sessions = HashSet<u64>;

#[derive(Default)]
struct Tool {
    sessions: Sessions,
    acts: BTreeMap<(Sink, String), Sessions>,
}

#[derive(Default)]
pub(super) struct Routines {
    agents: HashMap<String, (Sessions, HashMap<String, Tool>)>,
    /// Each call's session and arguments, unless its tool runs commands or those are not known.
    calls: HashMap<String, (u64, String)>,
}

/// What is the same from one session to the next, and what an argument would have to hold to choose that.
fn constant_part(target: &Sighting, sink: Sink) -> (String, String) {
    match target {
        // Each session may well have a file of its own.
        Sighting::Path(path) | Sighting::Below(path) if sink == Sink::Write => {
            let folder = path.rsplit_once('/').map_or("", |(folder, _)| folder);
            (super::paths::pattern(folder), folder.to_lowercase())
        }
        Sighting::Address(address) => (target.text(), address.ip().to_string()),
        Sighting::Host(name, _) => (target.text(), name.clone()),
        _ => (target.text(), target.text().to_lowercase()),
    }
}

impl Routines {
    pub fn add_call(&mut self, policy: &Policy, call: &LoggedCall) {
        let session = stable_hash(call.session.bytes());
        let (sessions, tools) = self.agents.entry(call.agent.to_owned()).or_default();
        sessions.insert(session);
        tools.entry(call.tool.to_owned()).or_default().sessions.insert(session);
        let runs = policy.stated_roles(call.tool).0.or_else(|| by_name(call.tool)) == Some(ToolRole::Runs);
        let args = call.arguments.filter(|args| !runs && policy.reach(call.tool).commands(args).is_empty());
        let written = args.and_then(|args| serde_json::to_string(args).ok());
        self.calls.extend(written.map(|args| (call.id.to_owned(), (session, args.to_lowercase()))));
    }

    /// The act's session and the constant part of its target, unless an argument may have chosen that.
    fn unsteered(&self, act: &LoggedAct, target: &Sighting) -> Option<(u64, (Sink, String))> {
        let ((session, args), (key, name)) = (self.calls.get(act.call?)?, constant_part(target, act.op.sink()));
        (!args.contains(&name)).then_some((*session, (act.op.sink(), key)))
    }

    pub fn add_act(&mut self, act: &LoggedAct, targets: &[Sighting]) {
        let unsteered: Vec<_> = targets.iter().filter_map(|target| self.unsteered(act, target)).collect();
        let tool = self.agents.get_mut(act.agent).zip(act.tool).and_then(|((_, tools), tool)| tools.get_mut(tool));
        if let Some(tool) = tool.filter(|tool| tool.acts.len() < MAX_TARGETS) {
            unsteered.into_iter().for_each(|(session, key)| _ = tool.acts.entry(key).or_default().insert(session));
        }
    }

    fn tool(&self, agent: &str, tool: &str) -> Option<&Tool> {
        let (sessions, tools) = self.agents.get(agent)?;
        tools.get(tool).filter(|it| it.sessions.len() >= MIN_SESSIONS.max(sessions.len() / ONE_IN))
    }

    pub fn has_tool(&self, agent: &str, tool: &str) -> bool {
        self.tool(agent, tool).is_some()
    }

    pub fn has_act(&self, act: &LoggedAct, target: &Sighting) -> bool {
        let found = act.tool.and_then(|tool| self.tool(act.agent, tool)).zip(self.unsteered(act, target));
        found.is_some_and(|(tool, (_, key))| tool.acts.get(&key).is_some_and(|it| 2 * it.len() > tool.sessions.len()))
    }
}
