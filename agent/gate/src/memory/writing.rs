//! What an agent asks before it changes its store.

use sinkwatch_api::latch::{CallNames, strictest};
use sinkwatch_api::outcomes::now;
use sinkwatch_api::protocol::memory::{Batch, Deletion, Draft, Guarded};
use sinkwatch_api::protocol::{Code, Failure};
use sinkwatch_api::record::Record;
use sinkwatch_engine::memory::{
    Appraisal, Circumstances, Envelope, Known, Refusal, Review, admit, appraise, check_removal,
};
use sinkwatch_engine::{Label, Verdict};

use super::{Access, MAX_RECORDS_PER_USER, Memories, mark};
use crate::Result;
use crate::sender::Sender;

/// Why a change was rolled back.
enum Setback {
    /// By the guard's own rules. That is logged.
    Refused(Refusal),
    Failed(Failure),
}

impl<E: Into<Failure>> From<E> for Setback {
    fn from(error: E) -> Self {
        Self::Failed(error.into())
    }
}

impl Memories<'_> {
    pub fn write_memories(&mut self, sender: &Sender, batch: Batch<Draft>) -> Result<Vec<Guarded>> {
        let access = self.access(sender, &batch, |draft| draft.text.len())?;
        self.check_latches(&access, "write")?;
        let appraisals = self.appraise_drafts(sender, &access, &batch.records)?;
        let written = self.commit_memories(|memories, lines| {
            let drafts = batch.records.into_iter().zip(appraisals).enumerate();
            let file = |(index, (draft, appraisal))| memories.file_draft(&access, index, draft, appraisal, lines);
            let written = drafts.map(file).collect::<std::result::Result<_, _>>()?;
            if !memories.store.trim_memories(sender.uid, MAX_RECORDS_PER_USER)? {
                return Err(Code::Limit
                    .because(format!("this user has {MAX_RECORDS_PER_USER} memories; delete some"))
                    .into());
            }
            Ok(written)
        });
        let written: Vec<_> = written.map_err(|error| self.failure_of(&access, "write", error))?;
        if self.force.policy.detects() {
            let ledger = self.gate.sessions.ledger(&access.session)?;
            self.gate.findings.memorised(self.force.policy, &access.session, ledger, &written);
        }
        Ok(written)
    }

    fn appraise_drafts(&mut self, sender: &Sender, access: &Access, drafts: &[Draft]) -> Result<Vec<Appraisal>> {
        let source = |name: &String| match sender.source(self.force.policy, name)? {
            label if label == Label::user() => {
                Err(Code::Invalid.because("a record is the user's only if it is found in observed `user` text"))
            }
            label => Ok(label),
        };
        let texts = drafts.iter().map(|it| Ok((it.text.as_str(), it.source.as_ref().map(source).transpose()?)));
        let texts: Vec<_> = texts.collect::<Result<_>>()?;
        let seen_by = |outer| self.gate.sessions.ledger(outer).map(|ledger| ledger.seen().clone());
        let sealed_after = access.outer.as_ref().map(seen_by).transpose()?;
        let circumstances = Circumstances { labels: access.labels.clone(), sealed_after, now: now() };
        Ok(appraise(self.gate.sessions.ledger(&access.session)?, &circumstances, texts))
    }

    fn file_draft(
        &self,
        access: &Access,
        index: usize,
        draft: Draft,
        Appraisal { standing, text, removed, evidence }: Appraisal,
        lines: &mut Vec<Record>,
    ) -> std::result::Result<Guarded, Setback> {
        let new = Envelope {
            kind: draft.kind.unwrap_or_default(),
            visibility: draft.visibility.unwrap_or_default(),
            standing,
            writer: Some(access.who.clone()),
            written: Some(now().as_secs()),
            ..access.blank(&text, draft.key)?
        };
        let mut known = self.store.known_memories(&new)?;
        if !removed.is_empty() {
            // It may have been forgotten in the form that it came in.
            let raw = self.store.known_memories(&access.blank(&draft.text, None)?)?;
            known.twins.extend(raw.twins.into_iter().filter(|it| it.standing.review == Review::Forgotten));
        }
        let (envelope, replaced) = admit(new, known, access.reader()).map_err(Setback::Refused)?;
        replaced.iter().chain([&envelope]).try_for_each(|record| self.store.save_memory(record))?;

        let mut line = access.event_about("write", &envelope);
        line.details.evidence = evidence;
        if !removed.is_empty() {
            mark(&mut line, Verdict::Alert, "injection shapes were removed from it");
        }
        if let Some(replaced) = replaced {
            if replaced.standing.is_trusted() && !envelope.standing.is_trusted() {
                mark(&mut line, Verdict::Alert, "it overwrites a trusted record");
            }
            line.details.from = Some(replaced.id);
        }
        lines.push(line);
        Ok(Guarded { index, text, envelope, removed })
    }

    /// The envelopes stay while there is room, since the store may keep the texts after all.
    pub fn delete_memories(&mut self, sender: &Sender, batch: Batch<Deletion>) -> Result<()> {
        let access = self.access(sender, &batch, |it| it.text.as_ref().map_or(0, String::len))?;
        self.check_latches(&access, "delete")?;
        let deleted = self.commit_memories(|memories, lines| {
            for Deletion { text, key } in batch.records {
                if text.is_none() && key.is_none() {
                    return Err(Code::Invalid.because("give a record's `text` or `key`").into());
                }
                let wanted = access.blank(text.as_deref().unwrap_or_default(), key)?;
                let Known { mut twins, current } = memories.store.known_memories(&wanted)?;
                twins.retain(|it| {
                    text.is_some() && it.store == wanted.store && (it.key.is_none() || wanted.key.is_none())
                });
                // Another writer's copy of the text is no reason to keep one's own.
                if twins.iter().any(|it| it.is_visible_to(access.reader())) {
                    twins.retain(|it| it.is_visible_to(access.reader()));
                }
                for record in twins.into_iter().chain(current) {
                    check_removal(&record, access.reader()).map_err(Setback::Refused)?;
                    let record = Envelope { deleted: true, ..record };
                    memories.store.save_memory(&record)?;
                    lines.push(access.event_about("delete", &record));
                }
            }
            Ok(())
        });
        deleted.map_err(|error| self.failure_of(&access, "delete", error))
    }

    fn check_latches(&mut self, access: &Access, op: &str) -> Result<()> {
        let who = &access.who;
        let (id, tool) = (who.call.as_deref().unwrap_or_default(), who.tool.as_deref().unwrap_or_default());
        let names = CallNames { id, agent: &who.agent, session: &who.session, tool };
        let Some(latch) = strictest(self.force.latches, |selector| selector.selects_call(&names)) else {
            return Ok(());
        };
        let (rule, reason) = latch.cause();
        Err(self.refuse_memory(Record { rule: Some(rule), ..access.event(op, &access.store) }, reason))
    }

    fn failure_of(&mut self, access: &Access, op: &str, setback: Setback) -> Failure {
        match setback {
            Setback::Refused(refusal) => self.refuse_memory(access.event(op, refusal.record()), refusal),
            Setback::Failed(failure) => failure,
        }
    }
}
