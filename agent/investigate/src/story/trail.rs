//! Follows a call's arguments back to observed text, through earlier calls, labelled files and memories.

use std::collections::{BTreeMap, HashSet, VecDeque};

use anyhow::Result;
use serde::Serialize;
use sinkwatch_api::record::{Inheritance, Kind, Record};
use sinkwatch_engine::mask::{Excerpt, MARK, Secrets, is_withheld};
use sinkwatch_engine::{Entry, Evidence, Form, Label};
use sinkwatch_store::Store;

use super::{presentable, session_of};

const MAX_STEPS: usize = 24;

/// A call, or the writing of a memory, with what went into it.
#[derive(Serialize)]
pub struct Step {
    pub event: Record,
    pub quotes: Vec<Quote>,
    pub files: Vec<Inheritance>,
}

#[derive(Serialize)]
pub struct Quote {
    #[serde(flatten)]
    pub evidence: Evidence,
    pub excerpt: Option<Excerpt>,
    /// Why there is no excerpt.
    pub missing: Option<&'static str>,
}

enum Lead {
    Call(String),
    Memory(String),
}

fn is_foreign(evidence: &Evidence) -> bool {
    evidence.sources.iter().any(|label| ![Label::user(), Label::model()].contains(label))
}

/// A command is found along with its link, its host and its path, and once is enough.
fn distinct(evidence: &[Evidence]) -> Vec<Evidence> {
    let covers = |outer: &Evidence, inner: &Evidence| {
        (&outer.argument, outer.entry, &outer.field) == (&inner.argument, inner.entry, &inner.field)
            && outer.span[0] <= inner.span[0]
            && inner.span[1] <= outer.span[1]
    };
    let mut kept: Vec<Evidence> = Vec::new();
    for next in evidence {
        if !kept.iter().any(|known| covers(known, next)) {
            kept.retain(|known| !covers(next, known));
            kept.push(next.clone());
        }
    }
    kept
}

/// The entries that a record's evidence points at, by number. One that retention has removed is `Forgotten`.
fn entries(store: &Store, record: &Record) -> Result<BTreeMap<u64, Entry>> {
    let (mut found, mut count) = (BTreeMap::new(), 0);
    let Some(session) = session_of(store, record)?.filter(|_| !record.details.evidence.is_empty()) else {
        return Ok(found);
    };
    store.each_entry(&session, |entry| {
        let numbers = count + 1..=count + entry.count();
        count = *numbers.end();
        for evidence in record.details.evidence.iter().filter(|it| numbers.contains(&it.entry)) {
            found.entry(evidence.entry).or_insert_with(|| entry.clone());
        }
    })?;
    Ok(found)
}

fn quote(mut evidence: Evidence, entry: Option<&Entry>, secrets: &Secrets) -> Quote {
    let excerpt = match entry {
        _ if is_withheld(&evidence.sources) => {
            MARK.clone_into(&mut evidence.text);
            Err("it is labelled secret, so it is not shown")
        }
        _ if evidence.found == Form::Unsearched => Err("the text was not searched"),
        _ if evidence.found == Form::Argument => Err("it was not observed, but passed to an earlier call"),
        None | Some(Entry::Forgotten(_)) => Err("retention has removed the text around it"),
        Some(entry) => {
            entry.passage(&evidence).map(|it| secrets.excerpt(&it)).ok_or("the text around it was not found")
        }
    };
    secrets.mask_excerpt(&mut evidence.text);
    Quote { evidence, missing: excerpt.as_ref().err().copied(), excerpt: excerpt.ok() }
}

/// Says why there is no record of a call's decision.
fn lost_call(store: &Store, call: &str) -> Result<String> {
    let why = if store.before_first_event()? > 0 { "retention has removed it, or " } else { "" };
    let whose = if store.is_restricted()? { "it is another user's, or " } else { "" };
    Ok(format!("The log has no decision on call {call}: {whose}{why}it is a standing call, which has no arguments."))
}

/// `call` is the decision on the call that `event` belongs to.
pub fn follow(store: &Store, event: &Record, call: Option<&Record>, gaps: &mut Vec<String>) -> Result<Vec<Step>> {
    let is_write = event.kind == Kind::Memory && !event.details.evidence.is_empty();
    let mut pending: VecDeque<Record> = is_write.then_some(event).into_iter().chain(call).cloned().collect();
    let mut leads: Vec<_> = event.call.iter().filter(|_| call.is_none()).cloned().map(Lead::Call).collect();
    leads.extend(event.details.inherited.iter().flat_map(|it| &it.writers).cloned().map(Lead::Call));
    let mut seen: HashSet<_> = call.and_then(|call| call.call.clone()).into_iter().collect();
    let (mut found, own) = (Vec::new(), pending.len());
    loop {
        for lead in leads.drain(..) {
            let (Lead::Call(id) | Lead::Memory(id)) = &lead;
            match &lead {
                _ if !seen.insert(id.clone()) => {}
                Lead::Call(call) => match store.decision_on(call)? {
                    Some(line) => pending.push_back(line),
                    None => gaps.push(lost_call(store, call)?),
                },
                Lead::Memory(id) => match store.memory_write(id)? {
                    Some(line) => pending.push_back(line),
                    None => gaps.push(format!(
                        "The log has no write of memory {id}: retention has removed it, or it bypassed the guard."
                    )),
                },
            }
        }
        let Some(record) = pending.pop_front() else { break };
        if found.len() == MAX_STEPS {
            gaps.push(format!("The trail goes on beyond these {MAX_STEPS} steps."));
            break;
        }
        let mut evidence = distinct(&record.details.evidence);
        evidence.retain(|it| found.len() < own || is_foreign(it));
        let mut files = record.call.as_ref().map(|call| store.inheritances(call)).transpose()?.unwrap_or_default();
        files.retain(|_| record.kind == Kind::Call);
        leads.extend(files.iter().flat_map(|file| &file.inherited.writers).cloned().map(Lead::Call));
        for it in evidence.iter().filter(|it| is_foreign(it)) {
            leads.extend(it.record.clone().map(Lead::Memory).or(it.call.clone().map(Lead::Call)));
        }
        found.push((entries(store, &record)?, record, evidence, files));
    }

    // What one step gives away as a secret may stand beside what another quotes.
    let mut secrets = Secrets::default();
    for (entries, record, ..) in &found {
        for evidence in &record.details.evidence {
            let passage = entries.get(&evidence.entry).and_then(|entry| entry.passage(evidence));
            passage.iter().for_each(|passage| secrets.find_in_passage(passage, evidence));
        }
    }
    let steps = found.into_iter().map(|(entries, record, evidence, files)| {
        let quotes = evidence.into_iter().map(|it| quote(it.clone(), entries.get(&it.entry), &secrets)).collect();
        Step { event: presentable(&record), quotes, files }
    });
    Ok(steps.collect())
}
