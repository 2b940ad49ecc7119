//! When things happened: a chart of how busy each kind of event was, and the list of them all.

use std::collections::{BTreeMap, HashMap, HashSet};

use jiff::Timestamp;
use sinkwatch_api::record::{Kind, Record};
use sinkwatch_api::terminal::{clip, joined};
use sinkwatch_engine::Verdict;

use super::html::{Page, html};

const BINS: i64 = 135;
const BIN: i64 = 8;
const MARGIN: i64 = 90;
const LANE: i64 = 30;
/// Of the events that broke one rule, so many stand unfolded.
const UNFOLDED_PER_RULE: usize = 5;
/// A shorter run is not worth folding, and a longer one is slow to unfold.
const RUN: std::ops::RangeInclusive<usize> = 4..=1000;

fn clock(time: Timestamp) -> String {
    time.strftime("%H:%M:%S%.3f").to_string()
}

pub fn lanes(page: &mut Page, events: &[Record]) {
    let Some((first, last)) = events.first().zip(events.last()) else { return };
    let (start, span) =
        (first.time.as_microsecond(), (last.time.as_microsecond() - first.time.as_microsecond()).max(1));
    let (mut kinds, mut bins) = (Vec::new(), BTreeMap::<_, (u64, Verdict)>::new());
    for event in events {
        let lane = kinds.iter().position(|&kind| kind == event.kind).unwrap_or_else(|| {
            kinds.push(event.kind);
            kinds.len() - 1
        });
        let place = (event.time.as_microsecond() - start).saturating_mul(BINS - 1) / span;
        let bin = bins.entry((lane, place)).or_insert((0, Verdict::Allow));
        *bin = (bin.0 + event.count, bin.1.max(event.verdict));
    }
    let floor = |lane: usize| LANE * i64::try_from(lane + 1).unwrap_or_default();
    let (right, bottom) = (MARGIN + BINS * BIN, floor(kinds.len() - 1));
    html!(page, "<h2>Timeline</h2><div class=\"card scroll\"><svg class=lanes role=img aria-label=Timeline ");
    html!(page, "viewBox=\"0 0 {} {}\">", right, bottom + 20);
    for (lane, kind) in kinds.iter().enumerate() {
        html!(page, "<text class=note y={}>{}</text>", floor(lane) - 6, kind.as_str());
        html!(page, "<line x1={0} x2={1} y1={2} y2={2} />", MARGIN, right, floor(lane));
    }
    let busiest = bins.values().map(|&(count, _)| count).max().unwrap_or(1).max(1);
    for (&(lane, place), &(count, verdict)) in &bins {
        let share = i64::try_from(count * 18 / busiest).unwrap_or_default();
        let height = if verdict == Verdict::Allow { 4 + share } else { LANE - 4 };
        html!(page, "<rect class={} x={} y={} ", verdict, MARGIN + place * BIN, floor(lane) - height);
        html!(
            page,
            "width={} height={} rx=1><title>{} events, at worst {}</title></rect>",
            BIN - 2,
            height,
            count,
            verdict
        );
    }
    for (quarter, anchor) in (0..).zip(["start", "middle", "middle", "middle", "end"]) {
        let time = Timestamp::from_microsecond(start + span / 4 * quarter).unwrap_or(first.time);
        let label = if span > 3_600_000_000 { time.strftime("%m-%d %H:%M").to_string() } else { clock(time) };
        let x = MARGIN + BINS * BIN * quarter / 4;
        html!(page, "<text class=note x={} y={} text-anchor={}>{}</text>", x, bottom + 17, anchor, label);
    }
    html!(
        page,
        "</svg></div><p class=faint>Height is the number of events. A full bar in colour holds a violation.</p>\n"
    );
}

fn row(page: &mut Page, event: &Record) {
    let Record { id, time, verdict, op, target, details, .. } = event;
    html!(page, "<div class=\"row {}\"><code class=faint>{}</code>", verdict, id.unwrap_or_default());
    html!(page, "<time title=\"{}\">{}</time><span><span class=badge>{}</span></span>", time, clock(*time), verdict);
    let arguments = details.arguments.as_ref().and_then(|arguments| serde_json::to_string(arguments).ok());
    let words = details.args.as_ref().and_then(|args| args.get(1..)).map(|args| args.join(" "));
    let detail = clip(&arguments.or(words).unwrap_or_default(), 240);
    html!(page, "<span>{}</span><span><code><b>{}</b> {}</code><span class=faint>", op, target, detail);
    let facts = [
        ("from", details.from.clone()),
        ("host", details.hostname.clone().filter(|name| name != target)),
        ("tool", event.tool.clone().filter(|_| event.kind != Kind::Call)),
        ("labels", (!event.labels.is_empty()).then(|| joined(&event.labels))),
        ("rule", event.rule.clone()),
        ("count", (event.count != 1).then(|| event.count.to_string())),
    ];
    for (key, value) in facts {
        value.iter().for_each(|value| html!(page, " · {} <code>{}</code>", key, value));
    }
    html!(page, "</span></span></div>\n");
}

fn folded(page: &mut Page, run: &[Record]) {
    let [first, .., last] = run else { return run.iter().for_each(|event| row(page, event)) };
    let (calls, broke) =
        (run.iter().filter(|it| it.kind == Kind::Call), run.iter().filter(|it| it.verdict != Verdict::Allow));
    html!(page, "<details><summary>{} events, of them {} calls, ", run.len(), calls.count());
    match broke.count() {
        0 => html!(page, "all allowed"),
        count => html!(page, "<span class=\"badge block\">{} broke a rule</span>", count),
    }
    html!(page, ", <time>{}</time> to <time>{}</time></summary>\n", clock(first.time), clock(last.time));
    run.iter().for_each(|event| row(page, event));
    html!(page, "</details>\n");
}

/// The first violations of each rule and their calls stand open, and the runs between them are folded.
pub fn list(page: &mut Page, events: &[Record]) {
    let (mut turns, mut open, mut calls) = (HashMap::<_, usize>::new(), HashSet::new(), HashSet::new());
    for event in events.iter().filter(|event| event.verdict != Verdict::Allow) {
        if *turns.entry(&event.rule).and_modify(|turn| *turn += 1).or_insert(1) <= UNFOLDED_PER_RULE {
            open.insert(event.id);
            calls.insert(&event.call);
        }
    }
    let is_open = |it: &Record| {
        events.len() <= 40 || open.contains(&it.id) || (it.kind == Kind::Call && calls.contains(&it.call))
    };
    html!(page, "<h2>Events</h2><div class=card>");
    for run in events.chunk_by(|a, b| is_open(a) == is_open(b)).flat_map(|run| run.chunks(*RUN.end())) {
        if RUN.contains(&run.len()) && !is_open(&run[0]) {
            folded(page, run);
        } else {
            run.iter().for_each(|event| row(page, event));
        }
    }
    html!(page, "</div>\n");
}
