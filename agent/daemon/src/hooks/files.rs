//! Applies the file rules to tools that run inside a coding agent, whose threads the kernel cannot tell apart.

use std::path::{Path, PathBuf};

use anyhow::Result;
use sinkwatch_api::protocol::{Code, Failure};
use sinkwatch_api::record::{CallRecord, Kind, Record};
use sinkwatch_common::labels::Provenance;
use sinkwatch_common::state::CallId;
use sinkwatch_common::tables::Sink;
use sinkwatch_engine::evaluate::{Actor, Operation, evaluate};
use sinkwatch_engine::{Labels, Verdict};
use sinkwatch_gate::call::about;

use super::Hooks;
use crate::agents::note_settings;
use crate::file_labels::inherit_file;
use crate::state::State;

const MAX_PATHS: usize = 4096;

pub fn check_paths(reads: &[PathBuf], writes: &[PathBuf]) -> Result<(), Failure> {
    if reads.len() + writes.len() > MAX_PATHS {
        return Err(Code::Limit.because(format!("a call may name at most {MAX_PATHS} files")));
    }
    let is_bad = |path: &&PathBuf| !path.is_absolute() || path.as_os_str().as_encoded_bytes().contains(&0);
    match reads.iter().chain(writes).find(is_bad) {
        Some(path) => Err(Code::Invalid.because(format!("{path:?} is not an absolute path"))),
        None => Ok(()),
    }
}

/// The event, and the labels that the file gives.
fn judge_file(state: &State, id: CallId, call: &CallRecord, kind: Kind, path: &Path) -> (Record, Labels) {
    let known = state.calls.live.calls.get(&id).map(|call| (call.known_as.as_str(), call.provenance));
    let (tool, mut provenance) = known.unwrap_or((&call.tool, Provenance::default()));
    provenance.labels |= state.cx.bits.set_of(&call.labels);
    // No program has this path, so the host's tools are neither let off by an `unless` nor taken for those in an `only`.
    let (agent, program) = (&call.session.agent, Some(Path::new("/")));
    let actor =
        Actor { agent, tool: Some(tool), program, provenance, sealed: true, launched: true, ..Actor::default() };
    let (op, operation) =
        if kind == Kind::Read { ("read", Operation::Read(path)) } else { ("open", Operation::Write(path)) };
    let on_host = call.container.as_ref().and_then(|it| state.cx.contained(it)?.1.on_host(path));
    let sink = if kind == Kind::Read { Sink::Read } else { Sink::Write };
    let operation = on_host.as_deref().map_or(operation, |on_host| Operation::InVolume { sink, path, on_host });
    let ruling = evaluate(&state.cx.rules.tables, &actor, &operation);

    let mut line = Record { target: path.display().to_string(), ..about(kind, op, id, call) };
    line.details.pid = Some(call.owner);
    let monitored = state.cx.ruling(ruling.monitored_rule, ruling.monitored_action);
    line.set_ruling(state.cx.ruling(ruling.rule, ruling.action), monitored);
    state.cx.rate(&mut line);
    (line, state.cx.bits.labels_of(ruling.gives))
}

impl Hooks {
    /// Judges and logs each file as the kernel would for a process of the call, up to the first refusal, and returns
    /// that. With `afterwards` the files have been touched, so all are judged.
    pub fn touch_files(
        &mut self,
        state: &mut State,
        id: CallId,
        (reads, writes): (&[PathBuf], &[PathBuf]),
        afterwards: bool,
    ) -> Result<Option<Record>> {
        reads.iter().try_for_each(|path| inherit_file(&mut state.cx, &mut state.calls, path, id))?;
        let Some(mut call) = state.calls.record_of(&state.cx, id)? else { return Ok(None) };
        let (mut lines, mut refusal) = (Vec::new(), None);
        let reads = reads.iter().map(|path| (Kind::Read, path));
        for (kind, path) in reads.chain(writes.iter().map(|path| (Kind::Write, path))) {
            let (mut line, gives) = judge_file(state, id, &call, kind, path);
            let refused = line.verdict >= Verdict::Block;
            if afterwards || !refused {
                self.secret_files.note(&state.cx, &line);
                call.labels.extend(gives.iter().cloned());
                call.gained.extend(gives.iter().cloned());
            }
            line.details.afterwards = afterwards && refused;
            note_settings(&state.cx, &line);
            refusal = refusal.or_else(|| refused.then(|| line.clone()));
            lines.extend((kind == Kind::Write || line.rule.is_some() || !gives.is_empty()).then_some(line));
            if refused && !afterwards {
                break;
            }
        }
        state.cx.store.save_call(id, &call)?;
        if let Some(live) = state.calls.live.calls.get_mut(&id) {
            state.cx.add_labels(live.token, &call.gained, &Labels::new())?;
            live.record = call;
        }
        state.cx.log.record(lines);
        // The correlator may give the call a label for what it has read.
        state.follow_log();
        Ok(refusal)
    }
}
