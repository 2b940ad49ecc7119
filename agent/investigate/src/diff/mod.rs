//! `sinkwatch policy diff`: feeds the stored log to the engine's backtest, in order.

mod history;
mod summary;

use std::collections::HashMap;
use std::collections::hash_map::Entry as Slot;
use std::path::PathBuf;

use anyhow::Result;
use sinkwatch_api::filter::Filter;
use sinkwatch_api::record::{Kind, Record, SessionKey, parse_call_name};
use sinkwatch_api::terminal::Output;
use sinkwatch_engine::LabelBits;
use sinkwatch_engine::backtest::{Backtest, Gap, Retried, Session, unseen};
use sinkwatch_host::home::Home;
use sinkwatch_policy::PolicyFile;
use sinkwatch_store::Store;

use self::history::PolicyHistory;
use self::summary::Summary;
use crate::source::open_log;

#[derive(clap::Args)]
pub struct Options {
    /// The policy to try
    candidate: PathBuf,
    #[command(flatten)]
    filter: Filter,
    #[command(flatten)]
    output: Output,
}

struct Replay<'a> {
    store: &'a Store,
    history: PolicyHistory<'a>,
    backtest: Backtest,
    /// Those with events to come, each with the id of the last entry that it has.
    sessions: HashMap<SessionKey, (Session, i64)>,
    summary: Summary,
}

impl Replay<'_> {
    /// None for an event that has no verdict of the policy's.
    fn retry(&mut self, record: &Record, selected: bool) -> Result<Option<Retried>> {
        let stands = record.kind == Kind::Agent && record.op == "stand";
        if record.kind == Kind::Lost {
            return Ok(Some(Retried::Unknown(Gap::Lost)));
        } else if !(record.kind == Kind::Call || record.is_act() || stands) {
            return Ok(None);
        }
        let Some(pair) = self.history.at(record.time)? else {
            return Ok((!stands).then_some(Retried::Unknown(Gap::NoPolicy)));
        };
        if selected && self.history.is_first_use(record.time) {
            self.summary.not_covered.extend(unseen(pair.policies()));
        }
        let call = record.call.as_deref().and_then(parse_call_name).map(|id| self.store.call(id)).transpose()?;
        let Some(key) = call.flatten().map(|call| call.session) else {
            let retried = record.as_act().map(|act| self.backtest.act(pair.policies(), None, &act));
            let gap = if record.is_act() { Gap::Unclear } else { Gap::Removed };
            return Ok(retried.or((!stands).then_some(Retried::Unknown(gap))));
        };
        let (session, cursor) = match self.sessions.entry(key.clone()) {
            Slot::Occupied(slot) => slot.into_mut(),
            Slot::Vacant(slot) if self.store.is_forgotten(&key)? => slot.insert((Session::forgotten(), 0)),
            Slot::Vacant(slot) => slot.insert((Session::default(), 0)),
        };
        if let Some(call) = record.as_call() {
            // No sooner, since a result may be stored before the reads that label it are.
            while let Some((id, time, entry)) = self.store.next_entry(&key, *cursor)?.filter(|it| it.1 < record.time) {
                session.add(entry, self.history.at(time)?.as_ref().map(|pair| pair.policies()));
                *cursor = id;
            }
            return Ok(self.backtest.call(pair.policies(), session, &call));
        }
        if let Some((id, tool)) = record.call.as_ref().zip(record.tool.as_ref()).filter(|_| stands) {
            session.stand(id, tool);
        }
        Ok(record.as_act().map(|act| self.backtest.act(pair.policies(), Some(session), &act)))
    }
}

pub fn run(home: &Home, Options { candidate, filter, output }: &Options) -> Result<()> {
    show(home, &PolicyFile::load(candidate, home, &[], &mut LabelBits::default())?, filter, *output)
}

pub fn show(home: &Home, candidate: &PolicyFile, filter: &Filter, output: Output) -> Result<()> {
    let store = &open_log(home)?;
    store.require_current()?;
    let history = PolicyHistory::new(home, store, candidate)?;
    let (backtest, sessions, summary) = Default::default();
    let mut replay = Replay { store, history, backtest, sessions, summary };
    let last = store.last_event()?;
    let mut ends = store.session_ends()?;
    // What the filters leave out is judged too: it is what later calls trace to, and it counts in their totals.
    store.each_event(filter, last, |record, selected| {
        for record in record.hook_starts().collect::<Vec<_>>().iter().chain([record]) {
            if let Some(retried) = replay.retry(record, selected)?.filter(|_| selected) {
                replay.summary.add(record, retried);
            }
        }
        if let Some((agent, session)) = record.id.and_then(|id| ends.remove(&id)) {
            replay.sessions.retain(|key, _| key.agent != agent || key.id != session);
        }
        anyhow::Ok(())
    })?;
    replay.summary.print(output)
}
