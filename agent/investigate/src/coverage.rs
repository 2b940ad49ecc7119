//! Holds a policy against the log, to find the rules that do nothing.

use std::collections::BTreeMap;

use anyhow::{Context, Result};
use serde::Serialize;
use sinkwatch_api::filter::Filter;
use sinkwatch_api::outcomes::moment;
use sinkwatch_api::record::{Kind, Record};
use sinkwatch_engine::backtest::Fitted;
use sinkwatch_engine::coverage::KnownTools;
use sinkwatch_engine::{Policy, SinkKind};
use sinkwatch_host::home::Home;
use sinkwatch_policy::{located, on_this_host};

use crate::source::open_log;

/// How far back a quick check looks.
const RECENT_EVENTS: i64 = 50_000;

fn add_call(known: &mut KnownTools, record: &Record) {
    record.as_call().into_iter().for_each(|call| known.add_call(call.tool, call.arguments));
}

/// The tools of the latest calls. None are known to a user who cannot read the log.
pub fn recently_called(home: &Home) -> KnownTools {
    let mut known = KnownTools::default();
    let calls = open_log(home).and_then(|store| {
        let last = store.last_event()?;
        Ok(store.events(
            &Filter { kind: Some(Kind::Call), ..Filter::default() },
            (last - RECENT_EVENTS).max(0),
            last,
        )?)
    });
    calls.iter().flatten().for_each(|record| add_call(&mut known, record));
    known
}

#[derive(Serialize)]
pub struct Unmatched {
    pub rule: String,
    pub line: usize,
    pub sinks: Vec<&'static str>,
}

/// The rules of the policy in force whose sink nothing in the log has matched, and warnings about fields.
pub fn unmatched(home: &Home) -> Result<(Vec<Unmatched>, Vec<String>)> {
    let (store, now) = (open_log(home)?, jiff::Timestamp::now());
    let loaded = store.policy_at(now)?.context("the log has no policy yet: start the daemon")?;
    let policy = Policy::parse_at(loaded.text.as_bytes(), moment(now))?;
    let mut rules = BTreeMap::<_, Unmatched>::new();
    for summary in policy.summaries().into_iter().filter(|it| !it.rule.contains(':')) {
        let new = || Unmatched { rule: summary.rule.clone(), line: summary.line, sinks: Vec::new() };
        rules.entry(summary.rule.clone()).or_insert_with(new).sinks.push(SinkKind::as_str(summary.sink));
    }
    let fitted = on_this_host(&loaded.path, home, (&[], &store.folders()?), |host| Fitted::new(policy.clone(), host))??;
    let mut called = KnownTools::default();
    store.each_event(&Filter::default(), store.last_event()?, |record, _| {
        add_call(&mut called, record);
        let named = [&record.rule, &record.details.would_rule].into_iter().flatten().chain(&record.details.violated);
        let touched = record.as_act().map(|act| fitted.rules_met_by(&act)).unwrap_or_default();
        named.map(String::as_str).chain(touched).for_each(|rule| drop(rules.remove(rule)));
        anyhow::Ok(())
    })?;
    policy.rules_met_by(&called).for_each(|rule| drop(rules.remove(rule)));
    let mut rules: Vec<_> = rules.into_values().collect();
    rules.sort_by_key(|it| it.line);
    Ok((rules, located(&loaded.path, &policy.check_tools(&called))))
}
