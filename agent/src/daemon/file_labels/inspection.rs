//! `sinkwatch labels`: shows the operator where a file's labels came from, or clears them.

use std::collections::{HashSet, VecDeque};
use std::path::Path;

use anyhow::Result;
use jiff::Timestamp;
use sinkwatch_engine::Labels;

use super::inheriting::present;
use crate::daemon::Daemon;
use crate::daemon::sender::Sender;
use crate::kernel::volumes::key_of;
use crate::protocol::{ChainLink, Code, Failure, FileReport, LabelsAction};
use crate::store::{Kind, Record, parse_call_name};

const MAX_CHAIN: usize = 256;

impl Daemon {
    fn chain_link(&self, call: String) -> Result<Option<ChainLink>> {
        let record = parse_call_name(&call).map(|id| self.store.call(id)).transpose()?.flatten();
        let Some(record) = record else { return Ok(None) };
        let line = self.store.call_line(&call)?;
        let (time, details) = (line.as_ref().map(|line| line.time), line.map(|line| line.details).unwrap_or_default());
        Ok(Some(ChainLink {
            inherited: self.store.inheritances(&call)?,
            call,
            time,
            agent: record.session.agent,
            session: record.session.id,
            tool: record.tool,
            labels: record.labels,
            arguments: details.arguments,
            evidence: details.evidence,
        }))
    }

    /// The writers, the calls whose files and results gave them any of `labels`, and so on. True if it was cut short.
    fn chain(&self, writers: &[String], labels: &Labels) -> Result<(Vec<ChainLink>, bool)> {
        let (mut chain, mut seen, mut cut) = (Vec::new(), HashSet::new(), false);
        let mut pending: VecDeque<_> = writers.iter().cloned().collect();
        while let Some(call) = pending.pop_front() {
            if !seen.insert(call.clone()) {
                continue;
            }
            if chain.len() == MAX_CHAIN {
                return Ok((chain, true));
            }
            let Some(mut link) = self.chain_link(call)? else {
                // Retention has removed it.
                cut = true;
                continue;
            };
            link.evidence.retain(|evidence| !evidence.sources.is_disjoint(labels));
            pending.extend(link.inherited.iter().flat_map(|file| &file.inherited.writers).cloned());
            pending.extend(link.evidence.iter().filter_map(|evidence| evidence.call.clone()));
            chain.push(link);
        }
        Ok((chain, cut))
    }

    /// Reports the file as it was before the action.
    pub(in crate::daemon) fn serve_labels(
        &mut self,
        sender: &Sender,
        action: LabelsAction,
        path: &Path,
    ) -> Result<FileReport, Failure> {
        let shown = path.display().to_string();
        let unkept = || Code::Invalid.because("this daemon runs with --no-kernel, so files have no labels");
        let identity = self.kernel.as_ref().ok_or_else(unkept)?.files.identify_path(path)?;
        let identity = identity.filter(|_| path.is_absolute());
        let identity = identity.ok_or_else(|| Code::NotFound.because(format!("{shown:?} is not a regular file")))?;
        self.drain();
        self.settle_writers(None)?;
        self.live.calls.keys().copied().collect::<Vec<_>>().into_iter().for_each(|id| _ = self.sync_call(id));

        let stored = present(identity.layers).map(|file| self.store.labelled_file(&key_of(file)));
        let stored: Vec<_> = stored.filter_map(Result::transpose).collect::<Result<_>>()?;
        let labels = self.bits.labels_of(self.marks_of(identity).labels);
        let all: Labels = stored.iter().flat_map(|file| &file.marks.latent).chain(&labels).cloned().collect();
        let writers = self.writers_of(identity.layers, &all, Timestamp::MAX)?;
        let writers: Vec<_> = writers.into_iter().map(|writer| writer.call).collect();
        let (chain, truncated) = self.chain(&writers, &all)?;

        let mut line = Record::new(Kind::Labels, action.as_str(), shown.clone());
        (line.details.uid, line.details.pid) = (Some(sender.uid), Some(sender.pid));
        line.set_labels(&all);
        let cleared = if action == LabelsAction::Clear { &stored[..] } else { &[] };
        // What cannot be audited is not done.
        self.store.transaction(|| {
            cleared.iter().try_for_each(|file| self.store.forget_labelled_file(file.row))?;
            self.store.append(&line)
        })?;
        self.account(&line);
        if let Some(kernel) = self.kernel.as_mut().filter(|_| action == LabelsAction::Clear) {
            for file in present(identity.layers) {
                kernel.files.unsettled(file).into_iter().for_each(|(key, _)| kernel.files.writers.remove(key));
                kernel.files.unsettle(file);
                self.files.saved.retain(|(key, _), _| key.file != file);
            }
        }
        Ok(FileReport { path: shown, dormant: &all - &labels, labels, writers, chain, truncated })
    }
}
