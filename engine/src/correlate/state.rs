//! One user's indicators and open findings, within a bound on memory.

use std::collections::{BTreeMap, BTreeSet};

use super::Journal;
use super::activity::Activities;
use super::finding::{EventContext, Finding, PendingFinding, Stage, lengthen};
use super::indicator::{Heading, Indicator, Kind, MAX_MARKS};
use crate::policy::{Detection, Operation};
use crate::provenance::Moment;

/// A process can claim any name, so beyond this many the user's agents share their room.
const MAX_AGENTS: usize = 32;
/// Other hosts' indicators have room of their own, so that a busy fleet pushes out none of this host's.
const REMOTE_POOL: &str = "\0";
/// That room is this many times an agent's.
const REMOTE_SHARES: usize = 4;
/// Beyond this many open findings of one operation, further steps join the agent's latest.
const MAX_FINDINGS: usize = 32;
const MAX_CHAIN: usize = 48;
/// To lose an indicator for lack of room sooner than this is a finding itself.
const FLOOD_SECONDS: u64 = 24 * 3600;

#[derive(Clone)]
pub(super) struct CorrelationState {
    user: u32,
    indicators: BTreeMap<u64, Indicator>,
    /// Pairs of a key and an indicator that has it.
    index: BTreeSet<(u64, u64)>,
    /// By agent, with "" for those that share.
    pools: BTreeMap<String, BTreeMap<Kind, BTreeSet<u64>>>,
    pub findings: Vec<Finding>,
    pub activities: Activities,
}

impl CorrelationState {
    pub fn new(user: u32) -> Self {
        let (indicators, index, pools, findings, activities) = Default::default();
        Self { user, indicators, index, pools, findings, activities }
    }

    pub fn indicator(&self, id: u64) -> Option<&Indicator> {
        self.indicators.get(&id)
    }

    /// The indicators that have `key`, oldest first.
    pub fn under(&self, key: u64) -> impl DoubleEndedIterator<Item = (u64, &Indicator)> {
        self.index.range((key, 0)..=(key, u64::MAX)).filter_map(|&(_, id)| Some((id, self.indicators.get(&id)?)))
    }

    pub fn latest(&self, heading: Heading, mark: u64) -> Option<(u64, &Indicator)> {
        self.under(heading.key(mark)).next_back()
    }

    /// Whether there is any such indicator. If not, a text need not be taken apart.
    pub fn has(&self, kind: &Kind) -> bool {
        self.pools.values().any(|pools| pools.contains_key(kind))
    }

    pub fn open<'a>(
        &'a mut self,
        rules: &'a Detection,
        journal: &'a mut Journal,
        context: &'a EventContext<'a>,
    ) -> CorrelationWriter<'a> {
        CorrelationWriter { state: self, rules, journal, context }
    }

    /// Returns the pool that it went into.
    pub fn file(&mut self, id: u64, indicator: Indicator) -> &BTreeSet<u64> {
        let has_room = self.pools.len() < MAX_AGENTS || self.pools.contains_key(indicator.agent());
        let own = if has_room { indicator.agent() } else { "" };
        let pools = self.pools.entry(if indicator.is_remote() { REMOTE_POOL } else { own }.to_owned()).or_default();
        let pool = pools.entry(indicator.kind.clone()).or_default();
        pool.insert(id);
        self.index.extend(indicator.keys.iter().map(|&key| (key, id)));
        self.indicators.insert(id, indicator);
        pool
    }

    fn remove(&mut self, journal: &mut Journal, id: u64) -> Option<Indicator> {
        let indicator = self.indicators.remove(&id)?;
        for &key in &indicator.keys {
            self.index.remove(&(key, id));
        }
        self.pools.retain(|_, pools| {
            pools.retain(|kind, pool| *kind != indicator.kind || !pool.remove(&id) || !pool.is_empty());
            !pools.is_empty()
        });
        journal.indicators.insert((self.user, id));
        Some(indicator)
    }

    pub fn expire(&mut self, journal: &mut Journal, before: Moment) {
        while let Some((&id, _)) =
            self.indicators.first_key_value().filter(|(_, indicator)| indicator.time() < before.as_secs())
        {
            self.remove(journal, id);
        }
    }

    pub fn close(&mut self, journal: &mut Journal, id: u64) {
        let closed: Vec<_> = self.findings.extract_if(.., |finding| finding.id == id).collect();
        for &indicator in closed.iter().flat_map(|finding| &finding.indicators) {
            self.remove(journal, indicator);
        }
    }
}

/// A correlation state that is being written in, for one step.
pub(super) struct CorrelationWriter<'a> {
    pub state: &'a mut CorrelationState,
    pub rules: &'a Detection,
    pub context: &'a EventContext<'a>,
    journal: &'a mut Journal,
}

impl CorrelationWriter<'_> {
    pub fn keep(&mut self, mut indicator: Indicator) -> u64 {
        self.journal.last_indicator += 1;
        let id = self.journal.last_indicator;
        self.journal.indicators.insert((self.state.user, id));
        indicator.keys.sort_unstable();
        indicator.keys.dedup();
        let capacity = self.rules.capacity * if indicator.is_remote() { REMOTE_SHARES } else { 1 };
        let pool = self.state.file(id, indicator);
        let surplus: Vec<_> = pool.iter().take(pool.len().saturating_sub(capacity)).copied().collect();
        for id in surplus {
            if let Some(lost) = self.state.remove(self.journal, id).filter(|lost| self.is_flushed(lost)) {
                self.report_flood(lost);
            }
        }
        id
    }

    /// Adds keys to an indicator. False if it is gone or has no room.
    pub fn extend(&mut self, id: u64, keys: &[u64]) -> bool {
        let indicator =
            self.state.indicators.get_mut(&id).filter(|indicator| indicator.keys.len() + keys.len() <= 2 * MAX_MARKS);
        let Some(indicator) = indicator else { return false };
        for &key in keys {
            if self.state.index.insert((key, id)) {
                indicator.keys.push(key);
                self.journal.indicators.insert((self.state.user, id));
            }
        }
        true
    }

    fn is_flushed(&self, lost: &Indicator) -> bool {
        let is_needed = match lost.kind {
            Kind::Stored(_) | Kind::Transfer => true,
            Kind::Recalled(_) => lost.chain.last().is_some_and(|link| link.session.as_deref() == self.context.session),
            // That many have raised a finding already.
            Kind::Read(_) => false,
            // An honest agent may well make so many in a day.
            Kind::Note | Kind::NoteRecalled | Kind::SecretSeen => false,
        };
        is_needed && !lost.is_remote() && self.context.now.as_secs().saturating_sub(lost.time()) < FLOOD_SECONDS
    }

    fn report_flood(&mut self, Indicator { mut chain, .. }: Indicator) {
        chain.push(self.context.link(Stage::Evasion, "pushes the step before out of the correlator's memory", ""));
        let summary = format!("More than {} clues of one kind came within a day.", self.rules.capacity);
        let subject = Heading::new(&["flood"]).key(0);
        self.raise(PendingFinding {
            operation: Operation::Accumulate,
            subject,
            summary,
            chain,
            indicators: Vec::new(),
        });
    }

    pub fn raise(&mut self, PendingFinding { operation, subject, summary, chain, indicators }: PendingFinding) {
        let Some(stage) = chain.last().map(|link| link.stage) else { return };
        let (findings, agent) = (&mut self.state.findings, self.context.agent);
        let is_alike = |it: &Finding| it.operation == operation && it.agent == agent;
        let is_full = findings.iter().filter(|it| is_alike(it)).count() >= MAX_FINDINGS;
        let same = findings.iter().position(|it| is_alike(it) && it.subject == subject);
        let known = same.or_else(|| findings.iter().rposition(|it| is_full && is_alike(it))).or_else(|| {
            let is_crowded = findings.len() >= MAX_AGENTS * MAX_FINDINGS;
            findings.iter().rposition(|it| is_crowded && it.operation == operation)
        });
        let at = known.unwrap_or_else(|| {
            self.journal.last_finding += 1;
            let (id, agent, uid) = (self.journal.last_finding, agent.to_owned(), self.state.user);
            let (chain, indicators) = Default::default();
            findings.push(Finding { id, operation, stage, agent, uid, summary, chain, subject, indicators });
            findings.len() - 1
        });
        let finding = &mut findings[at];
        let is_news = known.is_none() || stage > finding.stage;
        finding.stage = finding.stage.max(stage);
        finding.indicators.extend(indicators);
        finding.indicators.retain(|id| self.state.indicators.contains_key(id));
        chain.into_iter().for_each(|link| lengthen(&mut finding.chain, link, MAX_CHAIN));
        self.journal.findings.insert((finding.uid, finding.id));
        self.journal.news.extend(is_news.then(|| finding.clone()));
    }
}
