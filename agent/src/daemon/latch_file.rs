//! Follows the file of declared latches, and reports on it.

use std::collections::BTreeSet;
use std::fs::File;
use std::io::{ErrorKind, Read};
use std::os::unix::fs::OpenOptionsExt;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use prometheus::{IntCounter, IntGauge, IntGaugeVec, Opts, Registry};
use sha2::{Digest, Sha256};
use sinkwatch_engine::{Verdict, near_miss};

use super::metrics::register;
use super::{Daemon, report};
use crate::protocol::LatchFileStatus;
use crate::store::{Kind, Record};
use crate::switch::{Latch, Scope, declared, latch_list};

const MAX_BYTES: u64 = 256 << 10;

pub struct LatchFile {
    pub status: LatchFileStatus,
    errors: IntCounter,
    broken: IntGauge,
    info: IntGaugeVec,
}

impl LatchFile {
    pub fn new(path: &Path, registry: &Registry) -> Result<Self> {
        let path = std::path::absolute(path)?.to_str().context("the latch file's path is not UTF-8")?.to_owned();
        let errors = IntCounter::new("latch_file_errors_total", "Times that the latch file was refused.");
        let broken = IntGauge::new("latch_file_broken", "Whether the latch file is refused as it is now.");
        let info = IntGaugeVec::new(Opts::new("latch_file_info", "The latch file in force."), &["digest"]);
        Ok(Self {
            status: LatchFileStatus { path, digest: None, error: None },
            errors: register(registry, errors)?,
            broken: register(registry, broken)?,
            info: register(registry, info)?,
        })
    }
}

/// None if there is no such file.
fn read(path: &str) -> Result<Option<Vec<u8>>> {
    // Opening a pipe would wait for its writer.
    let file = match File::options().read(true).custom_flags(libc::O_NONBLOCK).open(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(None),
        opened => opened?,
    };
    ensure!(file.metadata()?.is_file(), "it is not a regular file");
    let mut bytes = Vec::new();
    file.take(MAX_BYTES + 1).read_to_end(&mut bytes)?;
    ensure!(bytes.len() as u64 <= MAX_BYTES, "it is larger than {} KiB", MAX_BYTES >> 10);
    Ok(Some(bytes))
}

impl Daemon {
    /// Applies the file if it has changed. Each new content, and each new fault, is logged once.
    pub(super) fn follow_latch_file(&mut self) {
        let Some(old) = self.latch_file.as_ref().map(|file| file.status.clone()) else { return };
        let new = match self.apply_latch_file(&old) {
            Ok(digest) => LatchFileStatus { digest, error: None, ..old.clone() },
            Err(error) => LatchFileStatus { error: Some(format!("{error:#}")), ..old.clone() },
        };
        let Some(file) = self.latch_file.as_mut().filter(|_| new != old) else { return };
        let mut line = Record::new(Kind::Switch, "declare", new.path.clone());
        if let Some(error) = &new.error {
            tracing::error!("the latch file {} is refused, and the latches stay as they are: {error:?}", new.path);
            file.errors.inc();
            (line.verdict, line.reason) = (Verdict::Block, Some(error.clone()));
        } else if let Some(digest) = &new.digest {
            file.info.reset();
            file.info.with_label_values(&[digest]).set(1);
            line.reason = Some(format!("sha256:{digest}"));
        }
        file.broken.set(new.error.is_some().into());
        file.status = new;
        self.record(&[line]);
    }

    /// The declared latches that are unlikely to stop what their author meant. The rest of the file must still apply, so
    /// these are no reason to refuse it.
    pub(super) fn doubtful_latches(&self) -> Vec<String> {
        let running: BTreeSet<_> = self.agents.values().map(|agent| agent.enrolment.name.as_str()).collect();
        let doubt = |latch: &Latch| {
            let (path, selector) = (latch.declared_in.as_ref()?, &latch.selector);
            let name = selector.target.as_deref()?;
            let help = if name.contains(['*', '?', ',', '|']) {
                "a latch takes one exact name, so write an entry for each, or `\"all\": true`".to_owned()
            } else {
                let is_idle = selector.scope == Scope::Agent && !running.contains(name);
                format!("did you mean `{}`?", near_miss(name, running.iter().copied()).filter(|_| is_idle)?)
            };
            Some(format!("{path}: the latch on {selector} matches nothing; {help}"))
        };
        self.latches.iter().filter_map(doubt).collect()
    }

    /// Returns the digest of what is now in force.
    fn apply_latch_file(&mut self, last: &LatchFileStatus) -> Result<Option<String>> {
        let Some(bytes) = read(&last.path)? else {
            // Some tools replace a file by deleting it first, and a disk may not be mounted yet.
            let declares = last.digest.is_some() || self.latches.iter().any(|latch| latch.declared_in.is_some());
            ensure!(!declares, "it is missing; to lift every latch, give it an empty list");
            return Ok(None);
        };
        let digest = Some(hex::encode(Sha256::digest(&bytes)));
        if digest != last.digest || last.error.is_some() {
            let (orders, maps) = (latch_list::parse(&bytes)?, self.kernel.as_ref().map(|kernel| &kernel.maps));
            let count = |action| self.metrics.count_switch(action);
            let declared = declared::declare(&self.store, maps, &last.path, &orders, count);
            report("read the latches", self.refresh_latches());
            self.finish_kills();
            self.doubtful_latches().iter().for_each(|warning| tracing::warn!("{warning}"));
            declared?;
        }
        Ok(digest)
    }
}
