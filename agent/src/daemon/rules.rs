//! The policy in force, and the steps by which one comes into force.

use std::net::IpAddr;
use std::path::PathBuf;

use anyhow::Result;
use jiff::Timestamp;
use sinkwatch_common::tables::Tables;
use sinkwatch_engine::remedy::included_packs;
use sinkwatch_engine::{LabelBits, Moment, Pack, Policy, RuleInfo};

use super::{Daemon, report};
use crate::compat::filter::Coverage;
use crate::kernel::generation::Generation;
use crate::kernel::pins::Pins;
use crate::policy_file::{PolicyFile, Resolved, hosts_file};
use crate::protocol::PolicyStatus;
use crate::store::{Kind, Record, Store};

pub struct Rules {
    pub path: PathBuf,
    pub text: String,
    pub resolved: Resolved,
    digest: String,
    warnings: Vec<String>,
    pub generation: u64,
    /// Without its clauses. To compile it again, start from `text`.
    pub policy: Policy,
    /// For what a coding agent does itself.
    pub tables: Box<Tables>,
    /// The tables honour the exceptions that held then.
    pub compiled_at: Moment,
    /// What a seccomp filter must cover for this policy to block as it reads.
    pub coverage: Coverage,
    /// /etc/hosts, as it was then.
    pub hosts: Vec<(String, IpAddr)>,
    /// None under `--no-kernel`.
    uploaded: Option<Generation>,
}

/// A policy on its way into force. Its slow steps need no store, so they can be taken on another thread.
pub(super) struct Candidate {
    rules: Rules,
    bits: LabelBits,
    names: Vec<RuleInfo>,
    packs: Vec<Pack>,
    since: Timestamp,
}

impl Candidate {
    /// `bits` are those that the file was compiled with.
    pub fn new(file: PolicyFile, bits: LabelBits, pins: Option<&Pins>) -> Result<Self> {
        let warnings = file.warnings();
        let PolicyFile { path, digest, text, mut policy, compiled, resolved } = file;
        policy.shed_compiled();
        let (generation, mut tables) = (super::live::random(), compiled.tables);
        tables.generation = generation;
        let uploaded = pins.map(|pins| Generation::upload(pins, &tables)).transpose()?;
        let coverage = Coverage { reads: compiled.guards_reads, datagrams: compiled.guards_unix };
        let (path, compiled_at, packs) = (std::path::absolute(path)?, policy.as_of(), included_packs(&text));
        let hosts = hosts_file().into_iter().filter(|(_, address)| !address.is_loopback()).collect();
        let rules = Rules {
            path,
            text,
            resolved,
            digest,
            warnings,
            generation,
            policy,
            tables,
            compiled_at,
            coverage,
            hosts,
            uploaded,
        };
        Ok(Self { rules, bits, names: compiled.rules, packs, since: Timestamp::now() })
    }

    /// This comes first, so that no event can carry a number that the daemon has no name for.
    pub fn register(&self, store: &Store, bits: &mut LabelBits) -> Result<()> {
        store.save_names(&self.bits, &self.names).map(|()| bits.clone_from(&self.bits))
    }

    /// Has the kernel judge by it.
    pub fn enforce(&mut self) -> Result<()> {
        self.since = Timestamp::now();
        self.rules.uploaded.as_mut().map_or(Ok(()), Generation::enforce)
    }

    pub fn adopt(self, store: &Store) -> Rules {
        let Self { rules, packs, since, .. } = self;
        report("keep where exceptions lead", store.save_exceptions(&rules.resolved.exceptions));
        report("keep the policy's text", store.save_policy(&rules.path, &rules.text, &packs, since));
        rules
    }
}

impl Rules {
    /// Takes all of a [`Candidate`]'s steps at once.
    pub(super) fn install(file: PolicyFile, bits: &mut LabelBits, store: &Store, pins: Option<&Pins>) -> Result<Self> {
        let mut candidate = Candidate::new(file, bits.clone(), pins)?;
        candidate.register(store, bits)?;
        candidate.enforce()?;
        Ok(candidate.adopt(store))
    }
}

impl Daemon {
    pub(super) fn policy_status(&self) -> PolicyStatus {
        let Rules { path, digest, policy, warnings, .. } = &self.rules;
        PolicyStatus {
            path: path.display().to_string(),
            digest: digest.clone(),
            rules: policy.rule_count(),
            mode: if policy.is_monitoring() { "monitor" } else { "enforce" }.into(),
            warnings: warnings.iter().cloned().chain(self.lack_of_room()).chain(self.field_warnings()).collect(),
        }
    }

    fn lack_of_room(&self) -> Option<String> {
        let kernel = self.kernel.as_ref().filter(|_| !self.rules.policy.persisted_labels().is_empty())?;
        let (room, wanted) = (kernel.files.fill().capacity, kernel.sizes.labelled_files() as usize);
        (room < wanted).then(|| {
            format!("`persist` has room for {room} files; for {wanted}, restart the daemon while no agent runs")
        })
    }

    pub(super) fn announce_policy(&mut self, op: &str) {
        let status = self.policy_status();
        status.warnings.iter().for_each(|warning| tracing::warn!("{warning}"));
        tracing::info!("{} rules from {} in {} mode", status.rules, status.path, status.mode);
        self.metrics.set_policy(&status);
        let record = Record::new(Kind::Policy, op, status.path);
        self.record(&[Record { reason: Some(format!("sha256:{}", status.digest)), ..record }]);
    }
}
