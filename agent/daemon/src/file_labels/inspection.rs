//! `sinkwatch labels`: shows the operator where a file's labels came from, or clears them.

use std::collections::{HashSet, VecDeque};
use std::path::Path;

use anyhow::Result;
use jiff::Timestamp;
use sinkwatch_api::protocol::{ChainLink, Code, FileReport, LabelsAction};
use sinkwatch_api::record::{Kind, Record, parse_call_name};
use sinkwatch_engine::Labels;
use sinkwatch_gate::sender::Sender;

use super::FileLabels;
use super::inheritance::{marks_of, writers_of};
use super::keys::{identify_path, key_of, present};
use crate::calls::Calls;
use crate::context::Context;

const MAX_CHAIN: usize = 256;

fn chain_link(cx: &Context, call: String) -> Result<Option<ChainLink>> {
    let record = parse_call_name(&call).map(|id| cx.store.call(id)).transpose()?.flatten();
    let Some(record) = record else { return Ok(None) };
    let line = cx.store.call_line(&call)?;
    let (time, details) = (line.as_ref().map(|line| line.time), line.map(|line| line.details).unwrap_or_default());
    Ok(Some(ChainLink {
        inherited: cx.store.inheritances(&call)?,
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
fn chain(cx: &Context, writers: &[String], labels: &Labels) -> Result<(Vec<ChainLink>, bool)> {
    let (mut chain, mut seen, mut cut) = (Vec::new(), HashSet::new(), false);
    let mut pending: VecDeque<_> = writers.iter().cloned().collect();
    while let Some(call) = pending.pop_front() {
        if !seen.insert(call.clone()) {
            continue;
        }
        if chain.len() == MAX_CHAIN {
            return Ok((chain, true));
        }
        let Some(mut link) = chain_link(cx, call)? else {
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

impl FileLabels {
    /// Reports the file as it was before the action.
    pub fn serve(
        &mut self,
        cx: &mut Context,
        calls: &mut Calls,
        sender: &Sender,
        action: LabelsAction,
        path: &Path,
    ) -> Result<FileReport> {
        let shown = path.display().to_string();
        let unkept = || Code::Invalid.because("this daemon runs with --no-kernel, so files have no labels");
        let identity = identify_path(&cx.root, &cx.kernel.as_ref().ok_or_else(unkept)?.files, path, |_| true)?;
        let identity = identity.filter(|_| path.is_absolute());
        let identity = identity.ok_or_else(|| Code::NotFound.because(format!("{shown:?} is not a regular file")))?;

        self.settle_writers(cx, calls, None)?;
        calls.live.calls.keys().copied().collect::<Vec<_>>().into_iter().for_each(|id| _ = calls.sync(cx, id));

        let stored = present(identity.layers).map(|file| cx.store.labelled_file(&key_of(file)));
        let stored: Vec<_> = stored.filter_map(Result::transpose).collect::<Result<_, _>>()?;
        let labels = cx.bits.labels_of(marks_of(cx, identity).labels);
        let all: Labels = stored.iter().flat_map(|file| &file.marks.latent).chain(&labels).cloned().collect();
        let writers = writers_of(cx, identity.layers, &all, Timestamp::MAX)?;
        let writers: Vec<_> = writers.into_iter().map(|writer| writer.call).collect();
        let (chain, truncated) = chain(cx, &writers, &all)?;

        let mut line = Record::new(Kind::Labels, action.as_str(), shown.clone());
        (line.details.uid, line.details.pid) = (Some(sender.uid), Some(sender.pid));
        line.set_labels(&all);
        let cleared = if action == LabelsAction::Clear { &stored[..] } else { &[] };
        // What cannot be audited is not done.
        cx.store.transaction(|| {
            cleared.iter().try_for_each(|file| cx.store.forget_labelled_file(file.row))?;
            cx.store.append(&line)
        })?;
        cx.log.stored([line]);
        if let Some(kernel) = cx.kernel.as_mut().filter(|_| action == LabelsAction::Clear) {
            for file in present(identity.layers) {
                kernel.files.unsettled(file).into_iter().for_each(|(key, _)| kernel.files.writers.remove(key));
                kernel.files.unsettle(file);
                self.saved.retain(|(key, _), _| key.file != file);
            }
        }
        Ok(FileReport { path: shown, dormant: &all - &labels, labels, writers, chain, truncated })
    }
}
