//! The policy in force, and replacing it.

use std::path::PathBuf;

use anyhow::Result;
use sinkwatch_common::tables::Tables;
use sinkwatch_engine::{LabelBits, Moment, Policy, Verdict};

use super::{Daemon, Kernel, report};
use crate::compat::filter::Coverage;
use crate::policy_file::{PolicyFile, Resolved};
use crate::protocol::{Code, Failure, PolicyStatus};
use crate::store::{Kind, Record, Store};

pub struct Rules {
    pub path: PathBuf,
    pub text: String,
    pub resolved: Resolved,
    digest: String,
    warnings: Vec<String>,
    pub generation: u64,
    pub policy: Policy,
    /// For what a coding agent does itself.
    pub tables: Box<Tables>,
    /// The tables honour the exceptions that held then.
    pub compiled_at: Moment,
    /// What a seccomp filter must cover for this policy to block as it reads.
    pub coverage: Coverage,
}

impl Rules {
    /// Gives the kernel the file's tables, in one step.
    pub(super) fn install(
        file: PolicyFile,
        bits: &LabelBits,
        store: &Store,
        kernel: Option<&mut Kernel>,
    ) -> Result<Self> {
        let warnings = file.warnings();
        let PolicyFile { path, digest, text, policy, mut compiled, resolved } = file;
        let generation = super::live::random();
        // First, so that no event can carry a number that the store has no name for.
        store.save_names(bits, &compiled.rules)?;
        let (path, since) = (std::path::absolute(path)?, jiff::Timestamp::now());
        if let Some(kernel) = kernel {
            compiled.tables.generation = generation;
            kernel.maps.install(&compiled.tables)?;
        }
        report("keep the policy's text", store.save_policy(&path, &text, since));
        let coverage = Coverage { reads: compiled.guards_reads, datagrams: compiled.guards_unix };
        let (tables, compiled_at) = (compiled.tables, policy.as_of());
        Ok(Self { path, text, resolved, digest, warnings, generation, policy, tables, compiled_at, coverage })
    }

    pub fn status(&self) -> PolicyStatus {
        PolicyStatus {
            path: self.path.display().to_string(),
            digest: self.digest.clone(),
            rules: self.policy.rule_count(),
            mode: if self.policy.is_monitoring() { "monitor" } else { "enforce" }.into(),
            warnings: self.warnings.clone(),
        }
    }
}

impl Daemon {
    /// On any error the old policy stays in force.
    pub(super) fn reload(&mut self) -> Result<PolicyStatus, Failure> {
        let loaded = PolicyFile::load(&self.rules.path, &self.home, &self.protected, &mut self.bits)
            .and_then(|file| Rules::install(file, &self.bits, &self.store, self.kernel.as_mut()));
        self.metrics.count_reload(loaded.is_ok());
        match loaded {
            Ok(rules) => {
                let persists_more = !rules.policy.persisted_labels().is_subset(&self.rules.policy.persisted_labels());
                let since = std::mem::replace(&mut self.rules, rules).compiled_at;
                if persists_more {
                    report("restore the labels of files", self.restore_file_labels());
                }
                self.refresh_resolvers();
                self.announce_policy("reload");
                self.announce_expiries(since);
                Ok(self.rules.status())
            }
            Err(error) => {
                let reason = format!("{error:#}");
                tracing::error!("keeping the old policy: {reason}");
                let record = Record::new(Kind::Policy, "reload", self.rules.path.display().to_string());
                self.record(&[Record { verdict: Verdict::Block, reason: Some(reason.clone()), ..record }]);
                Err(Code::Invalid.because(format!("{reason}\nthe old policy stays in force")))
            }
        }
    }

    pub(super) fn announce_policy(&mut self, op: &str) {
        let status = self.rules.status();
        status.warnings.iter().for_each(|warning| tracing::warn!("{warning}"));
        tracing::info!("{} rules from {} in {} mode", status.rules, status.path, status.mode);
        self.metrics.set_policy(&status);
        let record = Record::new(Kind::Policy, op, status.path);
        self.record(&[Record { reason: Some(format!("sha256:{}", status.digest)), ..record }]);
    }
}
