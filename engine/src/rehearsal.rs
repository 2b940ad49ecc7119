//! Plays a conversation through the gate with no daemon, as `replay` and `policy test` do.

use std::path::Path;

use serde_json::{Map, Value};
use sinkwatch_common::Wire;
use sinkwatch_common::labels::Provenance;
use sinkwatch_common::tables::{Action, RuleId};

use crate::compile::Compiled;
use crate::evaluate::{Actor, Operation, evaluate};
use crate::gate::{Decision, ToolCall, gate};
use crate::label::{Label, LabelBits, Labels};
use crate::lift;
use crate::policy::{Act, Case, Expectation, Policy, Step};
use crate::provenance::{Entry, Labelling, Ledger, Moment, Observed};
use crate::totals::Totals;
use crate::verdict::Verdict;

/// One session of one agent.
pub struct Rehearsal<'a> {
    policy: &'a Policy,
    agent: &'a str,
    ledger: Ledger,
    totals: Totals,
    pub now: Moment,
}

impl<'a> Rehearsal<'a> {
    pub fn new(policy: &'a Policy, agent: &'a str) -> Self {
        Self { policy, agent, ledger: Ledger::default(), totals: Totals::default(), now: Moment::ZERO }
    }

    pub fn observe(&mut self, text: String, source: Label) {
        self.add(text, Labels::from([source]).into(), None);
    }

    pub fn judge(&self, id: &str, tool: &str, args: &Map<String, Value>) -> Decision {
        let (agent, now, inherited) = (self.agent, self.now, &Labels::new());
        let call = ToolCall { id, agent, session: "", tool, args, declared: &[], inherited, now };
        gate(self.policy, &self.ledger, &self.totals, &call)
    }

    /// Takes the call to have run, whatever its verdict.
    pub fn go_ahead(&mut self, decision: &Decision) {
        self.ledger.add(&Entry::Issued(decision.issued.clone()));
        decision.spends.iter().for_each(|spend| self.totals.add(spend.clone()));
    }

    pub fn result(&mut self, id: &str, tool: &str, text: String) {
        self.add(text, self.policy.returns(tool), Some(id.to_owned()));
    }

    fn add(&mut self, text: String, labelling: Labelling, call: Option<String>) {
        self.ledger.add(&Entry::Observed(Observed { text, labelling, time: self.now, call }));
    }
}

/// The first step of a case that did not go as expected.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mismatch {
    pub line: usize,
    pub message: String,
}

/// The latest call of a case, which lasts as long as the steps that act under it.
struct Running<'c> {
    id: String,
    tool: &'c str,
    /// The name that the kernel would know.
    name: String,
    provenance: Provenance,
    gained: Labels,
    result: Option<&'c String>,
}

impl Case {
    /// `compiled` and `bits` are those of `policy`.
    pub fn run(&self, policy: &Policy, compiled: &Compiled, bits: &LabelBits) -> Result<(), Mismatch> {
        let mut rehearsal = Rehearsal::new(policy, &self.agent);
        let mut running = None::<Running>;
        for (number, step) in self.steps.iter().enumerate() {
            if let Some(call) = running.take_if(|_| !matches!(step, Step::Act { .. }))
                && let Some(text) = call.result
            {
                let mut labelling = policy.returns(call.tool);
                labelling.add(&call.gained);
                rehearsal.add(text.clone(), labelling, Some(call.id));
            }
            match step {
                Step::Observe { text, source } => rehearsal.observe(text.clone(), source.clone()),
                Step::Wait(time) => rehearsal.now = rehearsal.now.saturating_add(*time),
                Step::Call { tool, args, result, approved, expected } => {
                    let id = number.to_string();
                    let decision = rehearsal.judge(&id, tool, args);
                    let finding = decision.finding().or(decision.monitored());
                    expected.check(finding.map(|finding| (finding.verdict, finding.rule.as_str())))?;
                    if decision.verdict <= Verdict::Strip || (decision.verdict == Verdict::Approve && *approved) {
                        rehearsal.go_ahead(&decision);
                        let name = lift::tool_name(tool, decision.lifts());
                        let provenance =
                            Provenance { labels: bits.set_of(&decision.labels), after: bits.set_of(&decision.after) };
                        running = Some(Running {
                            id,
                            tool,
                            name,
                            provenance,
                            gained: Labels::new(),
                            result: result.as_ref(),
                        });
                    }
                }
                Step::Act { act, program, expected } => {
                    let actor = Actor {
                        agent: &self.agent,
                        tool: running.as_ref().map(|call| call.name.as_str()),
                        program: program.as_deref(),
                        provenance: running.as_ref().map(|call| call.provenance).unwrap_or_default(),
                        sealed: running.is_some(),
                        launched: true,
                    };
                    let ruling = perform(act, |operation| evaluate(&compiled.tables, &actor, operation));
                    let named = |rule: RuleId, action| {
                        let rule = compiled.rules.iter().find(|known| known.id == rule)?;
                        Some((Verdict::from(Action::from_wire(action)?), rule.name.as_str()))
                    };
                    expected.check(
                        named(ruling.rule, ruling.action).or(named(ruling.monitored_rule, ruling.monitored_action)),
                    )?;
                    if let Some(call) = &mut running {
                        call.provenance.labels |= ruling.gives;
                        call.gained.extend(bits.labels_of(ruling.gives));
                    }
                }
            }
        }
        Ok(())
    }
}

fn perform<T>(act: &Act, judge: impl FnOnce(&Operation) -> T) -> T {
    match act {
        Act::Read(path) => judge(&Operation::Read(path)),
        Act::Write(path) => judge(&Operation::Write(path)),
        Act::Connect(to, host) => judge(&Operation::Connect { to: *to, names: host.as_deref().as_slice() }),
        Act::Exec(words) => {
            let args: Vec<_> = words.iter().map(String::as_str).collect();
            judge(&Operation::Exec { program: Path::new(args.first().unwrap_or(&"")), args: &args })
        }
    }
}

impl Expectation {
    /// A monitored rule counts with the verdict that it would give, so a policy can be tested before it is enforced.
    fn check(&self, found: Option<(Verdict, &str)>) -> Result<(), Mismatch> {
        let (verdict, rule) = found.map_or((Verdict::Allow, None), |(verdict, rule)| (verdict, Some(rule)));
        if verdict == self.verdict && (self.rule.is_none() || self.rule.as_deref() == rule) {
            return Ok(());
        }
        let by = |rule: Option<&str>| rule.map(|rule| format!(" by `{rule}`")).unwrap_or_default();
        let message = format!("expected {}{}, got {verdict}{}", self.verdict, by(self.rule.as_deref()), by(rule));
        Err(Mismatch { line: self.line, message })
    }
}
