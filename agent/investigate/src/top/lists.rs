//! Turns a snapshot into the lists of `top`. Each row knows what it stands for by id, and never by its place.

use sinkwatch_api::latch::Latch;
use sinkwatch_api::protocol::{AgentStatus, CallStatus, HeldCall};
use sinkwatch_api::record::Record;
use sinkwatch_api::terminal::joined;

use super::feed::Snapshot;
use crate::approvals::describe_held;
use crate::line::line;

#[derive(Clone, PartialEq, Eq)]
pub enum Subject {
    Held(String),
    /// A name, and the cgroup of one of those that run under it.
    Agent(String, String),
    Call(String),
    Latch(i64),
    Host(String),
    Denial {
        host: String,
        event: i64,
        call: Option<String>,
    },
}

pub struct Row {
    pub subject: Subject,
    pub cells: Vec<String>,
}

pub struct List {
    pub title: &'static str,
    /// Each heading with its column's width. The last takes what is left.
    pub columns: &'static [(&'static str, usize)],
    pub rows: Vec<Row>,
}

fn held(it: &HeldCall) -> Row {
    let arguments = serde_json::to_string(&it.arguments).unwrap_or_default();
    let cells = vec![it.call.clone(), format!("{} s", it.expires_in), it.agent.clone(), it.tool.clone(), arguments];
    Row { subject: Subject::Held(it.call.clone()), cells }
}

fn agent(it: &AgentStatus) -> Row {
    let state = if it.degraded.is_empty() { "guarded" } else { "degraded" };
    let cells = vec![it.name.clone(), state.into(), it.uid.to_string(), it.processes.to_string(), it.cgroup.clone()];
    Row { subject: Subject::Agent(it.name.clone(), it.cgroup.clone()), cells }
}

fn call(it: &CallStatus) -> Row {
    let cells = [&it.id, &it.state, &it.agent, &it.tool, &joined(&it.labels), &it.session].map(String::clone).into();
    Row { subject: Subject::Call(it.id.clone()), cells }
}

fn latch(it: &Latch) -> Row {
    let reason = it.reason.clone().unwrap_or_default();
    Row {
        subject: Subject::Latch(it.id),
        cells: vec![it.id.to_string(), it.action.as_str().into(), it.selector.to_string(), reason],
    }
}

fn denial(it: &Record) -> Row {
    let (event, time) = (it.id.unwrap_or_default(), it.time.strftime("%H:%M:%S").to_string());
    let [agent, rule] = [&it.agent, &it.rule].map(|name| name.clone().unwrap_or_default());
    let cells =
        vec![format!("{time} {event}"), it.verdict.to_string(), agent, rule, format!("{} {}", it.op, it.target)];
    Row { subject: Subject::Denial { host: it.host.clone(), event, call: it.call.clone() }, cells }
}

impl Snapshot {
    pub fn lists(&self) -> Vec<List> {
        let status = self.status.iter();
        let mut lists = vec![
            List {
                title: "PENDING",
                columns: &[("", 18), ("LEFT", 9), ("AGENT", 15), ("TOOL", 17), ("ARGUMENTS", 0)],
                rows: self.held.iter().map(held).collect(),
            },
            List {
                title: "AGENTS",
                columns: &[("", 18), ("STATE", 9), ("USER", 15), ("PROCESSES", 17), ("CGROUP", 0)],
                rows: status.clone().flat_map(|it| &it.agents).map(agent).collect(),
            },
            List {
                title: "CALLS",
                columns: &[("", 18), ("STATE", 9), ("AGENT", 15), ("TOOL", 17), ("LABELS", 12), ("SESSION", 0)],
                rows: status.clone().flat_map(|it| &it.calls).map(call).collect(),
            },
            List {
                title: "LATCHES",
                columns: &[("", 18), ("ACTION", 9), ("ON", 32), ("REASON", 0)],
                rows: status.flat_map(|it| &it.latches).map(latch).collect(),
            },
            List {
                title: "DENIALS",
                columns: &[("", 18), ("VERDICT", 9), ("AGENT", 15), ("RULE", 17), ("WHAT", 0)],
                rows: self.denials.iter().map(denial).collect(),
            },
        ];
        let host = |cells: &[String; 3]| Row { subject: Subject::Host(cells[0].clone()), cells: cells.into() };
        let columns = &[("", 27), ("STATE", 32), ("POLICY", 0)];
        lists.push(List { title: "HOSTS", columns, rows: self.hosts.iter().map(host).collect() });
        lists.retain(|list| !["LATCHES", "HOSTS"].contains(&list.title) || !list.rows.is_empty());
        lists
    }

    /// All that is known of a row, with nothing cut short. None if it is gone.
    pub fn details(&self, subject: &Subject) -> Option<Vec<String>> {
        let status = self.status.as_ref();
        Some(match subject {
            Subject::Held(id) => describe_held(self.held.iter().find(|it| it.call == *id)?),
            Subject::Agent(name, cgroup) => {
                let it = status?.agents.iter().find(|it| (&it.name, &it.cgroup) == (name, cgroup))?;
                let head = format!("agent {name:?} of user {}, with {} processes in {cgroup}", it.uid, it.processes);
                let weaknesses = it.degraded.iter().map(|weakness| format!("degraded: {weakness}"));
                let namesakes = status?.agents.iter().filter(|it| it.name == *name && it.cgroup != *cgroup);
                let also = namesakes.map(|it| {
                    format!("an order for this name also reaches {} processes in {}", it.processes, it.cgroup)
                });
                [head].into_iter().chain(weaknesses).chain(also).collect()
            }
            Subject::Call(id) => {
                let CallStatus { agent, session, tool, labels, state, .. } =
                    status?.calls.iter().find(|it| it.id == *id)?;
                vec![format!("{id}  {tool:?} by agent {agent:?} in session {session:?}, {state} ({})", joined(labels))]
            }
            Subject::Latch(id) => vec![status?.latches.iter().find(|it| it.id == *id)?.cause().1],
            Subject::Host(name) => self.hosts.iter().find(|it| it[0] == *name)?.into(),
            Subject::Denial { host, event, .. } => {
                let it = self.denials.iter().find(|it| (it.id, &it.host) == (Some(*event), host))?;
                let there = if self.hosts.is_empty() { String::new() } else { format!(", on {host}") };
                vec![
                    line(it).ok()?,
                    it.reason.clone().unwrap_or_default(),
                    format!("More{there}: sinkwatch explain {event}"),
                ]
            }
        })
    }
}
