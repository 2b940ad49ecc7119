//! Writes what was learnt as rules with comments, and lists what was left out.

use std::collections::{BTreeMap, BTreeSet};

use sinkwatch_common::tables::Sink;

use super::kept::Lists;
use super::sighting::Sighting;
use super::targets;
use super::{Actor, Count, Habits, Learner, Omission, PREFIX, paths};
use crate::diagnostic::PolicyErrors;
use crate::glob::{Dialect, Glob};
use crate::label::Label;
use crate::policy::Policy;
use crate::policy::splice::{self, Scoped};
use crate::suggestion::{literal, quoted};

/// Each sink with its key, a target for all of it, and words for that.
const SINKS: [(Sink, &str, &str, &str); 3] = [
    (Sink::Exec, "exec", r#"["**", "deleted:**"]"#, "run this program"),
    (Sink::Connect, "connect", r#"["*", "unix:**", "unix:@*"]"#, "connect there"),
    (Sink::Write, "write", r#""**""#, "write there"),
];
const FOOTER: &str = "# `sinkwatch learn` left out";
const LISTED: &str = "as the policy lists it";
/// For each tool and sink.
const MAX_OMISSIONS: usize = 10;

fn times(count: u64) -> String {
    if count == 1 { "once".to_owned() } else { format!("{count} times") }
}

fn entry(indent: &str, glob: &str, count: Count) -> String {
    let doubt = if count.untouched == 0 { ", only after the model had read untrusted text" } else { "" };
    format!("{indent}- {}  # {}{doubt}", quoted(glob), times(count.times))
}

/// Whether `learn` wrote this line of a list.
fn is_learnt(line: &str) -> bool {
    let comment =
        line.rsplit_once("  # ").map_or("", |(_, comment)| comment.trim_start_matches(|c: char| c.is_ascii_digit()));
    ["once", " times", LISTED].iter().any(|it| comment.starts_with(it))
        || paths::INCIDENTAL.iter().any(|it| line.contains(it))
}

fn name(text: &str) -> String {
    quoted(&literal(text))
}

/// A list of rules, and of what they do not permit.
struct Draft<'a> {
    is_link: &'a dyn Fn(&str) -> bool,
    base: &'a splice::Base<'a>,
    lists: Lists,
    lines: Vec<String>,
    omissions: Vec<String>,
    names: BTreeSet<String>,
}

impl Draft<'_> {
    /// Agents choose the words, so only their plainest characters get into a name. Returns what the operator had added to
    /// the rule that this one replaces.
    fn open(&mut self, words: &[&str], only: &str) -> Vec<String> {
        let plain =
            |word: &&str| word.chars().filter(|c| c.is_ascii_alphanumeric() || "_-".contains(*c)).take(32).collect();
        let stem = PREFIX.to_owned() + &words.iter().map(plain).collect::<Vec<String>>().join("-");
        let mut choices = (1..).map(|n| if n == 1 { stem.clone() } else { format!("{stem}-{n}") });
        let rule = choices.find(|choice| self.names.insert(choice.clone())).unwrap_or_default();
        self.lines.extend([format!("- rule: {rule}"), format!("  only: {{{only}}}")]);
        self.base.additions(&rule, is_learnt)
    }

    fn tools(&mut self, agent: &str, habits: &Habits) {
        let only = format!("agent: {}", name(agent));
        let added = self.open(&[agent, "tools"], &only);
        self.lines.push(r#"  sink: {tool: "*"}"#.into());
        if !habits.calls.is_empty() || !added.is_empty() {
            self.lines.extend(["  unless:".into(), "    tool:".into()]);
            self.lines.extend(habits.calls.iter().map(|(tool, &count)| entry("      ", &literal(tool), count)));
            self.lines.extend(added.iter().map(|tool| format!("      - {tool}")));
        }
        if habits.enrolled {
            self.lines.push("  on_violation: alert  # the rules below keep other tools from acting".into());
        }
        self.lines.push("  reason: This agent is not known to use this tool.".into());
        for ((tool, key), field) in habits.fields.iter().filter(|(_, field)| field.makes_a_rule()) {
            let added = self.open(&[agent, tool, key], &only);
            let sources: Vec<_> = field.sources.iter().map(|source| quoted(source)).chain(added).collect();
            self.lines.extend([
                format!("  sink: {{tool: {}, field: {}}}", name(tool), quoted(key)),
                format!("  allowed_sources: [{}]  # {}", sources.join(", "), times(field.calls)),
                "  reason: This value is not known to come from there.".into(),
            ]);
        }
    }

    /// One rule for each tool that has used the sink, one for all other tools, and one for the agent itself.
    fn sink(&mut self, agent: &str, habits: &Habits, (sink, key, everything, deed): (Sink, &str, &str, &str)) {
        let users = habits.acts.iter().filter(|((used, _), seen)| *used == sink && !seen.is_empty());
        let tools: Vec<_> =
            users.filter_map(|((_, actor), _)| if let Actor::Tool(it) = actor { Some(it) } else { None }).collect();
        let omitted = || habits.omitted.iter().filter(|((used, _), _)| *used == Some(sink));
        let mut others = BTreeMap::new();
        let mut permitted = BTreeMap::new();
        for actor in tools.iter().map(|&tool| Actor::Tool(tool.clone())).chain([Actor::Several, Actor::Agent]) {
            let mut seen = habits.acts.get(&(sink, actor.clone())).cloned().unwrap_or_default();
            let shared = habits.acts.get(&(sink, Actor::Several)).filter(|_| matches!(actor, Actor::Tool(_)));
            shared.into_iter().flatten().for_each(|(target, &count)| *seen.entry(target.clone()).or_default() += count);
            let unseen = omitted().flat_map(|(_, targets)| targets.keys()).filter(|target| !seen.contains_key(target));
            let avoid: Vec<_> = unseen.collect();
            let globs = targets::globs(sink, &seen, &avoid);

            let known: Vec<_> = tools.iter().map(|tool| name(tool)).collect();
            let (word, tool, unless, who) = match &actor {
                Actor::Tool(tool) => (&**tool, format!(", tool: {}", name(tool)), None, "This tool"),
                Actor::Several => {
                    let unless = (!known.is_empty()).then(|| format!("[{}]", known.join(", ")));
                    ("others", r#", tool: "*""#.into(), unless, "This tool")
                }
                Actor::Agent => ("itself", String::new(), Some(r#""*""#.into()), "Outside a call, this agent"),
            };
            let added = self.open(&[agent, word, key], &format!("agent: {}{tool}", name(agent)));
            self.lines.extend(unless.map(|tools| format!("  unless: {{tool: {tools}}}")));
            self.lines.push(format!("  sink: {{{key}: {everything}}}"));
            let incidental = if sink == Sink::Write { &paths::INCIDENTAL[..] } else { &[] };
            let listed = self.lists.targets(key, agent, if let Actor::Tool(tool) = &actor { Some(tool) } else { None });
            self.lines
                .extend((globs.len() + incidental.len() + added.len() + listed.len() > 0).then(|| "  except:".into()));
            self.lines.extend(
                globs.iter().map(|(glob, &count)| entry("    ", &paths::unresolved(glob, self.is_link), count)),
            );
            self.lines.extend(listed.iter().map(|target| format!("    - {target}  # {LISTED}")));
            self.lines.extend(added.iter().map(|target| format!("    - {target}")));
            self.lines.extend(incidental.iter().map(|glob| format!("    - {}", quoted(glob))));
            self.lines.push(format!("  reason: {who} is not known to {deed}."));
            if actor == Actor::Several {
                others = globs.clone();
            }
            permitted.insert(actor, (seen, globs));
        }
        for ((_, actor), targets) in omitted() {
            let (seen, globs) = permitted.get(actor).map_or((None, &others), |(seen, globs)| (Some(seen), globs));
            let globs: Vec<_> = globs.keys().filter_map(|glob| Glob::parse(glob, Dialect::Path).ok()).collect();
            let targets = targets.iter().filter(|(target, _)| seen.is_none_or(|seen| !seen.contains_key(target)));
            self.omit(agent, actor, key, targets.collect(), &globs);
        }
    }

    fn omit(&mut self, agent: &str, actor: &Actor, key: &str, targets: Vec<(&Sighting, &Omission)>, globs: &[Glob]) {
        let who = match actor {
            Actor::Tool(tool) => format!("{}, tool {}", quoted(agent), quoted(tool)),
            Actor::Several => format!("{}, one of several calls", quoted(agent)),
            Actor::Agent => format!("{}, outside a call", quoted(agent)),
        };
        let covering = |target: &Sighting| globs.iter().find(|glob| glob.matches(&target.text()));
        let mut targets: Vec<_> = targets.into_iter().map(|(target, it)| (covering(target), target, it)).collect();
        targets.sort_by_key(|(glob, ..)| glob.is_none());
        for (glob, target, Omission { times: count, why, event }) in targets.iter().take(MAX_OMISSIONS) {
            let what = if **target == Sighting::Call { String::new() } else { format!(" {}", quoted(&target.text())) };
            let but = glob.map(|glob| format!(". BUT {} permits it", quoted(&glob.text))).unwrap_or_default();
            // A rule's name has no control character, but may have others that end a line.
            let why = quoted(why);
            let why = why.trim_matches('"');
            self.omissions.push(format!("#   {who}: {key}{what}, {}: {why} (event {event}){but}", times(*count)));
        }
        if let Some(more) = targets.len().checked_sub(MAX_OMISSIONS).filter(|&more| more > 0) {
            self.omissions.push(format!("#   {who}: {key}, {more} more"));
        }
    }
}

impl Habits {
    fn has_called(&self) -> bool {
        !self.calls.is_empty() || self.omitted.keys().any(|(sink, _)| sink.is_none())
    }

    /// Whether enough was seen to replace a rule that was learnt earlier. Silence must not take a rule away.
    fn supersede(&self, rule: &Scoped) -> bool {
        match (rule.tool, rule.field) {
            (None, _) => self.enrolled,
            (Some(_), None) => self.has_called(),
            (Some(tool), Some(key)) => {
                self.fields.iter().any(|((it, name), field)| literal(it) == tool && name == key && field.makes_a_rule())
            }
        }
    }
}

impl Learner<'_> {
    /// The text of the base policy, with the proposed rules. With `enforce`, its top-level mode becomes that.
    /// `is_link` says whether a symlink is at a path now.
    pub fn propose(&self, base: &str, enforce: bool, is_link: impl Fn(&str) -> bool) -> Result<String, PolicyErrors> {
        let agents: BTreeMap<_, _> = self.agents.iter().map(|(agent, habits)| (literal(agent), habits)).collect();
        let is_replaced = |rule: Scoped| {
            rule.name.starts_with(PREFIX) && agents.get(rule.agent).is_some_and(|habits| habits.supersede(&rule))
        };
        let footer = base.rfind(FOOTER).filter(|&at| base[at..].lines().all(|line| line.starts_with('#')));
        let lists = Lists::of(base);
        let base = splice::Base::read(&base[..footer.unwrap_or(base.len())], is_replaced)?;

        let is_link = &|path: &str| self.links.contains(path) || is_link(path);
        let mut draft =
            Draft { is_link, base: &base, lists, lines: Vec::new(), omissions: Vec::new(), names: base.rule_names() };
        for (agent, habits) in &self.agents {
            let refused = habits.omitted.iter().filter(|((sink, _), _)| sink.is_none());
            if habits.has_called() {
                draft.tools(agent, habits);
            }
            refused.for_each(|((_, actor), calls)| draft.omit(agent, actor, "call", calls.iter().collect(), &[]));
            SINKS.into_iter().filter(|_| habits.enrolled).for_each(|sink| draft.sink(agent, habits, sink));
        }
        let trusted: Vec<_> =
            ["user", "model"].into_iter().chain(self.trust.sources.iter().map(Label::as_str)).collect();
        let amount = if draft.omissions.is_empty() { "nothing" } else { "what follows" };
        let heading = format!("{FOOTER} {amount}. It trusted {}; --trust adds sources.", trusted.join(", "));
        let text = base.with_rules(&draft.lines, enforce);
        let text = format!("{}\n\n{}\n", text.trim_end(), [vec![heading], draft.omissions].concat().join("\n"));
        Policy::parse(text.as_bytes()).map(|_| text)
    }
}
