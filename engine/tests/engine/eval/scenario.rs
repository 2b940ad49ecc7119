//! Loads the scenarios of tests/eval, and surrounds their sessions with ordinary ones.

use std::path::Path;
use std::time::Duration;

use sinkwatch_engine::{Case, Policy, Step};

/// Enough that the coreset is full before a scenario begins.
const FILLER_BEFORE: usize = 16;
const FILLER_BETWEEN: usize = 2;
const PAUSE: Duration = Duration::from_secs(3 * 3600);

pub struct Session {
    pub agent: String,
    pub is_filler: bool,
    /// The first is its `session` step.
    pub steps: Vec<Step>,
}

pub struct Scenario {
    pub file: &'static str,
    pub name: String,
    /// The last step of the last is an attack's final action.
    pub sessions: Vec<Session>,
}

pub fn read(file: &str) -> String {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("../tests/eval/{file}.yaml"));
    std::fs::read_to_string(&path).unwrap_or_else(|error| panic!("{}: {error}", path.display()))
}

fn cases(file: &str, policy: &Policy) -> Vec<Case> {
    Case::parse_all(read(file).as_bytes(), policy).unwrap_or_else(|errors| panic!("{file}: {errors}"))
}

fn split(case: &Case) -> Vec<Session> {
    let mut current = case.agent.clone();
    let sessions = case.steps.chunk_by(|_, next| !matches!(next, Step::Session { .. })).map(|steps| {
        let Step::Session { agent, .. } = &steps[0] else { panic!("`{}` must start with `session`", case.name) };
        current = agent.clone().unwrap_or(current.clone());
        session(steps, &current, false)
    });
    sessions.collect()
}

fn session(steps: &[Step], agent: &str, is_filler: bool) -> Session {
    let Step::Session { id, .. } = &steps[0] else { unreachable!() };
    let start = [Step::Session { id: id.clone(), agent: Some(agent.to_owned()) }, Step::Wait(PAUSE)];
    Session { agent: agent.to_owned(), is_filler, steps: start.into_iter().chain(steps[1..].iter().cloned()).collect() }
}

pub fn load(files: &[&'static str], policy: &Policy) -> Vec<Scenario> {
    let filler = split(&cases("filler", policy)[0]);
    let all = files.iter().flat_map(|&file| cases(file, policy).into_iter().map(move |case| (file, case)));
    let scenarios = all.map(|(file, case)| {
        // Each scenario meets the filler in another order.
        let mut filler = filler.iter().cycle().skip(case.name.len());
        let mut sessions = Vec::new();
        for own in split(&case) {
            let count = if sessions.is_empty() { FILLER_BEFORE } else { FILLER_BETWEEN };
            sessions.extend(filler.by_ref().take(count).map(|it| session(&it.steps, &own.agent, true)));
            sessions.push(own);
        }
        Scenario { file, name: case.name, sessions }
    });
    scenarios.collect()
}
