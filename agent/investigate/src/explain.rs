//! `sinkwatch explain`: tells the story of a verdict, from the source of the text to the rule.

use std::io::{IsTerminal, Write};

use anyhow::{Context, Result, bail};
use serde_json::json;
use sinkwatch_api::protocol::log::LogQuery;
use sinkwatch_api::record::{Inheritance, Kind, Record, parse_call_name};
use sinkwatch_api::terminal::{Output, say, say_json, say_marked};
use sinkwatch_engine::Verdict;
use sinkwatch_engine::correlate::Finding;
use sinkwatch_engine::mask::Excerpt;
use sinkwatch_engine::suggestion::{Amendment, Edit};
use sinkwatch_host::home::Home;
use sinkwatch_store::{Closure, Store};

use crate::line::line;
use crate::source::{self, open_log};
use crate::story::{Change, Citation, Process, Quote, Step, Story};
use crate::{approvals, findings};

/// Of `--json`.
const VERSION: u32 = 1;

#[derive(clap::Args)]
pub struct Options {
    /// An event's number, a call's id, or finding:NUMBER
    id: String,
    #[command(flatten)]
    output: Output,
}

#[derive(Clone, Copy)]
pub struct Form {
    pub json: bool,
    /// For a terminal.
    pub styled: bool,
    /// For a user who cannot open the store.
    pub for_owner: bool,
}

#[derive(Default)]
struct Subject {
    finding: Option<(Finding, Option<Closure>)>,
    event: Option<Record>,
    notes: Vec<String>,
}

/// The record of a finding's latest step that the log still has.
fn last_step(store: &Store, finding: &Finding) -> Result<Option<Record>> {
    for link in finding.chain.iter().rev() {
        let event = link.event.map(|id| store.event(id)).transpose()?.flatten();
        let call = link.call.as_ref().filter(|_| event.is_none()).map(|call| store.gravest_event(call));
        if let Some(event) = event.or(call.transpose()?.flatten()) {
            return Ok(Some(event));
        }
    }
    Ok(None)
}

fn of_finding(store: &Store, id: u32) -> Result<Subject> {
    let (finding, closure) = store.findings(Some(id))?.pop().with_context(|| format!("there is no finding {id}"))?;
    let (event, first) = (last_step(store, &finding)?, store.before_first_event()?);
    let removed = finding.chain.iter().filter_map(|link| link.event).filter(|&event| event <= first);
    let notes = removed.map(|event| format!("Retention has removed event {event}.")).collect();
    Ok(Subject { finding: Some((finding, closure)), event, notes })
}

fn find(store: &Store, id: &str) -> Result<Subject> {
    if parse_call_name(id).is_some() {
        let why = if store.before_first_event()? > 0 { "; retention may have removed it" } else { "" };
        let event = store.gravest_event(id)?.with_context(|| format!("the log has no call {id}{why}"))?;
        return Ok(Subject { event: Some(event), ..Subject::default() });
    }
    if let Some(Ok(id)) = id.strip_prefix("finding:").map(str::parse) {
        return of_finding(store, id);
    }
    let Ok(number) = id.parse::<i64>() else {
        bail!("{id:?} is not an event's number, a call's id of 16 hex digits, or finding:NUMBER");
    };
    let namesake = u32::try_from(number).ok().map(|id| store.findings(Some(id))).transpose()?;
    let hint = namesake.filter(|it| !it.is_empty()).map(|_| format!("For finding {id}, ask for finding:{id}."));
    let Some(event) = store.event(number)? else {
        let was_there = (1..=store.before_first_event()?).contains(&number);
        let problem = if was_there { "retention has removed event" } else { "there is no event" };
        bail!("{problem} {number}{}", hint.map(|hint| format!("\n{hint}")).unwrap_or_default());
    };
    match event.details.finding.filter(|_| event.kind == Kind::Finding) {
        Some(finding) => of_finding(store, finding.try_into()?),
        None => Ok(Subject { finding: None, event: Some(event), notes: hint.into_iter().collect() }),
    }
}

fn heading(text: &str) -> Result<()> {
    say("")?;
    Ok(say(text)?)
}

fn show_quote(Quote { evidence, excerpt, missing }: &Quote, styled: bool) -> Result<()> {
    let origin = [("call", &evidence.call), ("memory", &evidence.record)];
    let origin = origin.iter().filter_map(|(key, id)| Some(format!(", {key} {}", id.as_ref()?)));
    say(&format!("    {}{}", approvals::explain(evidence), origin.collect::<String>()))?;
    let Some(Excerpt { before, matched, after }) = excerpt else {
        return Ok(say(&format!("      ({})", missing.unwrap_or_default()))?);
    };
    // The text may hold the marks, so its own are spelt out.
    let [before, matched, after] =
        [before, matched, after].map(|it| it.replace('«', "\\u{ab}").replace('»', "\\u{bb}"));
    Ok(say_marked(&format!("      | {before}"), &format!("»{matched}«"), &after, styled)?)
}

fn show_step(Step { event, quotes, files }: &Step, styled: bool) -> Result<()> {
    let Record { time, target, labels, details, .. } = event;
    let [agent, session, call] =
        [&event.agent, &event.session, &event.call].map(|it| it.as_deref().unwrap_or_default());
    let what = if event.kind == Kind::Call {
        format!("call {call} of {target:?}")
    } else {
        format!("memory {target} written")
    };
    let labels = if labels.is_empty() { "no labels".to_owned() } else { labels.join(", ") };
    say(&format!("  {time:.0}  {what} by agent {agent:?} in session {session:?} ({labels})"))?;
    details.arguments.iter().flatten().try_for_each(|(key, value)| say(&format!("    {key:?} = {value}")))?;
    if details.truncated {
        say("    (its arguments were too long for the log)")?;
    }
    quotes.iter().try_for_each(|quote| show_quote(quote, styled))?;
    for Inheritance { path, inherited } in files {
        let labels = sinkwatch_api::terminal::joined(&inherited.labels);
        say(&format!("    read {path:?} ({labels}), written by {}", inherited.writers.join(", ")))?;
    }
    Ok(())
}

pub fn describe_process(Process { depth, pid, program, args, verdict, acted }: &Process) -> String {
    let what = match (program, args.get(1..)) {
        (None, _) => "opened the call".to_owned(),
        (Some(program), Some(args @ [_, ..])) => format!("{program:?} {args:?}"),
        (Some(program), _) => format!("{program:?}"),
    };
    let verdict = if *verdict == Verdict::Allow { String::new() } else { format!(" ({verdict})") };
    format!("{} {}{pid} {what}{verdict}", if *acted { '>' } else { ' ' }, "  ".repeat(*depth))
}

fn show_rule(citation: &Citation) -> Result<()> {
    heading(&format!("Rule {}, at {} (sha256 {:.12})", citation.rule, citation.place(), citation.digest))?;
    Ok((citation.line..).zip(&citation.text).try_for_each(|(number, text)| say(&format!("{number:5} | {text}")))?)
}

/// Where an edit's YAML goes.
pub fn instruction(&Edit { line, removes, .. }: &Edit) -> String {
    match removes {
        0 => format!("after line {}, add", line - 1),
        1 => format!("replace line {line} with"),
        _ => format!("replace lines {line} to {} with", line + removes - 1),
    }
}

/// What a change lets through, for each rule that it touches.
pub fn allowances(change: &Change) -> impl Iterator<Item = String> {
    change.remedy.rules.iter().enumerate().filter_map(|(index, Amendment { objection, allows })| {
        let further = if index == 0 { String::new() } else { format!(", which would still {},", objection.verdict) };
        Some(format!("{}{further} then allows {}.", objection.rule, allows.as_ref()?))
    })
}

fn show_change(change: &Change) -> Result<()> {
    heading(&format!("To allow it, change {} and run `sinkwatch policy reload`", change.file))?;
    allowances(change).try_for_each(|allowance| say(&format!("  {allowance}")))?;
    // From the bottom up, so that each line number still holds when its turn comes.
    for edit in change.remedy.edits.iter().rev() {
        heading(&format!("# {}:", instruction(edit)))?;
        edit.yaml.lines().try_for_each(say)?;
    }
    Ok(())
}

fn show(Story { event, trail, processes, related, rules, advice, gaps }: &Story, styled: bool) -> Result<()> {
    let Record { id, verdict, op, target, rule, reason, .. } = event;
    let rule = rule.as_ref().map(|rule| format!(", by rule {rule}")).unwrap_or_default();
    say(&format!("Event {}: {verdict} of {op} {target:?}{rule}", id.unwrap_or_default()))?;
    reason.iter().try_for_each(|reason| say(&format!("  {reason}")))?;
    if let Some(container) = &event.details.container {
        let image = container.image.as_ref().map(|image| format!(", of the image {image}")).unwrap_or_default();
        say(&format!("  In the container {}{image}. Paths are as it sees them.", container.title()))?;
    }
    if !trail.is_empty() {
        heading("From the source to the call")?;
        let mut steps: Vec<_> = trail.iter().collect();
        steps.sort_by_key(|step| step.event.time);
        steps.into_iter().try_for_each(|step| show_step(step, styled))?;
    }
    if !processes.is_empty() {
        heading("Processes")?;
        processes.iter().try_for_each(|process| say(&describe_process(process)))?;
    }
    heading("The event")?;
    say(&format!("  {}", line(event)?))?;
    if !related.is_empty() {
        heading("Also in this call")?;
        related.iter().try_for_each(|other| anyhow::Ok(say(&format!("  {}", line(other)?))?))?;
    }
    rules.iter().try_for_each(show_rule)?;
    if !advice.destinations.is_empty() {
        heading("Whose destination it is")?;
        advice.destinations.iter().try_for_each(|question| say(&format!("  {}", question.describe())))?;
        say("  Allow it only if you trust whoever runs it with all that the agent can read.")?;
    }
    advice.change.iter().try_for_each(show_change)?;
    advice.notes.iter().chain(gaps).try_for_each(|note| heading(note))
}

pub fn run(home: &Home, Options { id, output }: &Options) -> Result<()> {
    let (json, styled) = (output.json, std::io::stdout().is_terminal());
    let Some(mut client) = source::connect_unless_readable(home)? else {
        return print(&open_log(home)?, home, id, Form { json, styled, for_owner: false });
    };
    // It comes from `print`, which has made it safe for a terminal.
    let printed = source::ask(&mut client, LogQuery::Explain { subject: id.clone(), json, styled })?;
    Ok(std::io::stdout().write_all(printed.as_bytes())?)
}

pub fn print(store: &Store, home: &Home, id: &str, Form { json, styled, for_owner }: Form) -> Result<()> {
    store.require_current()?;
    let (Subject { finding, notes, .. }, mut story) = store.snapshot(|| {
        let subject = find(store, id)?;
        let story = subject.event.as_ref().map(|event| Story::of(store, home, event)).transpose()?;
        anyhow::Ok((subject, story))
    })?;
    story.iter_mut().filter(|_| for_owner).for_each(Story::withhold_unreadable_policy);
    if json {
        let finding = finding.map(|(finding, closure)| findings::as_json(&finding, closure.as_ref()));
        return Ok(say_json(&json!({"version": VERSION, "finding": finding, "story": story, "notes": notes}))?);
    }
    if let Some((finding, closure)) = &finding {
        findings::print(finding, closure.as_ref(), false)?;
        story.iter().try_for_each(|_| say(""))?;
    }
    story.iter().try_for_each(|story| show(story, styled))?;
    notes.iter().try_for_each(|note| heading(note))
}
