//! Follows the file of declared latches, and reports on it.

use std::collections::BTreeSet;
use std::io::ErrorKind;
use std::path::Path;

use anyhow::{Context as _, Result, ensure};
use prometheus::{IntCounter, IntGauge, IntGaugeVec, Opts, Registry};
use sha2::{Digest, Sha256};
use sinkwatch_api::latch::{Latch, Scope};
use sinkwatch_api::protocol::LatchFileStatus;
use sinkwatch_api::record::{Kind, Record};
use sinkwatch_engine::{Verdict, near_miss};
use sinkwatch_host::files;

use super::latch_list;
use super::live::declare;
use super::orders::new_latch;
use crate::calls::Calls;
use crate::context::Context;
use crate::registry::register;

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
    let bytes = match files::read_up_to(path, MAX_BYTES + 1, false) {
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(None),
        bytes => bytes?,
    };
    ensure!(bytes.len() as u64 <= MAX_BYTES, "it is larger than {} KiB", MAX_BYTES >> 10);
    Ok(Some(bytes))
}

/// The declared latches that are unlikely to stop what their author meant. The rest of the file must still apply, so
/// these are no reason to refuse it.
pub fn doubtful_latches(cx: &Context) -> Vec<String> {
    let running: BTreeSet<_> = cx.agents.values().map(|agent| agent.name.as_str()).collect();
    let doubt = |latch: &Latch| {
        let (path, selector) = (latch.declared_in.as_ref().filter(|_| !latch.is_the_fleets())?, &latch.selector);
        let name = selector.target.as_deref()?;
        let help = if name.contains(['*', '?', ',', '|']) {
            "a latch takes one exact name, so write an entry for each, or `\"all\": true`".to_owned()
        } else {
            let is_idle = selector.scope == Scope::Agent && !running.contains(name);
            format!("did you mean `{}`?", near_miss(name, running.iter().copied()).filter(|_| is_idle)?)
        };
        Some(format!("{path}: the latch on {selector} matches nothing; {help}"))
    };
    cx.latches.iter().filter_map(doubt).collect()
}

/// Returns the digest of what is now in force.
fn apply_latch_file(cx: &mut Context, calls: &mut Calls, last: &LatchFileStatus) -> Result<Option<String>> {
    let Some(bytes) = read(&last.path)? else {
        // Some tools replace a file by deleting it first, and a disk may not be mounted yet.
        let declares =
            last.digest.is_some() || cx.latches.iter().any(|it| it.declared_in.is_some() && !it.is_the_fleets());
        ensure!(!declares, "it is missing; to lift every latch, give it an empty list");
        return Ok(None);
    };
    let digest = Some(hex::encode(Sha256::digest(&bytes)));
    if digest != last.digest || last.error.is_some() {
        let wanted = Vec::from_iter(latch_list::parse(&bytes)?.iter().map(new_latch));
        let declared = declare(cx, calls, (&last.path, None), &wanted);
        doubtful_latches(cx).iter().for_each(|warning| tracing::warn!("{warning}"));
        declared?;
    }
    Ok(digest)
}

impl LatchFile {
    /// Applies the file if it has changed. Each new content, and each new fault, is logged once.
    pub fn follow(&mut self, cx: &mut Context, calls: &mut Calls) {
        let old = self.status.clone();
        let new = match apply_latch_file(cx, calls, &old) {
            Ok(digest) => LatchFileStatus { digest, error: None, ..old.clone() },
            Err(error) => LatchFileStatus { error: Some(format!("{error:#}")), ..old.clone() },
        };
        if new == old {
            return;
        }
        let mut line = Record::new(Kind::Switch, "declare", new.path.clone());
        if let Some(error) = &new.error {
            tracing::error!("the latch file {} is refused, and the latches stay as they are: {error:?}", new.path);
            self.errors.inc();
            (line.verdict, line.reason) = (Verdict::Block, Some(error.clone()));
        } else if let Some(digest) = &new.digest {
            self.info.reset();
            self.info.with_label_values(&[digest]).set(1);
            line.reason = Some(format!("sha256:{digest}"));
        }
        self.broken.set(new.error.is_some().into());
        self.status = new;
        cx.log.record([line]);
    }
}
