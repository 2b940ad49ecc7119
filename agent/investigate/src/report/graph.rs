//! What flowed where: each told verdict with its whole trail, and all other traffic summed up by tool.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, HashMap};

use sinkwatch_api::record::{Kind, Record};
use sinkwatch_api::terminal::joined;
use sinkwatch_engine::correlate::Link;
use sinkwatch_engine::{Label, Verdict};

use crate::story::{Step, Story};

/// Of the traffic that is summed up, the tools that are drawn one by one.
const MAX_TOOLS: usize = 5;
/// Beyond this many, the trails are cut short.
const MAX_NODES: usize = 120;

pub struct Node {
    pub name: String,
    pub note: String,
    pub class: &'static str,
    /// The event whose story it belongs to.
    pub story: Option<i64>,
}

#[derive(Default)]
pub struct Graph {
    pub nodes: Vec<Node>,
    /// With whether it leads to a violation.
    pub edges: BTreeMap<(usize, usize), bool>,
    pub sinks: BTreeSet<usize>,
    keys: HashMap<String, usize>,
}

fn source_class(labels: &[&str]) -> &'static str {
    if labels.iter().all(|&it| it == Label::user().as_str() || it == Label::model().as_str()) { "" } else { "foreign" }
}

impl Graph {
    /// `key` starts with the kind of node, so that no name can pass for one of another kind.
    fn node(&mut self, key: String, node: Node) -> usize {
        *self.keys.entry(key).or_insert_with(|| {
            self.nodes.push(node);
            self.nodes.len() - 1
        })
    }

    fn join(&mut self, from: usize, to: usize, hot: bool) {
        if from != to {
            *self.edges.entry((from, to)).or_default() |= hot;
        }
    }

    fn call(&self, id: Option<&String>) -> Option<usize> {
        self.keys.get(&format!("call {}", id?)).copied()
    }

    fn step(&mut self, Step { event, .. }: &Step, story: Option<i64>) -> usize {
        if event.kind != Kind::Call {
            let note = event.details.envelope.as_ref().and_then(|it| it.key.clone()).unwrap_or(event.target.clone());
            return self.node(
                format!("memory {}", event.target),
                Node { name: "memory".into(), note, class: "carrier", story },
            );
        }
        let values = event.details.arguments.iter().flat_map(|arguments| arguments.values());
        let values: Vec<_> = values.map(|it| it.as_str().map_or_else(|| it.to_string(), str::to_owned)).collect();
        let node = Node { name: event.target.clone(), note: values.join(" "), class: "", story };
        self.node(format!("call {}", event.call.as_deref().unwrap_or_default()), node)
    }

    fn inputs(&mut self, Step { event, quotes, files }: &Step, to: usize, story: Option<i64>, hot: bool) {
        for evidence in quotes.iter().map(|quote| &quote.evidence) {
            let labels: Vec<_> = evidence.sources.iter().map(Label::as_str).collect();
            let (name, note, class) = (joined(&labels), evidence.text.clone(), source_class(&labels));
            let from = match &evidence.record {
                Some(id) => {
                    self.node(format!("memory {id}"), Node { name: "memory".into(), note, class: "carrier", story })
                }
                None => {
                    let key = format!("entry {:?}", (&event.agent, &event.session, evidence.entry));
                    let entry = self.node(key, Node { name, note, class, story });
                    self.call(evidence.call.as_ref()).into_iter().for_each(|call| self.join(call, entry, hot));
                    entry
                }
            };
            self.join(from, to, hot && !class.is_empty());
        }
        for file in files {
            let name = format!("file ({})", joined(&file.inherited.labels));
            let node = self
                .node(format!("file {}", file.path), Node { name, note: file.path.clone(), class: "carrier", story });
            self.join(node, to, hot);
            for writer in &file.inherited.writers {
                self.call(Some(writer)).into_iter().for_each(|call| self.join(call, node, hot));
            }
        }
        if quotes.is_empty() && files.is_empty() {
            for label in event.labels.iter().filter(|label| !source_class(&[label]).is_empty()) {
                let label = self.label(label);
                self.join(label, to, hot);
            }
        }
    }

    fn label(&mut self, label: &str) -> usize {
        let node = Node { name: label.to_owned(), note: "source".into(), class: source_class(&[label]), story: None };
        self.node(format!("label {label}"), node)
    }

    fn add_story(&mut self, Story { event, trail, .. }: &Story, count: u64) {
        let (story, hot) = (event.id, event.verdict != Verdict::Allow);
        let trail = &trail[..trail.len().min(if self.nodes.len() < MAX_NODES { usize::MAX } else { 1 })];
        let steps: Vec<_> = trail.iter().map(|step| self.step(step, story)).collect();
        trail.iter().zip(&steps).for_each(|(step, &node)| self.inputs(step, node, story, hot));
        if !hot && matches!(event.kind, Kind::Call | Kind::Memory) {
            return;
        }
        let times = if count > 1 { format!(" ×{count}") } else { String::new() };
        let note = if event.kind == Kind::Call { event.rule.clone().unwrap_or_default() } else { event.target.clone() };
        let node =
            Node { name: format!("{} {}{times}", event.verdict, event.op), note, class: event.verdict.as_str(), story };
        let sink = self.node(format!("event {story:?}"), node);
        self.sinks.insert(sink);
        self.call(event.call.as_ref()).into_iter().for_each(|call| self.join(call, sink, hot));
    }

    fn leads(&self, from: usize, to: usize) -> bool {
        let (mut pending, mut seen) = (vec![from], BTreeSet::new());
        while let Some(node) = pending.pop() {
            let next = self.edges.range((node, 0)..(node + 1, 0)).map(|(&(_, next), _)| next);
            pending.extend(next.filter(|&next| seen.insert(next)));
        }
        seen.contains(&to)
    }

    /// The correlator knows of connections between calls that no evidence shows.
    fn add_chain(&mut self, chain: &[Link]) {
        let mut nodes: Vec<_> = chain.iter().filter_map(|link| self.call(link.call.as_ref())).collect();
        nodes.dedup();
        for pair in nodes.windows(2) {
            if !self.leads(pair[0], pair[1]) && !self.leads(pair[1], pair[0]) {
                self.join(pair[0], pair[1], true);
            }
        }
    }

    fn add_rest(&mut self, events: &[Record]) {
        let rest: Vec<_> =
            events.iter().filter(|it| it.call.is_some() && self.call(it.call.as_ref()).is_none()).collect();
        let mut calls = BTreeMap::<&str, BTreeSet<_>>::new();
        for event in &rest {
            event.tool.iter().for_each(|tool| _ = calls.entry(tool).or_default().insert(&event.call));
        }
        let mut calls: Vec<_> = calls.into_iter().map(|(tool, calls)| (Reverse(calls.len()), tool)).collect();
        calls.sort_unstable();
        let others = calls.split_off(calls.len().min(MAX_TOOLS));
        let mut nodes = HashMap::new();
        for group in calls.chunks(1).chain([&others[..]]).filter(|group| !group.is_empty()) {
            let name =
                if let [(_, tool)] = group { (*tool).to_owned() } else { format!("{} other tools", group.len()) };
            let count: usize = group.iter().map(|(Reverse(count), _)| count).sum();
            let note = format!("{count} other call{}", if count == 1 { "" } else { "s" });
            let node = self.node(format!("tool {}", group[0].1), Node { name, note, class: "", story: None });
            nodes.extend(group.iter().map(|&(_, tool)| (tool, node)));
        }

        let mut sinks = BTreeMap::<_, (u64, BTreeSet<&str>, BTreeSet<usize>)>::new();
        for (event, tool) in rest.iter().filter_map(|it| Some((it, *nodes.get(it.tool.as_deref()?)?))) {
            let is_by_process =
                matches!(event.kind, Kind::Exec | Kind::Connect | Kind::Read | Kind::Write | Kind::Guard);
            for label in event.labels.iter().filter(|_| event.kind == Kind::Call) {
                let label = self.label(label);
                self.join(label, tool, false);
            }
            if is_by_process || (event.kind == Kind::Call && event.verdict != Verdict::Allow) {
                let (count, targets, tools) = sinks.entry((Reverse(event.verdict), event.kind.as_str())).or_default();
                *count += event.count;
                targets.insert(&event.target);
                tools.insert(tool);
            }
        }
        for ((Reverse(verdict), kind), (count, targets, tools)) in sinks {
            let only = targets.first().filter(|_| targets.len() == 1).map(|&target| target.to_owned());
            let (name, note) =
                (format!("{verdict} {kind} ×{count}"), only.unwrap_or(format!("{} targets", targets.len())));
            let sink =
                self.node(format!("sink {verdict} {kind}"), Node { name, note, class: verdict.as_str(), story: None });
            self.sinks.insert(sink);
            tools.into_iter().for_each(|tool| self.join(tool, sink, verdict != Verdict::Allow));
        }
    }

    pub fn of(stories: &[(Story, u64)], events: &[Record], chain: Option<&[Link]>) -> Self {
        let mut graph = Self::default();
        stories.iter().for_each(|(story, count)| graph.add_story(story, *count));
        graph.add_chain(chain.unwrap_or_default());
        graph.add_rest(events);
        graph
    }
}
