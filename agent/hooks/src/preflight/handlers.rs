//! Finds sinkwatch's hooks among a host's, and checks that they cover each event and can be run.

use std::path::Path;

use serde_json::Value;

use super::layers::Layer;
use super::{Invocation, Problem};
use crate::hook::dialect::Stage;

/// Under `hooks`, each event has a list of groups, and each group a list of handlers.
#[derive(Clone)]
pub struct Handler {
    pub source: String,
    pub event: String,
    /// The places of its group in the event, and of itself in the group.
    pub place: (usize, usize),
    pub matcher: Value,
    pub entry: Value,
}

impl Handler {
    pub fn all_in(layer: &Layer) -> Vec<Self> {
        let list = |value: &Value| value.as_array().cloned().unwrap_or_default().into_iter().enumerate();
        let mut found = Vec::new();
        for (event, groups) in layer.settings["hooks"].as_object().into_iter().flatten() {
            for (group_at, group) in list(groups) {
                found.extend(list(&group["hooks"]).map(|(at, entry)| Self {
                    source: layer.name.clone(),
                    event: event.clone(),
                    place: (group_at, at),
                    matcher: group["matcher"].clone(),
                    entry,
                }));
            }
        }
        found
    }

    pub fn command(&self) -> &str {
        self.entry["command"].as_str().unwrap_or_default()
    }

    /// If it is sinkwatch's hook for `host`: the words from the program on.
    fn words(&self, host: &str) -> Option<Vec<String>> {
        let words = shlex::split(self.command())?;
        let is_sinkwatch = |program: &Path| {
            program.ends_with("sinkwatch") || std::env::current_exe().is_ok_and(|ours| ours == program)
        };
        let at = words.windows(3).position(|it| is_sinkwatch(it[0].as_ref()) && it[1..] == ["hook", host])?;
        Some(words[at..].to_vec())
    }

    /// Whether the host waits for it at every call.
    fn is_unconditional(&self) -> bool {
        (self.matcher.is_null() || matches!(self.matcher.as_str(), Some("" | "*" | ".*")))
            && self.entry["type"] == "command"
            && ["async", "asyncRewake", "once", "if"]
                .iter()
                .all(|key| self.entry[key].is_null() || self.entry[key] == false)
    }
}

fn check_handler(handler: &Handler, words: &[String], stage: Stage, invocation: &Invocation) -> Result<(), String> {
    let (dialect, environment) = (invocation.host.dialect(), &invocation.environment);
    let Handler { source, event, .. } = handler;
    let in_home = ["~/", "$HOME/", "${HOME}/"].iter().find_map(|home| words[0].strip_prefix(home));
    let program = in_home.and_then(|below| Some(environment.home().ok()?.join(below).to_str()?.to_owned()));
    if environment.find_program(program.as_ref().unwrap_or(&words[0])).is_none() {
        return Err(format!("the hooks in {source} run {}, which is missing or cannot be run", words[0]));
    }
    // A host runs a call whose hook is late, so the hook has to know when that is.
    let seconds = handler.entry["timeout"].as_f64().map(|ticks| ticks / f64::from(dialect.settings.ticks));
    let told = words.iter().flat_map(|word| word.split('=')).skip_while(|&word| word != "--timeout").nth(1);
    let [given, assumed] =
        [seconds, told.and_then(|it| it.parse().ok())].map(|it| it.unwrap_or(dialect.timeout.into()));
    if stage == Stage::Before && given < assumed {
        return Err(format!("{source} gives the {event} hook {given} s, but the hook counts on {assumed} s"));
    }
    Ok(())
}

/// Returns a handler of sinkwatch's for each event that has one. Only the end of a session may go without.
pub fn ours(handlers: &[Handler], invocation: &Invocation) -> Result<Vec<Handler>, Problem> {
    let dialect = invocation.host.dialect();
    let problem = |cause| Problem::new(cause, format!("Run `sinkwatch setup {}`", dialect.name));
    let candidates: Vec<_> = handlers.iter().filter_map(|it| Some((it, it.words(dialect.name)?))).collect();
    if candidates.is_empty() {
        return Err(problem(format!("sinkwatch's hooks are not in the settings that {} reads", dialect.program)));
    }
    let mut chosen = Vec::new();
    for &(event, stage) in dialect.events {
        let mut found = Err(format!("no hook of sinkwatch's is run for every {event}"));
        for (handler, words) in candidates.iter().filter(|(it, _)| it.event == event && it.is_unconditional()) {
            found = found.or_else(|_| check_handler(handler, words, stage, invocation).map(|()| *handler));
        }
        match found {
            Ok(handler) => chosen.push(handler.clone()),
            Err(_) if stage == Stage::End => {}
            Err(cause) => return Err(problem(cause)),
        }
    }
    Ok(chosen)
}

pub fn ours_in(layers: &[Layer], invocation: &Invocation) -> Result<Vec<Handler>, Problem> {
    ours(&layers.iter().flat_map(Handler::all_in).collect::<Vec<_>>(), invocation)
}

/// Whether `handler` is sinkwatch's, in working order or not.
pub fn is_ours(handler: &Handler, host: &str) -> bool {
    handler.words(host).is_some()
}
