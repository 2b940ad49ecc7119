//! `sinkwatch report`: one page on a session or a finding, which needs nothing else to be read.

mod cards;
mod drawing;
mod graph;
mod html;
mod timeline;

use std::collections::{BTreeSet, HashMap};
use std::fs::File;
use std::io::Write;
use std::os::unix::fs::OpenOptionsExt;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use jiff::Timestamp;
use sinkwatch_api::filter::Filter;
use sinkwatch_api::record::{HOST, Kind, Record};
use sinkwatch_api::terminal::say;
use sinkwatch_engine::Verdict;
use sinkwatch_engine::correlate::Finding;
use sinkwatch_host::home::Home;
use sinkwatch_store::{Closure, Store};

use self::graph::Graph;
use self::html::{Page, html};
use crate::source::open_log;
use crate::story::{Story, presentable};

/// Of allowed events, and as many of the others, so that no flood of the first can push those out.
const MAX_EVENTS: usize = 20_000;
const MAX_STORIES: usize = 10;
/// Ids read at once.
const PAGE: i64 = 4096;

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("subject").required(true))]
pub struct Options {
    /// Every event of a session
    #[arg(long, group = "subject", value_name = "ID")]
    session: Option<String>,
    /// A finding, with the events of each call in its chain
    #[arg(long, group = "subject", value_name = "ID")]
    finding: Option<u32>,
    /// Only this agent's session, if several use its id
    #[arg(long, conflicts_with = "finding", value_name = "NAME")]
    agent: Option<String>,
    /// The file to create, or - for standard output
    #[arg(long, short, value_name = "FILE", default_value = "sinkwatch-report.html")]
    output: PathBuf,
}

#[derive(Default)]
struct Dossier {
    /// In the order of their times.
    events: Vec<Record>,
    left_out: u64,
    finding: Option<(Finding, Option<Closure>)>,
}

impl Dossier {
    fn collect(&mut self, store: &Store, filter: &Filter, is_wanted: impl Fn(&Record) -> bool) -> Result<()> {
        let (last, mut kept) = (store.last_event()?, [0, 0]);
        for after in (store.before_first_event()?..last).step_by(PAGE.try_into()?) {
            for event in store.events(filter, after, after + PAGE)?.into_iter().filter(&is_wanted) {
                let kept = &mut kept[usize::from(event.verdict == Verdict::Allow)];
                *kept += 1;
                if *kept <= MAX_EVENTS { self.events.push(event) } else { self.left_out += 1 }
            }
        }
        self.events.sort_by_key(|event| event.time);
        Ok(())
    }

    fn read(store: &Store, Options { session, finding, agent, .. }: &Options) -> Result<Self> {
        let mut dossier = Self::default();
        let Some(id) = *finding else {
            let filter = Filter { session: session.clone(), agent: agent.clone(), ..Filter::default() };
            dossier.collect(store, &filter, |_| true)?;
            ensure!(!dossier.events.is_empty(), "the log has no event of that session");
            return Ok(dossier);
        };
        let (finding, closure) =
            store.findings(Some(id))?.pop().with_context(|| format!("there is no finding {id}"))?;
        dossier.collect(store, &Filter::default(), |event| {
            let is_in =
                |id: Option<i64>, call: &Option<String>| id == event.id || (call.is_some() && *call == event.call);
            event.details.finding == Some(id.into()) || finding.chain.iter().any(|link| is_in(link.event, &link.call))
        })?;
        Ok(Self { finding: Some((finding, closure)), ..dossier })
    }

    /// The first event of each different violation, with how many there are like it: every rule's first, and the
    /// strictest first. Then the steps of a finding.
    fn highlights(&self) -> Vec<(&Record, u64)> {
        let (mut highlights, mut places, mut turns) = (Vec::<(_, &Record, u64)>::new(), HashMap::new(), HashMap::new());
        for event in self.events.iter().filter(|it| it.rule.is_some() && it.verdict != Verdict::Allow) {
            if matches!(event.kind, Kind::Approval | Kind::Finding | Kind::Switch) {
                continue;
            }
            let place = *places.entry((&event.rule, event.verdict, &event.target)).or_insert_with(|| {
                let turn = *turns.entry(&event.rule).and_modify(|turn| *turn += 1).or_insert(0_usize);
                highlights.push((turn, event, 0));
                highlights.len() - 1
            });
            highlights[place].2 += event.count;
        }
        highlights.sort_by_key(|&(turn, event, _)| (turn, std::cmp::Reverse(event.verdict)));
        let mut highlights: Vec<_> = highlights.into_iter().map(|(_, event, count)| (event, count)).collect();
        for link in self.finding.iter().flat_map(|(finding, _)| finding.chain.iter().rev()) {
            let by_call = || self.events.iter().find(|it| link.call.is_some() && it.call == link.call);
            let step = self.events.iter().find(|it| it.id == link.event).or_else(by_call);
            highlights.extend(step.filter(|step| highlights.iter().all(|(it, _)| it.id != step.id)).map(|it| (it, 1)));
        }
        highlights
    }
}

fn heading(page: &mut Page, title: &str, events: &[Record]) {
    html!(page, "<p class=faint>sinkwatch report</p><h1><bdi>{}</bdi></h1><p class=faint>", title);
    for agent in events.iter().filter_map(|event| event.agent.as_ref()).collect::<BTreeSet<_>>().iter().take(8) {
        html!(page, "Agent <code>{}</code> · ", agent);
    }
    html!(page, "Host <code>{}</code>", events.first().map_or(&*HOST, |event| &event.host));
    if let Some((first, last)) = events.first().zip(events.last()) {
        html!(page, " · {} to {}", format!("{:.0}", first.time), format!("{:.0}", last.time));
    }
    let count =
        |counts: &dyn Fn(&Record) -> bool| events.iter().filter(|it| counts(it)).map(|it| it.count).sum::<u64>();
    let ruled = |verdicts: &[Verdict]| count(&|it| verdicts.contains(&it.verdict) && it.kind != Kind::Approval);
    html!(page, "</p><div class=tiles>");
    for (name, class, number) in [
        ("events", "", count(&|_| true)),
        ("tool calls", "", count(&|it| it.kind == Kind::Call)),
        ("refused", "block", ruled(&[Verdict::Block, Verdict::Kill])),
        ("held or stripped", "approve", ruled(&[Verdict::Approve, Verdict::Strip])),
        ("alerts", "alert", ruled(&[Verdict::Alert])),
    ] {
        html!(page, "<div class=\"card {}\"><b>{}</b>{}</div>", if number == 0 { "" } else { class }, number, name);
    }
    html!(page, "</div>\n");
}

fn compose(store: &Store, home: &Home, options: &Options) -> Result<String> {
    let dossier = Dossier::read(store, options)?;
    let highlights = dossier.highlights();
    let stories =
        highlights.iter().take(MAX_STORIES).map(|&(event, count)| Ok((Story::of(store, home, event)?, count)));
    let stories: Vec<_> = stories.collect::<Result<_>>()?;
    let events: Vec<_> = dossier.events.iter().map(presentable).collect();
    let finding = dossier.finding.as_ref();
    let title = match finding {
        Some((finding, _)) => format!("Finding {}: {}", finding.id, finding.operation.as_str()),
        None => format!("Session {}", options.session.as_deref().unwrap_or_default()),
    };

    let mut page = Page::begin(&title);
    heading(&mut page, &title, &events);
    if dossier.left_out > 0 {
        html!(
            page,
            "<p class=\"card alert\">{} later events are not on this page or in its counts.</p>",
            dossier.left_out
        );
    }
    if let removed @ 1.. = store.before_first_event()? {
        html!(page, "<p class=card>Retention has removed this host's events up to number {}.</p>", removed);
    }
    finding.iter().for_each(|(finding, closure)| cards::finding(&mut page, finding, closure.as_ref()));
    drawing::draw(&mut page, &Graph::of(&stories, &events, finding.map(|(finding, _)| &finding.chain[..])));
    timeline::lanes(&mut page, &events);
    if !stories.is_empty() {
        html!(page, "<h2>Verdicts</h2>");
    }
    stories.iter().for_each(|(story, count)| cards::story(&mut page, story, *count));
    if highlights.len() > MAX_STORIES {
        let more = highlights.len() - MAX_STORIES;
        html!(page, "<p class=faint>{} more are listed below. <code>sinkwatch explain</code> tells each.</p>", more);
    }
    timeline::list(&mut page, &events);
    let (now, version) = (format!("{:.0}", Timestamp::now()), env!("CARGO_PKG_VERSION"));
    html!(
        page,
        "<p class=faint>Written at {} by sinkwatch {}. Times are in UTC. Known secrets are masked.</p>",
        now,
        version
    );
    Ok(page.end())
}

pub fn run(home: &Home, options: &Options) -> Result<()> {
    let store = open_log(home)?;
    store.require_current()?;
    let (page, path) = (store.snapshot(|| compose(&store, home, options))?, &options.output);
    if path.as_os_str() == "-" {
        return Ok(std::io::stdout().write_all(page.as_bytes())?);
    }
    // A file that is there already may be a link, or open to others.
    let file = File::options().write(true).create_new(true).mode(0o600).open(path);
    file.and_then(|mut file| file.write_all(page.as_bytes()))
        .with_context(|| format!("cannot create {}; --output takes another name", path.display()))?;
    Ok(say(&format!("wrote {}", path.display()))?)
}
