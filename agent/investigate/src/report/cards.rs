//! The parts of a report that are read as text: a finding's chain, and the story of each verdict.

use sinkwatch_api::record::{Inheritance, Kind, Record};
use sinkwatch_api::terminal::joined;
use sinkwatch_engine::Verdict;
use sinkwatch_engine::correlate::Finding;
use sinkwatch_engine::mask::Excerpt;
use sinkwatch_store::Closure;

use super::html::{Page, html};
use crate::explain::{allowances, describe_process, instruction};
use crate::findings::time;
use crate::story::{Quote, Step, Story};

/// Its line breaks are kept.
fn lines(page: &mut Page, text: &str) {
    for (index, line) in text.split('\n').enumerate() {
        if index > 0 {
            html!(page, "\n");
        }
        html!(page, "{}", line);
    }
}

pub fn finding(page: &mut Page, finding: &Finding, closure: Option<&Closure>) {
    html!(page, "<h2>Chain of evidence</h2><div class=card><p>{}</p>", finding.summary);
    if let Some(Closure { time, uid, operator, reason }) = closure {
        let by = operator.clone().unwrap_or(format!("user {uid}"));
        html!(page, "<p class=faint>Closed at {} by {}: <bdi>{}</bdi></p>", format!("{time:.0}"), by, reason);
    }
    html!(page, "<dl>");
    for link in &finding.chain {
        html!(page, "<dt>{}</dt><dd><p>{}", link.stage.as_str(), link.what);
        if !link.matched.is_empty() {
            html!(page, ": <code>{}</code>", link.matched);
        }
        html!(page, "</p>");
        html!(page, "<p class=faint><time>{}</time> agent <code>{}</code>", time(link), link.agent);
        for (key, name) in
            [("host", &link.host), ("session", &link.session), ("tool", &link.tool), ("call", &link.call)]
        {
            name.iter().for_each(|name| html!(page, ", {} <code>{}</code>", key, name));
        }
        html!(page, "</p></dd>");
    }
    html!(page, "</dl></div>\n");
}

fn quote(page: &mut Page, Quote { evidence, excerpt, missing }: &Quote) {
    html!(page, "<dt>Source</dt><dd><p><b>{}</b> <span class=faint>", joined(&evidence.sources));
    for (key, name) in [("tool", &evidence.tool), ("memory", &evidence.record), ("field", &evidence.field)] {
        name.iter().for_each(|name| html!(page, "{} <code>{}</code>, ", key, name));
    }
    html!(page, "entry {}, went into <code>{}</code></span></p><pre>", evidence.entry, evidence.argument);
    match excerpt {
        Some(Excerpt { before, matched, after }) => {
            lines(page, before);
            html!(page, "<mark>");
            lines(page, matched);
            html!(page, "</mark>");
            lines(page, after);
        }
        None => {
            html!(page, "<mark>{}</mark> <span class=faint>({})</span>", evidence.text, missing.unwrap_or_default())
        }
    }
    html!(page, "</pre></dd>");
}

fn step(page: &mut Page, Step { event, quotes, files }: &Step) {
    let Record { time, kind, target, session, call, labels, details, .. } = event;
    quotes.iter().for_each(|it| quote(page, it));
    html!(page, "<dt>{}</dt><dd><p><b><bdi>{}</bdi></b> ", if *kind == Kind::Call { "Call" } else { "Memory" }, target);
    html!(page, "<span class=faint><time>{}</time>", format!("{time:.0}"));
    for (key, name) in [("session", session), ("call", call), ("labels", &(!labels.is_empty()).then(|| joined(labels)))]
    {
        name.iter().for_each(|name| html!(page, ", {} <code>{}</code>", key, name));
    }
    html!(page, "</span></p>");
    if let Some(arguments) = details.arguments.as_ref().filter(|it| !it.is_empty()) {
        html!(page, "<pre>");
        arguments.iter().for_each(|(key, value)| html!(page, "{} = {}\n", key, value));
        html!(page, "</pre>");
    }
    for Inheritance { path, inherited } in files {
        let (labels, writers) = (joined(&inherited.labels), inherited.writers.join(", "));
        html!(page, "<p>Read <code>{}</code> ({}), written by <code>{}</code></p>", path, labels, writers);
    }
    html!(page, "</dd>");
}

pub fn story(page: &mut Page, Story { event, trail, processes, rules, advice, gaps, .. }: &Story, count: u64) {
    let (Record { verdict, op, target, rule, reason, .. }, id) = (event, event.id.unwrap_or_default());
    html!(page, "<article class=\"card {}\" id=story-{}><h3><span class=badge>{}</span> ", verdict, id, verdict);
    html!(page, "{} <bdi>{}</bdi></h3><p class=faint>Event {}", op, target, id);
    if count > 1 {
        html!(page, ", the first of {} like it", count);
    }
    event.details.would.iter().for_each(|would| html!(page, " · would {} if enforced", would));
    rule.iter().for_each(|rule| html!(page, " · rule <code>{}</code>", rule));
    reason.iter().for_each(|reason| html!(page, " · <bdi>{}</bdi>", reason));
    html!(page, "</p><dl>");
    let mut steps: Vec<_> = trail.iter().collect();
    steps.sort_by_key(|step| step.event.time);
    steps.into_iter().for_each(|it| step(page, it));
    if !processes.is_empty() {
        html!(page, "<dt>Processes</dt><dd><pre>");
        processes.iter().for_each(|process| html!(page, "{}\n", describe_process(process)));
        html!(page, "</pre></dd>");
    }
    for citation in rules {
        html!(page, "<dt>Rule</dt><dd><p><code>{}</code></p><pre>", citation.place());
        lines(page, &citation.text.join("\n"));
        html!(page, "</pre></dd>");
    }
    if let Some(change) = advice.change.as_ref().filter(|_| *verdict != Verdict::Allow) {
        html!(page, "<dt>To allow it</dt><dd>");
        allowances(change).for_each(|allowance| html!(page, "<p>{}</p>", allowance));
        for edit in change.remedy.edits.iter().rev() {
            html!(page, "<p class=faint>In <code>{}</code>, {}:</p><pre>", change.file, instruction(edit));
            lines(page, &edit.yaml);
            html!(page, "</pre>");
        }
        html!(page, "</dd>");
    }
    advice.notes.iter().chain(gaps).for_each(|note| html!(page, "<dt>Note</dt><dd>{}</dd>", note));
    html!(page, "</dl></article>\n");
}
