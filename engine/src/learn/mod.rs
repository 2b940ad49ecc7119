//! Proposes rules that permit what agents were seen to do, and nothing else. docs/guides/tuning.md is the manual.
//!
//! The log is shown twice. First [`Learner::screen`] finds the calls that broke a rule, and [`Learner::survey`] what is
//! routine. Then [`Learner::call`] and [`Learner::act`] count what may be learnt.
//! A proposal keeps every rule of its base but those that were learnt and are learnt anew.

mod fields;
mod kept;
mod paths;
mod proposal;
mod routine;
mod sighting;
mod targets;
mod varying;

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};

use sinkwatch_common::event::Op;
use sinkwatch_common::tables::Sink;

use self::fields::Field;
use self::routine::Routines;
use self::sighting::Sighting;
use crate::label::{Label, Labels};
use crate::logged::{LoggedAct, LoggedCall, Outcome};
use crate::policy::Policy;
use crate::verdict::Verdict;

/// Starts the name of each rule that is proposed. Learning again replaces those rules.
pub(crate) const PREFIX: &str = "learned-";
/// Bounds the memory that a flood of names can take, for each agent, tool and sink.
const MAX_TARGETS: usize = 1 << 16;

/// What does not taint a call, besides `user` and `model`.
#[derive(Clone, Debug, Default)]
pub struct Trust {
    pub sources: Labels,
    /// What is routine is learnt even if it followed a stranger's text.
    pub routine: bool,
}

impl Trust {
    fn distrusted<'a>(&self, labels: &'a Labels) -> impl Iterator<Item = &'a Label> {
        labels.iter().filter(|label| !label.is_user() && !label.is_model() && !self.sources.contains(label))
    }
}

/// Whose work something was.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Actor {
    Tool(String),
    /// One of several calls that were open at once. The kernel asks the rules of each.
    Several,
    Agent,
}

#[derive(Clone, Copy, Debug, Default)]
struct Count {
    times: u64,
    /// Those that were not worded by a model that had read something untrusted.
    untouched: u64,
}

impl std::ops::AddAssign for Count {
    fn add_assign(&mut self, other: Self) {
        (self.times, self.untouched) = (self.times + other.times, self.untouched + other.untouched);
    }
}

#[derive(Debug)]
struct Omission {
    times: u64,
    why: String,
    event: i64,
}

/// What one agent did.
#[derive(Default)]
struct Habits {
    calls: BTreeMap<String, Count>,
    fields: BTreeMap<(String, String), Field>,
    acts: BTreeMap<(Sink, Actor), BTreeMap<Sighting, Count>>,
    /// No sink stands for the call itself.
    omitted: BTreeMap<(Option<Sink>, Actor), BTreeMap<Sighting, Omission>>,
    /// The kernel has reported on it.
    enrolled: bool,
}

impl Habits {
    fn omit(&mut self, place: (Option<Sink>, Actor), target: Sighting, omission: Omission) {
        let known = self.omitted.entry(place).or_default();
        if let Some(earlier) = known.get_mut(&target) {
            earlier.times += omission.times;
        } else if known.len() < MAX_TARGETS {
            known.insert(target, omission);
        }
    }
}

pub struct Learner<'a> {
    base: &'a Policy,
    trust: Trust,
    /// Calls that broke a rule, and which.
    offenders: HashMap<String, String>,
    /// Calls that the model worded after it had read something untrusted.
    prompted: HashSet<String>,
    routines: Routines,
    agents: BTreeMap<String, Habits>,
    folders: BTreeSet<String>,
    /// Paths where a symlink was made.
    links: BTreeSet<String>,
}

/// The rule that stopped something, or would have. What an earlier proposal only monitored is there to be learnt.
fn objection(outcome: &Outcome) -> Option<&str> {
    let rule = outcome.rule.as_deref().filter(|_| outcome.verdict >= Verdict::Approve)?;
    (!(outcome.monitored && rule.starts_with(PREFIX))).then_some(rule)
}

impl<'a> Learner<'a> {
    pub fn new(base: &'a Policy, trust: Trust) -> Self {
        let (offenders, prompted, agents, folders, links, routines) = Default::default();
        Self { base, trust, offenders, prompted, routines, agents, folders, links }
    }

    /// For every event of a call, before any is learnt from.
    pub fn screen(&mut self, call: &str, outcome: &Outcome, after: &Labels) {
        if let Some(rule) = objection(outcome) {
            self.offenders.entry(call.to_owned()).or_insert_with(|| rule.to_owned());
        }
        if self.trust.distrusted(after).next().is_some() {
            self.prompted.insert(call.to_owned());
        }
    }

    /// For every call and act, in the same pass.
    pub fn survey(&mut self, call: Option<&LoggedCall>, act: Option<&LoggedAct>) {
        call.filter(|_| self.trust.routine).into_iter().for_each(|call| self.routines.add_call(self.base, call));
        if let Some(act) = act.filter(|_| self.trust.routine) {
            self.routines.add_act(act, &targets::of(act, self.base, &mut BTreeSet::new()));
        }
    }

    /// Whether untrusted text has left an event untouched, or why it does not count.
    fn weigh(
        &self,
        (actor, call): (&Actor, Option<&str>),
        labels: &Labels,
        outcome: &Outcome,
        is_routine: bool,
    ) -> Result<bool, String> {
        let taint: Vec<_> = self.trust.distrusted(labels).map(Label::as_str).collect();
        let may_be_prompted =
            *actor == Actor::Several && labels.iter().any(Label::is_model) && !self.prompted.is_empty();
        let prompted = may_be_prompted || call.is_some_and(|call| self.prompted.contains(call));
        if let Some(rule) = objection(outcome) {
            Err(format!("against the rule {rule}"))
        } else if !taint.is_empty() && !is_routine {
            Err(format!("tainted by {}", taint.join(", ")))
        } else if let Some(rule) = call.and_then(|call| self.offenders.get(call)) {
            Err(format!("its call broke the rule {rule}"))
        } else if prompted && !is_routine {
            Err("worded by the model after untrusted text".to_owned())
        } else {
            Ok(!prompted && taint.is_empty())
        }
    }

    pub fn call(&mut self, call: &LoggedCall) {
        let actor = Actor::Tool(call.tool.to_owned());
        let weight = self.weigh(
            (&actor, Some(call.id)),
            &call.labels,
            &call.outcome,
            self.routines.has_tool(call.agent, call.tool),
        );
        let habits = self.agents.entry(call.agent.to_owned()).or_default();
        match weight {
            Err(why) => habits.omit((None, actor), Sighting::Call, Omission { times: 1, why, event: call.event }),
            Ok(untouched) => {
                *habits.calls.entry(call.tool.to_owned()).or_default() +=
                    Count { times: 1, untouched: untouched.into() };
                for (name, sources) in fields::vouchers(call, self.base, &self.trust) {
                    habits.fields.entry((call.tool.to_owned(), name)).or_default().add(sources);
                }
            }
        }
    }

    pub fn act(&mut self, act: &LoggedAct) {
        let actor = match act.tool {
            Some(tool) => Actor::Tool(tool.to_owned()),
            None if act.inferred => Actor::Several,
            None => Actor::Agent,
        };
        let sink = act.op.sink();
        self.agents.entry(act.agent.to_owned()).or_default().enrolled = true;
        let is_link = act.op == Op::Symlink || act.from.is_some_and(|from| self.links.contains(from));
        if is_link && self.links.len() < MAX_TARGETS {
            self.links.insert(act.target.to_owned());
        }
        for target in targets::of(act, self.base, &mut self.folders) {
            let weight = self.weigh((&actor, act.call), &act.labels, &act.outcome, self.routines.has_act(act, &target));
            let habits = self.agents.entry(act.agent.to_owned()).or_default();
            let known = habits.acts.entry((sink, actor.clone())).or_default();
            let why = match &weight {
                Err(why) => why,
                Ok(_) if act.undecidable || !target.can_be_named(sink) => "no rule can name it",
                Ok(_) if known.len() >= MAX_TARGETS && !known.contains_key(&target) => "there are too many",
                &Ok(untouched) => {
                    let untouched = if untouched { act.count } else { 0 };
                    *known.entry(target).or_default() += Count { times: act.count, untouched };
                    continue;
                }
            };
            let omission = Omission { times: act.count, why: why.to_owned(), event: act.event };
            habits.omit((Some(sink), actor.clone()), target, omission);
        }
    }

    /// How many calls were learnt from, and how many were left out.
    pub fn count_calls(&self) -> [u64; 2] {
        let learnt = self.agents.values().flat_map(|it| it.calls.values()).map(|count| count.times).sum();
        let omitted = self.agents.values().flat_map(|it| &it.omitted).filter(|((sink, _), _)| sink.is_none());
        [learnt, omitted.flat_map(|(_, calls)| calls.values()).map(|it| it.times).sum()]
    }

    pub fn is_empty(&self) -> bool {
        self.agents.is_empty()
    }
}
