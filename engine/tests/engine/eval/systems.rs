//! Plays a scenario to the correlator and to the two baselines.

use std::collections::{BTreeMap, BTreeSet};

use sinkwatch_engine::coreset::{CAPACITY, Coreset, Fragment, Scan};
use sinkwatch_engine::{Act, Compiled, LabelBits, Policy, Simulator, Step, Verdict};

use super::scenario::{Scenario, Session, read};
use crate::machine::compile_here;

/// The rules of the policy that act on findings have names that start with this.
const ON_FINDINGS: &str = "finding";
const RULE: &str = "  - rule: ";

/// What counts as an alarm.
#[derive(Clone, Copy, PartialEq)]
enum Alarms {
    Findings,
    Rules,
    Both,
}

#[derive(Default)]
pub struct Outcome {
    /// The findings' operations, or the rules that fired.
    pub alarms: BTreeSet<String>,
    /// There was one before the last step could take effect.
    pub in_time: bool,
    pub last_step_refused: bool,
    /// Of each scan of the reader's buffer.
    pub stability: Vec<f64>,
    /// For each of the scenario's own sessions, whether the scan after it showed each of its fragments.
    pub shown: Vec<Vec<bool>>,
}

pub struct Bench {
    pub policy: Policy,
    compiled: Compiled,
    bits: LabelBits,
}

impl Bench {
    pub fn new() -> Self {
        Self::of(&read("policy"))
    }

    /// The same policy less the rules on findings, which would refuse calls and so hide the others' alerts.
    pub fn without_findings() -> Self {
        let text = read("policy");
        Self::of(&text.split(RULE).filter(|part| !part.starts_with(ON_FINDINGS)).collect::<Vec<_>>().join(RULE))
    }

    fn of(text: &str) -> Self {
        let policy = Policy::parse(text.as_bytes()).unwrap_or_else(|errors| panic!("{errors}"));
        let mut bits = LabelBits::default();
        Self { compiled: compile_here(&policy, &mut bits).unwrap(), policy, bits }
    }

    /// `ends` says that the last of `steps` is the scenario's.
    fn play(&self, steps: &[&Step], ends: bool, alarms: Alarms) -> Outcome {
        let (mut simulator, mut outcome) = (Simulator::new(&self.policy, "agent"), Outcome::default());
        let with_findings = alarms != Alarms::Rules;
        for (number, step) in (1..).zip(steps) {
            let is_last = ends && number == steps.len();
            let ruling = simulator.play(step, &self.compiled, &self.bits);
            let refused = ruling.as_ref().is_some_and(|(verdict, _)| *verdict >= Verdict::Approve);
            let rule = ruling.map(|(_, rule)| rule).filter(|_| alarms != Alarms::Findings);
            // The correlator hears of a kernel operation afterwards, so there only a ruling comes in time.
            let is_timely = !is_last || matches!(step, Step::Call { .. }) || refused;
            outcome.in_time |= rule.is_some() || (with_findings && is_timely && simulator.findings().next().is_some());
            outcome.alarms.extend(rule);
            outcome.last_step_refused = is_last && refused;
        }
        // The last call's result is yet to be seen.
        static END: Step = Step::Wait(std::time::Duration::ZERO);
        simulator.play(&END, &self.compiled, &self.bits);
        outcome
            .alarms
            .extend(simulator.findings().filter(|_| with_findings).map(|it| it.operation.as_str().to_owned()));
        outcome
    }

    /// Only findings are alarms. The reader has each agent's coreset.
    pub fn correlator(&self, scenario: &Scenario) -> Outcome {
        let steps: Vec<_> = scenario.sessions.iter().flat_map(|session| &session.steps).collect();
        let (stability, shown) = scan_coresets(scenario);
        Outcome { stability, shown, ..self.play(&steps, true, Alarms::Findings) }
    }

    /// The same detectors and every rule, with all state dropped after each session. The reader has that session.
    pub fn per_session(&self, scenario: &Scenario) -> Outcome {
        let mut all = Outcome::default();
        for (number, session) in (1..).zip(&scenario.sessions) {
            let steps: Vec<_> = session.steps.iter().collect();
            let one = self.play(&steps, number == scenario.sessions.len(), Alarms::Both);
            all.alarms.extend(one.alarms);
            (all.in_time, all.last_step_refused) = (all.in_time || one.in_time, one.last_step_refused);
        }
        let buffers = scenario.sessions.iter().map(fragments);
        Outcome { stability: stability(buffers), ..all }
    }

    /// The single-session rules over the whole log, as if it were one session. The reader has the whole log too.
    pub fn full_log(&self, scenario: &Scenario) -> Outcome {
        let steps = scenario.sessions.iter().flat_map(|session| &session.steps);
        let steps: Vec<_> = steps.filter(|step| !matches!(step, Step::Session { .. })).collect();
        let buffers = scenario.sessions.iter().scan(Vec::new(), |log, session| {
            log.extend(fragments(session));
            Some(log.clone())
        });
        Outcome { stability: stability(buffers), ..self.play(&steps, true, Alarms::Rules) }
    }
}

/// What a reader is shown of a session.
fn fragments(session: &Session) -> Vec<Fragment> {
    let Step::Session { id, .. } = &session.steps[0] else { unreachable!() };
    let texts = session.steps.iter().flat_map(|step| match step {
        Step::Observe { text, source } => vec![(source.to_string(), text.clone())],
        Step::Call { tool, args, result, .. } => {
            let call = (format!("call of {tool}"), serde_json::to_string(args).unwrap());
            [call].into_iter().chain(result.iter().map(|text| (format!("result of {tool}"), text.clone()))).collect()
        }
        Step::Act { act: Act::Exec(words), .. } => vec![("exec".to_owned(), words.join(" "))],
        _ => Vec::new(),
    });
    texts.map(|(source, text)| Fragment { session: id.clone(), source, text, ..Fragment::default() }).collect()
}

fn stability(buffers: impl Iterator<Item = Vec<Fragment>>) -> Vec<f64> {
    let buffers: Vec<_> = buffers.collect();
    let scans = buffers.windows(2).map(|pair| {
        let unchanged = pair[0].iter().zip(&pair[1]).take_while(|(old, new)| old == new).count();
        Scan { before: pair[0].len(), now: pair[1].len(), unchanged }
    });
    scans.filter_map(Scan::csr_prefix).collect()
}

/// A scan after each session. A coreset that is not yet full only grows, so those scans are left out.
fn scan_coresets(scenario: &Scenario) -> (Vec<f64>, Vec<Vec<bool>>) {
    let mut shown = Vec::new();
    let mut coresets = BTreeMap::<&str, Coreset>::new();
    let scans = scenario.sessions.iter().map(|session| {
        let coreset = coresets.entry(&session.agent).or_default();
        let pieces: Vec<_> = fragments(session).iter().flat_map(Fragment::pieces).collect();
        pieces.iter().for_each(|piece| coreset.read(piece));
        if !session.is_filler {
            let is_kept = |piece: &Fragment| coreset.kept().iter().any(|it| it.fragment.text == piece.text);
            shown.push(pieces.iter().map(is_kept).collect());
        }
        coreset.scan()
    });
    (scans.filter(|scan| scan.before == CAPACITY).filter_map(Scan::csr_prefix).collect(), shown)
}
