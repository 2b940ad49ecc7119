//! The reader's metrics, which exist only if it is configured. They are sums over all agents.

use anyhow::Result;
use prometheus::{Gauge, IntCounter, IntCounterVec, Opts, Registry};
use sinkwatch_api::reader::{Done, Part, Trouble, bounded};
use sinkwatch_engine::coreset::{CAPACITY, Scan};

use crate::registry::register;

pub struct ReaderMetrics {
    csr_prefix: Gauge,
    compared: IntCounter,
    unchanged: IntCounter,
    fragments: IntCounter,
    failures: IntCounterVec,
    pub skipped: IntCounter,
}

impl ReaderMetrics {
    pub fn new(registry: &Registry) -> Result<Self> {
        let counter = |name, help| register(registry, IntCounter::new(name, help));
        let csr_prefix = Gauge::new("reader_csr_prefix", "The share of coresets that the last scan left as a prefix.");
        let failures = Opts::new("reader_failures_total", "Failures of the reader and of its endpoints.");
        let metrics = Self {
            csr_prefix: register(registry, csr_prefix)?,
            compared: counter("reader_prefix_compared_total", "Fragments that coresets had before each scan.")?,
            unchanged: counter("reader_prefix_unchanged_total", "Of those, the ones in the unchanged prefix.")?,
            fragments: counter("reader_fragments_total", "Fragments scored.")?,
            skipped: counter("reader_skipped_total", "Fragments that could not be scored.")?,
            failures: register(registry, IntCounterVec::new(failures, &["part"]))?,
        };
        metrics.csr_prefix.set(f64::NAN);
        for part in Part::ALL {
            metrics.failures.with_label_values(&[part.as_str()]);
        }
        Ok(metrics)
    }

    pub fn count_batch(&self, answers: &[Done]) {
        let mut sum = Scan { before: 0, now: 0, unchanged: 0 };
        for done in answers {
            self.fragments.inc_by(done.fragments);
            self.skipped.inc_by(done.skipped.into());
            done.troubles.iter().take(Part::ALL.len()).for_each(|trouble| self.count_trouble(trouble));
        }
        for scan in answers.iter().filter_map(|done| done.scan) {
            sum.before += scan.before.min(CAPACITY);
            sum.unchanged += scan.unchanged.min(scan.before).min(CAPACITY);
        }
        self.compared.inc_by(sum.before as u64);
        self.unchanged.inc_by(sum.unchanged as u64);
        if let Some(share) = sum.csr_prefix() {
            self.csr_prefix.set(share);
        }
    }

    pub fn count_trouble(&self, Trouble { part, message }: &Trouble) {
        self.failures.with_label_values(&[part.as_str()]).inc();
        tracing::warn!("the reader's {} failed: {:?}", part.as_str(), bounded(message));
    }
}
