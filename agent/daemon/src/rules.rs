//! The policy in force, and the steps by which one comes into force.

use std::net::IpAddr;
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::Result;
use jiff::Timestamp;
use sinkwatch_common::tables::Tables;
use sinkwatch_engine::suggestion::included_packs;
use sinkwatch_engine::{LabelBits, Moment, Pack, Policy, RuleInfo};
use sinkwatch_gate::call::random;
use sinkwatch_gate::log::report;
use sinkwatch_host::tier::Coverage;
use sinkwatch_kernel::generation;
use sinkwatch_kernel::objects::Objects;
use sinkwatch_kernel::sys::heap;
use sinkwatch_policy::{PolicyFile, Resolved, hosts_file};
use sinkwatch_root::Root;
use sinkwatch_store::Store;

pub struct Rules {
    pub path: PathBuf,
    pub text: String,
    pub resolved: Resolved,
    pub digest: String,
    pub warnings: Vec<String>,
    pub generation: u64,
    /// Without its clauses. To compile it again, start from `text`.
    pub policy: Arc<Policy>,
    /// For what a coding agent does itself.
    pub tables: Box<Tables>,
    /// The tables honour the exceptions that held then.
    pub compiled_at: Moment,
    /// What a seccomp filter must cover for this policy to block as it reads.
    pub coverage: Coverage,
    /// /etc/hosts, as it was then.
    pub hosts: Vec<(String, IpAddr)>,
}

/// A policy on its way into force. Its slow steps need no store, so they can be taken on another thread.
pub(crate) struct Candidate {
    rules: Rules,
    bits: LabelBits,
    names: Vec<RuleInfo>,
    packs: Vec<Pack>,
    since: Timestamp,
    /// None under `--no-kernel`.
    kernel: Option<(Arc<Root>, Arc<Objects>)>,
}

impl Candidate {
    /// `bits` are those that the file was compiled with.
    pub fn new(file: PolicyFile, bits: LabelBits, root: &Arc<Root>, objects: Option<&Arc<Objects>>) -> Result<Self> {
        let warnings = file.warnings();
        let PolicyFile { path, digest, text, mut policy, compiled, resolved } = file;
        policy.shed_compiled();
        // What outlives the compiler lies scattered over its heap, a block to a page. Another thread has a heap of its own.
        let (policy, names) = heap::on_own_thread(|| (policy.clone(), compiled.rules.clone()))?;
        let (generation, mut tables) = (random(), compiled.tables);
        tables.generation = generation;
        let kernel = objects.map(|objects| (Arc::clone(root), Arc::clone(objects)));
        let coverage = Coverage {
            reads: compiled.guards_reads,
            datagrams: compiled.guards_unix,
            only_monitors: policy.only_monitors(),
        };
        let (path, compiled_at, packs) = (std::path::absolute(path)?, policy.as_of(), included_packs(&text));
        let hosts = hosts_file().into_iter().filter(|(_, address)| !address.is_loopback()).collect();
        let rules = Rules {
            path,
            text,
            resolved,
            digest,
            warnings,
            generation,
            policy: policy.into(),
            tables,
            compiled_at,
            coverage,
            hosts,
        };
        Ok(Self { rules, bits, names, packs, since: Timestamp::now(), kernel })
    }

    /// This comes first, so that no event can carry a number that the daemon has no name for.
    pub fn register(&self, store: &Store, bits: &mut LabelBits) -> Result<()> {
        Ok(store.save_names(&self.bits, &self.names).map(|()| bits.clone_from(&self.bits))?)
    }

    /// Has the kernel judge by it.
    pub fn enforce(&mut self) -> Result<()> {
        self.since = Timestamp::now();
        let Some((root, objects)) = &self.kernel else { return Ok(()) };
        Ok(generation::enforce(objects, root.new_tables()?, &self.rules.tables)?)
    }

    /// Takes all its steps at once.
    pub fn install(mut self, store: &Store, bits: &mut LabelBits) -> Result<Rules> {
        self.register(store, bits)?;
        self.enforce()?;
        Ok(self.adopt(store))
    }

    pub fn adopt(self, store: &Store) -> Rules {
        let Self { rules, packs, since, .. } = self;
        report("keep where exceptions lead", store.save_exceptions(&rules.resolved.exceptions));
        report("keep the policy's text", store.save_policy(&rules.path, &rules.text, &packs, since));
        rules
    }
}
