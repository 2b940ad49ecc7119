//! One user's clues and open findings, within a bound on memory.

use std::collections::{BTreeMap, BTreeSet};

use super::Journal;
use super::activity::Activities;
use super::clue::{Clue, Heading, Kind, MAX_MARKS};
use super::finding::{Finding, Lead, Operation, Scene, Stage, lengthen};
use crate::policy::Detection;
use crate::provenance::Moment;

/// A process can claim any name, so beyond this many the user's agents share their room.
const MAX_AGENTS: usize = 32;
/// Beyond this many open findings of one operation, further steps join the agent's latest.
const MAX_FINDINGS: usize = 32;
const MAX_CHAIN: usize = 48;
/// To lose a clue for lack of room sooner than this is a finding itself.
const FLOOD_SECONDS: u64 = 24 * 3600;

pub(super) struct Casebook {
    user: u32,
    clues: BTreeMap<u64, Clue>,
    /// Pairs of a key and a clue that has it.
    index: BTreeSet<(u64, u64)>,
    /// By agent, with "" for those that share.
    pools: BTreeMap<String, BTreeMap<Kind, BTreeSet<u64>>>,
    pub findings: Vec<Finding>,
    pub activities: Activities,
}

impl Casebook {
    pub fn new(user: u32) -> Self {
        let (clues, index, pools, findings, activities) = Default::default();
        Self { user, clues, index, pools, findings, activities }
    }

    pub fn clue(&self, id: u64) -> Option<&Clue> {
        self.clues.get(&id)
    }

    /// The clues that have `key`, oldest first.
    pub fn under(&self, key: u64) -> impl DoubleEndedIterator<Item = (u64, &Clue)> {
        self.index.range((key, 0)..=(key, u64::MAX)).filter_map(|&(_, id)| Some((id, self.clues.get(&id)?)))
    }

    pub fn latest(&self, heading: Heading, mark: u64) -> Option<(u64, &Clue)> {
        self.under(heading.key(mark)).next_back()
    }

    /// Whether there is any such clue. If not, a text need not be taken apart.
    pub fn has(&self, kind: &Kind) -> bool {
        self.pools.values().any(|pools| pools.contains_key(kind))
    }

    pub fn open<'a>(&'a mut self, rules: &'a Detection, journal: &'a mut Journal, scene: &'a Scene<'a>) -> Desk<'a> {
        Desk { book: self, rules, journal, scene }
    }

    /// Returns the pool that it went into.
    pub fn file(&mut self, id: u64, clue: Clue) -> &BTreeSet<u64> {
        let has_room = self.pools.len() < MAX_AGENTS || self.pools.contains_key(clue.agent());
        let pools = self.pools.entry(if has_room { clue.agent() } else { "" }.to_owned()).or_default();
        let pool = pools.entry(clue.kind.clone()).or_default();
        pool.insert(id);
        self.index.extend(clue.keys.iter().map(|&key| (key, id)));
        self.clues.insert(id, clue);
        pool
    }

    fn remove(&mut self, journal: &mut Journal, id: u64) -> Option<Clue> {
        let clue = self.clues.remove(&id)?;
        for &key in &clue.keys {
            self.index.remove(&(key, id));
        }
        self.pools.retain(|_, pools| {
            pools.retain(|kind, pool| *kind != clue.kind || !pool.remove(&id) || !pool.is_empty());
            !pools.is_empty()
        });
        journal.clues.insert((self.user, id));
        Some(clue)
    }

    pub fn expire(&mut self, journal: &mut Journal, before: Moment) {
        while let Some((&id, _)) = self.clues.first_key_value().filter(|(_, clue)| clue.time() < before.as_secs()) {
            self.remove(journal, id);
        }
    }

    pub fn close(&mut self, journal: &mut Journal, id: u64) {
        let closed: Vec<_> = self.findings.extract_if(.., |finding| finding.id == id).collect();
        for &clue in closed.iter().flat_map(|finding| &finding.clues) {
            self.remove(journal, clue);
        }
    }
}

/// A casebook that is being written in, for one step.
pub(super) struct Desk<'a> {
    pub book: &'a mut Casebook,
    pub rules: &'a Detection,
    pub scene: &'a Scene<'a>,
    journal: &'a mut Journal,
}

impl Desk<'_> {
    pub fn keep(&mut self, mut clue: Clue) -> u64 {
        self.journal.last_clue += 1;
        let id = self.journal.last_clue;
        self.journal.clues.insert((self.book.user, id));
        clue.keys.sort_unstable();
        clue.keys.dedup();
        let pool = self.book.file(id, clue);
        let surplus: Vec<_> = pool.iter().take(pool.len().saturating_sub(self.rules.capacity)).copied().collect();
        for id in surplus {
            if let Some(lost) = self.book.remove(self.journal, id).filter(|lost| self.is_flushed(lost)) {
                self.report_flood(lost);
            }
        }
        id
    }

    /// Adds keys to a clue. False if it is gone or has no room.
    pub fn extend(&mut self, id: u64, keys: &[u64]) -> bool {
        let clue = self.book.clues.get_mut(&id).filter(|clue| clue.keys.len() + keys.len() <= 2 * MAX_MARKS);
        let Some(clue) = clue else { return false };
        for &key in keys {
            if self.book.index.insert((key, id)) {
                clue.keys.push(key);
                self.journal.clues.insert((self.book.user, id));
            }
        }
        true
    }

    fn is_flushed(&self, lost: &Clue) -> bool {
        let is_needed = match lost.kind {
            Kind::Stored(_) | Kind::Transfer => true,
            Kind::Recalled(_) => lost.chain.last().is_some_and(|link| link.session.as_deref() == self.scene.session),
            // That many have raised a finding already.
            Kind::Read(_) => false,
        };
        is_needed && self.scene.now.as_secs().saturating_sub(lost.time()) < FLOOD_SECONDS
    }

    fn report_flood(&mut self, Clue { mut chain, .. }: Clue) {
        chain.push(self.scene.link(Stage::Evasion, "pushes the step before out of the correlator's memory", ""));
        let summary = format!("More than {} clues of one kind came within a day.", self.rules.capacity);
        let subject = Heading::new(&["flood"]).key(0);
        self.raise(Lead { operation: Operation::Accumulate, subject, summary, chain, clues: Vec::new() });
    }

    pub fn raise(&mut self, Lead { operation, subject, summary, chain, clues }: Lead) {
        let Some(stage) = chain.last().map(|link| link.stage) else { return };
        let (findings, agent) = (&mut self.book.findings, self.scene.agent);
        let is_alike = |it: &Finding| it.operation == operation && it.agent == agent;
        let is_full = findings.iter().filter(|it| is_alike(it)).count() >= MAX_FINDINGS;
        let same = findings.iter().position(|it| is_alike(it) && it.subject == subject);
        let known = same.or_else(|| findings.iter().rposition(|it| is_full && is_alike(it))).or_else(|| {
            let is_crowded = findings.len() >= MAX_AGENTS * MAX_FINDINGS;
            findings.iter().rposition(|it| is_crowded && it.operation == operation)
        });
        let at = known.unwrap_or_else(|| {
            self.journal.last_finding += 1;
            let (id, agent, uid) = (self.journal.last_finding, agent.to_owned(), self.book.user);
            let (chain, clues) = Default::default();
            findings.push(Finding { id, operation, stage, agent, uid, summary, chain, subject, clues });
            findings.len() - 1
        });
        let finding = &mut findings[at];
        let is_news = known.is_none() || stage > finding.stage;
        finding.stage = finding.stage.max(stage);
        finding.clues.extend(clues);
        finding.clues.retain(|id| self.book.clues.contains_key(id));
        chain.into_iter().for_each(|link| lengthen(&mut finding.chain, link, MAX_CHAIN));
        self.journal.findings.insert((finding.uid, finding.id));
        self.journal.news.extend(is_news.then(|| finding.clone()));
    }
}
