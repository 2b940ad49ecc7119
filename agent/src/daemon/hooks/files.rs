//! Applies the file rules to tools that run inside a coding agent, whose threads the kernel cannot tell apart.

use std::path::{Path, PathBuf};

use sinkwatch_common::control::Amendment;
use sinkwatch_common::labels::Provenance;
use sinkwatch_common::state::CallId;
use sinkwatch_engine::evaluate::{Actor, Operation, evaluate};
use sinkwatch_engine::{Labels, Verdict};

use crate::daemon::Daemon;
use crate::daemon::gating::about;
use crate::protocol::{Code, Failure};
use crate::store::{CallRecord, Kind, Record};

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

impl Daemon {
    /// Judges and logs each file as the kernel would for a process of the call, up to the first refusal, and returns
    /// that. With `afterwards` the files have been touched, so all are judged.
    pub(super) fn touch_files(
        &mut self,
        id: CallId,
        (reads, writes): (&[PathBuf], &[PathBuf]),
        afterwards: bool,
    ) -> Result<Option<Record>, Failure> {
        reads.iter().try_for_each(|path| self.inherit_file(path, id))?;
        let Some(mut call) = self.call_record(id)? else { return Ok(None) };
        let (mut lines, mut refusal) = (Vec::new(), None);
        let reads = reads.iter().map(|path| (Kind::Read, path));
        for (kind, path) in reads.chain(writes.iter().map(|path| (Kind::Write, path))) {
            let (mut line, gives) = self.judge_file(id, &call, kind, path);
            let refused = line.verdict >= Verdict::Block;
            if afterwards || !refused {
                self.note_secret_file(&line);
                call.labels.extend(gives.iter().cloned());
                call.gained.extend(gives.iter().cloned());
            }
            line.details.afterwards = afterwards && refused;
            self.note_settings(&line);
            refusal = refusal.or_else(|| refused.then(|| line.clone()));
            lines.extend((kind == Kind::Write || line.rule.is_some() || !gives.is_empty()).then_some(line));
            if refused && !afterwards {
                break;
            }
        }
        self.store.save_call(id, &call)?;
        if let Some(live) = self.live.calls.get_mut(&id) {
            if let Some((kernel, token)) = self.kernel.as_ref().zip(live.token) {
                let gain = Provenance { labels: self.bits.set_of(&call.gained), ..Provenance::default() };
                kernel.maps.control.amend(&Amendment { token, gain, ..Amendment::default() })?;
            }
            live.record = call;
        }
        self.record(&lines);
        Ok(refusal)
    }

    /// The event, and the labels that the file gives.
    fn judge_file(&mut self, id: CallId, call: &CallRecord, kind: Kind, path: &Path) -> (Record, Labels) {
        let known = self.live.calls.get(&id).map(|call| (call.known_as.as_str(), call.provenance));
        let (tool, mut provenance) = known.unwrap_or((&call.tool, Provenance::default()));
        provenance.labels |= self.bits.set_of(&call.labels);
        // No program has this path, so the host's tools are neither let off by an `unless` nor taken for those in an `only`.
        let (agent, program) = (&call.session.agent, Some(Path::new("/")));
        let actor =
            Actor { agent, tool: Some(tool), program, provenance, sealed: true, launched: true, ..Actor::default() };
        let (op, operation) =
            if kind == Kind::Read { ("read", Operation::Read(path)) } else { ("open", Operation::Write(path)) };
        let ruling = evaluate(&self.rules.tables, &actor, &operation);

        let mut line = Record { target: path.display().to_string(), ..about(kind, op, id, call) };
        line.details.pid = Some(call.owner);
        let monitored = self.ruling(ruling.monitored_rule, ruling.monitored_action);
        line.set_ruling(self.ruling(ruling.rule, ruling.action), monitored);
        self.rate(&mut line);
        (line, self.bits.labels_of(ruling.gives))
    }
}
