//! What `learn` must permit a coding agent itself, though the log does not show it as that agent's own work.

use std::collections::{BTreeMap, HashMap, HashSet};

use sinkwatch_api::record::{Kind, Record};
use sinkwatch_engine::learn::Learner;
use sinkwatch_engine::logged::LoggedAct;

#[derive(Default)]
struct Agent {
    /// By program and arguments, until they are learnt.
    hook_starts: BTreeMap<(String, Option<Vec<String>>), Record>,
    hosts: HashSet<u32>,
    /// The calls and processes of the hosts' children that have run a program.
    started: HashSet<(String, u32)>,
}

#[derive(Default)]
pub struct Hosts(HashMap<Option<String>, Agent>);

impl Hosts {
    /// For every record, whatever the filters say: an agent whose hooks may not start would run its calls unchecked.
    pub fn screen(&mut self, record: &Record) {
        for start in record.hook_starts() {
            let agent = self.0.entry(record.agent.clone()).or_default();
            agent.hosts.extend(record.details.pid);
            agent.hook_starts.insert((start.target.clone(), start.details.args.clone()), start);
        }
    }

    /// For every record that is learnt from.
    pub fn teach(&mut self, learner: &mut Learner, record: &Record) {
        let Some(agent) = self.0.get_mut(&record.agent) else { return };
        std::mem::take(&mut agent.hook_starts).values().filter_map(Record::as_act).for_each(|act| learner.act(&act));

        // A command's shell is sealed to its call only once it runs. Until then it is judged as the host's.
        let is_child = record.kind == Kind::Exec && record.details.ppid.is_some_and(|pid| agent.hosts.contains(&pid));
        let child = record.call.clone().zip(record.details.pid).filter(|_| is_child);
        if child.is_some_and(|child| agent.started.insert(child))
            && let Some(act) = record.as_act()
        {
            learner.act(&LoggedAct { tool: None, inferred: false, ..act });
        }
    }
}
