//! Shortens the log for a person: a coding agent's housekeeping becomes one line, and long wrapper scripts are cut.

use std::collections::{BTreeMap, BTreeSet};
use std::time::{Duration, Instant};

use anyhow::Result;
use jiff::Timestamp;
use sinkwatch_api::record::{Kind, Record};
use sinkwatch_api::terminal::say;

use crate::line::line;

/// With `--follow`, how long what was folded may go unmentioned while more events come.
const PATIENCE: Duration = Duration::from_secs(60);
const MAX_NAMES: usize = 32;
/// Of a program's arguments together. The command that a wrapper runs is near their end.
const HEAD_BYTES: usize = 60;
const TAIL_BYTES: usize = 180;

#[derive(Default)]
struct Folded {
    last: Timestamp,
    events: u64,
    changes: u64,
    programs: BTreeSet<String>,
    destinations: BTreeSet<String>,
}

impl Folded {
    fn add(&mut self, record: &Record) {
        (self.last, self.events) = (record.time, self.events + record.count);
        let Record { target, details, .. } = record;
        match record.kind {
            Kind::Exec => _ = self.programs.insert(target.rsplit('/').next().unwrap_or(target).into()),
            Kind::Connect => _ = self.destinations.insert(details.hostname.as_ref().unwrap_or(target).clone()),
            _ => self.changes += record.count,
        }
    }

    fn print(&self, agent: &str) -> Result<()> {
        let Self { last, events, changes, programs, destinations } = self;
        let parts = [
            (!programs.is_empty()).then(|| format!("ran {:?}", Vec::from_iter(programs))),
            (!destinations.is_empty()).then(|| format!("reached {:?}", Vec::from_iter(destinations))),
            (*changes > 0).then(|| format!("made {changes} changes to files")),
        ];
        let what = parts.into_iter().flatten().collect::<Vec<_>>().join(", ");
        Ok(say(&format!("{last:.3} allow folded   {events} events (see --all): {agent:?} itself {what}"))?)
    }
}

#[derive(Default)]
pub struct CondensedLog {
    /// By agent and owner.
    folded: BTreeMap<(String, Option<u32>), Folded>,
    since: Option<Instant>,
}

/// The line of an allowed program, with the middle of long arguments left out.
fn short_line(record: &Record) -> Result<String> {
    let args = record.details.args.as_deref().filter(|_| record.rule.is_none()).unwrap_or_default();
    let text = args.get(1..).unwrap_or_default().join(" ");
    if text.len() <= 2 * (HEAD_BYTES + TAIL_BYTES) {
        return line(record);
    }
    let (head, tail) = (text.floor_char_boundary(HEAD_BYTES), text.ceil_char_boundary(text.len() - TAIL_BYTES));
    let mut short = record.clone();
    let cut = format!("{} …{} bytes (see --all)… {}", &text[..head], tail - head, &text[tail..]);
    short.details.args = Some(vec![String::new(), cut]);
    line(&short)
}

impl CondensedLog {
    pub fn print(&mut self, record: &Record) -> Result<()> {
        if self.since.is_some_and(|since| since.elapsed() > PATIENCE) {
            self.finish()?;
        }
        let whose = (record.agent.clone().unwrap_or_default(), record.details.owner);
        let mut is_due = record.kind == Kind::Agent && record.op == "retire";
        if record.details.housekeeping {
            self.since.get_or_insert_with(Instant::now);
            let folded = self.folded.entry(whose.clone()).or_default();
            folded.add(record);
            // So that every program and destination is named.
            is_due = folded.programs.len() + folded.destinations.len() >= MAX_NAMES;
        }
        if let Some(folded) = is_due.then(|| self.folded.remove(&whose)).flatten() {
            folded.print(&whose.0)?;
        }
        if record.details.housekeeping { Ok(()) } else { Ok(say(&short_line(record)?)?) }
    }

    /// Mentions all that has been folded so far.
    pub fn finish(&mut self) -> Result<()> {
        self.since = None;
        std::mem::take(&mut self.folded).iter().try_for_each(|((agent, _), folded)| folded.print(agent))
    }
}
