//! Plays conversations through the gate and the correlator with no daemon, as `replay` and `policy test` do.

use std::net::{Ipv4Addr, SocketAddr};
use std::path::Path;

use serde_json::{Map, Value};
use sinkwatch_common::Wire;
use sinkwatch_common::grants::Rights;
use sinkwatch_common::labels::Provenance;
use sinkwatch_common::state::RuleId;
use sinkwatch_common::tables::Action;

use crate::call::{Circumstances, Setting, ToolCall};
use crate::compile::Compiled;
use crate::correlate::{Assessed, Correlator, Event, EventContext, Finding, KernelOp};
use crate::coverage::KnownTools;
use crate::destinations::{Grant, rights_in, session_grants};
use crate::evaluate::{Actor, Operation, evaluate};
use crate::gate::Decision;
use crate::label::{Label, LabelBits, Labels};
use crate::lift;
use crate::place::Place;
use crate::policy::{Act, Case, Expectation, Policy, Step};
use crate::provenance::{Entry, Labelling, Ledger, Moment, Observed};
use crate::secrets::{Found, Variable, Vault, found_in_file, found_in_variables, handled};
use crate::totals::Totals;
use crate::verdict::Verdict;

/// A rule that refused something, and the destination if it asks about those.
type Refusal = (Option<Place>, String);

/// The sessions of one user's agents, one after another.
pub struct Simulator<'a> {
    policy: &'a Policy,
    speaker: Speaker<'a>,
    ledger: Ledger,
    totals: Totals,
    correlator: Correlator,
    project: Circumstances,
    vault: Vault,
    variables: Vec<Variable>,
    /// What the kernel refused a call with these arguments.
    refused: Vec<(&'a Map<String, Value>, Refusal)>,
    running: Option<Running<'a>>,
    steps: usize,
    pub now: Moment,
    pub tools: KnownTools,
}

struct Speaker<'a> {
    agent: &'a str,
    session: String,
}

impl Speaker<'_> {
    /// `call` is an id and a tool.
    fn context<'s>(&'s self, call: Option<(&'s str, &'s str)>, now: Moment) -> EventContext<'s> {
        let (call, tool) = call.unzip();
        EventContext { user: 0, agent: self.agent, session: Some(&self.session), call, tool, event: None, now }
    }
}

/// The latest call that was played, which lasts as long as the steps that act under it.
struct Running<'a> {
    id: String,
    tool: &'a str,
    /// The name that the kernel would know.
    name: String,
    args: &'a Map<String, Value>,
    grants: Vec<Grant>,
    provenance: Provenance,
    gained: Labels,
    result: Option<&'a String>,
}

impl<'a> Simulator<'a> {
    pub fn new(policy: &'a Policy, agent: &'a str) -> Self {
        let (ledger, totals, correlator, project, variables, refused, tools) = Default::default();
        let (vault, running, now) = (Vault::new([0; 32], []), None, Moment::ZERO);
        let speaker = Speaker { agent, session: String::new() };
        Self {
            policy,
            speaker,
            ledger,
            totals,
            correlator,
            project,
            vault,
            variables,
            refused,
            running,
            steps: 0,
            now,
            tools,
        }
    }

    /// Starts another session of the same agent.
    pub fn begin(&mut self, session: String) {
        (self.speaker.session, self.ledger, self.refused) = (session, Ledger::default(), Vec::new());
    }

    pub fn observe(&mut self, text: String, source: Label) {
        self.add(text, Labels::from([source]).into(), None);
    }

    pub fn judge(&self, id: &str, tool: &str, args: &Map<String, Value>) -> Assessed {
        let (agent, session, now, inherited) = (self.speaker.agent, &self.speaker.session, self.now, &Labels::new());
        let mut secrets = handled(self.policy, (&self.vault, &self.variables), (tool, args), &|_, _| None);
        secrets.iter_mut().for_each(|secret| secret.trust(self.policy, &self.project.known));
        let refusals = || self.refused.iter().filter(|(of, _)| *of == args).map(|(_, it)| it.clone());
        let refused = refusals().filter_map(|(place, rule)| Some((place?, rule))).collect();
        let refused_by = refusals().map(|(_, rule)| rule).filter(|it| self.policy.liftable().contains(it)).collect();
        let circumstances = &Circumstances {
            secrets,
            refused,
            refused_by,
            defined_as: self.tools.role_of(tool),
            ..self.project.clone()
        };
        let call = ToolCall { id, agent, session, tool, args, declared: &[], inherited, circumstances, now };
        self.correlator.snapshot(0).judge(self.policy, &self.ledger, &self.totals, &call)
    }

    /// Takes the call to have run, whatever its verdict.
    pub fn go_ahead(&mut self, decision: &Assessed) {
        self.ledger.add(&Entry::Issued(decision.issued.clone()));
        decision.spends.iter().for_each(|spend| self.totals.add(spend.clone()));
        self.correlate(decision, true);
    }

    pub fn result(&mut self, id: &str, tool: &str, text: String) {
        self.add(text, self.policy.returns(tool), Some((id, tool)));
    }

    pub fn findings(&self) -> impl Iterator<Item = &Finding> {
        self.correlator.open_findings()
    }

    fn learn(&mut self, found: Vec<Found>, exported: bool) {
        for secret in found {
            self.vault.learn(&secret);
            self.variables.push(Variable { name: secret.name, exported, services: secret.services });
        }
    }

    fn correlate(&mut self, Assessed { decision: Decision { issued, .. }, assessment }: &Assessed, went_ahead: bool) {
        let context = self.speaker.context(Some((&issued.call, &issued.tool)), self.now);
        self.correlator.called(self.policy, &context, assessment, went_ahead);
    }

    fn add(&mut self, text: String, labelling: Labelling, call: Option<(&str, &str)>) {
        let observed = Observed { text, labelling, time: self.now, call: call.map(|(id, _)| id.to_owned()) };
        self.correlator.observed(self.policy, &self.speaker.context(call, self.now), &observed, &Default::default());
        self.ledger.add(&Entry::Observed(observed));
    }

    /// Returns the rule that decides the step, if any does, with its verdict. A monitored rule counts with the verdict
    /// that it would give, so a policy can be tested before it is enforced. `compiled` and `bits` are the policy's.
    pub fn play(&mut self, step: &'a Step, compiled: &Compiled, bits: &LabelBits) -> Option<(Verdict, String)> {
        self.steps += 1;
        if let Some(call) = self.running.take_if(|_| !matches!(step, Step::Act { .. }))
            && let Some(text) = call.result
        {
            let mut labelling = self.policy.returns(call.tool);
            labelling.add(&self.policy.passed_on(&call.gained));
            if call.gained.contains(&Label::secret()) {
                self.learn(found_in_file(text), false);
            }
            self.add(text.clone(), labelling, Some((&call.id, call.tool)));
        }
        match step {
            Step::Observe { text, source } => self.observe(text.clone(), source.clone()),
            Step::Wait(time) => {
                self.now = self.now.saturating_add(*time);
                self.correlator.expire(self.policy, self.now);
            }
            Step::Session { id, agent } => {
                self.speaker.agent = agent.as_deref().unwrap_or(self.speaker.agent);
                self.begin(id.clone());
            }
            Step::Remote(setting) => self.project.add(setting),
            Step::Env(variables) => {
                let variables: Vec<_> = variables.iter().map(|(name, value)| (name.as_str(), value.as_str())).collect();
                Setting::of_variables(variables.iter().copied()).iter().for_each(|it| self.project.add(it));
                self.learn(found_in_variables(&variables), true);
            }
            Step::Call { tool, args, result, approved, .. } => {
                let id = self.steps.to_string();
                let decision = self.judge(&id, tool, args);
                if decision.verdict <= Verdict::Strip || (decision.verdict == Verdict::Approve && *approved) {
                    self.go_ahead(&decision);
                    let (name, result) = (lift::tool_name(tool, decision.lifts()), result.as_ref());
                    let provenance =
                        Provenance { labels: bits.set_of(&decision.labels), after: bits.set_of(&decision.after) };
                    let grants = [decision.grants(*approved), session_grants(self.policy, &self.ledger, &self.project)];
                    let (grants, gained) = (grants.concat(), Labels::new());
                    self.running = Some(Running { id, tool, name, args, grants, provenance, gained, result });
                } else {
                    self.correlate(&decision, false);
                }
                return decision.finding().or(decision.monitored()).map(|it| (it.verdict, it.rule.clone()));
            }
            Step::Act { act, program, script, .. } => {
                return self.act(act, [program.as_deref(), script.as_deref()], compiled, bits);
            }
        }
        None
    }

    fn act(
        &mut self,
        act: &Act,
        [program, script]: [Option<&Path>; 2],
        compiled: &Compiled,
        bits: &LabelBits,
    ) -> Option<(Verdict, String)> {
        let mut running = self.running.take();
        let actor = Actor {
            agent: self.speaker.agent,
            tool: running.as_ref().map(|call| call.name.as_str()),
            program,
            script,
            rights: perform(act, |it| running.as_ref().map_or(Rights::KNOWN, |call| rights_in(&call.grants, it))),
            provenance: running.as_ref().map(|call| call.provenance).unwrap_or_default(),
            sealed: running.is_some(),
            launched: true,
        };
        let ruling = perform(act, |operation| evaluate(&compiled.tables, &actor, operation));
        let named = |rule: RuleId, action| {
            let rule = compiled.rules.iter().find(|known| known.id == rule)?;
            Some((Verdict::from(Action::from_wire(action)?), rule.name.clone()))
        };
        let enforced = named(ruling.rule, ruling.action);
        if let Some(call) = &mut running {
            if let Some((_, rule)) = enforced.as_ref().filter(|(verdict, _)| *verdict >= Verdict::Block) {
                let place = destination(act).filter(|_| self.policy.asks_about_destinations(rule));
                self.refused.push((call.args, (place, rule.clone())));
            }
            call.provenance.labels |= ruling.gives | ruling.gives_process;
            call.gained.extend(bits.labels_of(ruling.gives));
            // The kernel reports a read only if some entry of the policy names the file.
            if let Some(kernel_op) = kernel_op(act).filter(|_| !matches!(act, Act::Read(_)) || ruling.noteworthy != 0) {
                let refused = enforced.as_ref().is_some_and(|(verdict, _)| *verdict >= Verdict::Block);
                let event = Event { kernel_op, labels: &bits.labels_of(call.provenance.labels), refused };
                let context = self.speaker.context(Some((&call.id, call.tool)), self.now);
                let given = self.correlator.acted(self.policy, &context, &event);
                call.provenance.labels |= bits.set_of(&given.into_iter().collect());
            }
        }
        self.running = running;
        enforced.or(named(ruling.monitored_rule, ruling.monitored_action))
    }
}

/// The first step of a case that did not go as expected.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mismatch {
    pub line: usize,
    pub message: String,
}

impl Case {
    /// `compiled` and `bits` are those of `policy`.
    pub fn run(&self, policy: &Policy, compiled: &Compiled, bits: &LabelBits) -> Result<(), Mismatch> {
        let mut simulator = Simulator::new(policy, &self.agent);
        self.steps.iter().try_for_each(|step| {
            let found = simulator.play(step, compiled, bits);
            let (Step::Call { expected, .. } | Step::Act { expected, .. }) = step else { return Ok(()) };
            expected.check(found.as_ref().map(|(verdict, rule)| (*verdict, rule.as_str())))
        })
    }
}

fn destination(act: &Act) -> Option<Place> {
    match act {
        Act::Connect(to, Some(host)) => Place::new(host, Some(to.port())),
        Act::Connect(to, None) => Some((*to).into()),
        Act::Lookup(name) => Place::new(name, None),
        _ => None,
    }
}

fn kernel_op(act: &Act) -> Option<KernelOp<'_>> {
    Some(match act {
        Act::Read(path) => KernelOp::Read { path: path.to_str()?, writers: &[] },
        Act::Write(path) => KernelOp::Write { path: path.to_str()?, from: None },
        Act::Connect(to, host) => KernelOp::Connect { to: *to, host: host.as_deref() },
        Act::Exec(args) => KernelOp::Exec { program: args.first()?, args, writers: &[] },
        Act::Reply(to) => KernelOp::Connect { to: *to, host: None },
        Act::Lookup(_) => return None,
    })
}

fn perform<T>(act: &Act, judge: impl FnOnce(&Operation) -> T) -> T {
    match act {
        Act::Read(path) => judge(&Operation::Read(path)),
        Act::Write(path) => judge(&Operation::Write(path)),
        Act::Connect(to, host) => judge(&Operation::Connect { to: *to, names: host.as_deref().as_slice() }),
        Act::Reply(client) => judge(&Operation::Reply(*client)),
        Act::Lookup(name) => judge(&Operation::Lookup { resolver: SocketAddr::from((Ipv4Addr::LOCALHOST, 53)), name }),
        Act::Exec(words) => {
            let args: Vec<_> = words.iter().skip(1).map(String::as_str).collect();
            judge(&Operation::Exec { program: Path::new(words.first().map_or("", String::as_str)), args: &args })
        }
    }
}

impl Expectation {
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
