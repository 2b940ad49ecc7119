//! Checks what a store gave back, and enters it in the reader's session with the labels that it was stored with.

use std::time::Duration;

use sinkwatch_api::outcomes::now;
use sinkwatch_api::protocol::Code;
use sinkwatch_api::protocol::memory::{Batch, Dropped, Guarded, Pack, PackRequest, Recollection, Retrieved};
use sinkwatch_api::record::Record;
use sinkwatch_engine::memory::{Candidate, DEFAULT_STALE_AFTER, Verification, Withheld, fence, rank, recognise};
use sinkwatch_engine::{Entry, Label, Labels, Recalled, Verdict};

use super::{Access, MAX_RECORDS_PER_USER, Memories, mark, new_id};
use crate::Result;
use crate::sender::Sender;

const MAX_QUERY_BYTES: usize = 64 << 10;

fn labels_of(records: &[Guarded]) -> Labels {
    records.iter().flat_map(|it| it.envelope.recalled_labels()).collect()
}

impl Memories<'_> {
    pub fn recall_memories(&mut self, sender: &Sender, batch: Batch<Retrieved>) -> Result<Recollection> {
        let access = self.access(sender, &batch, |it| it.text.len())?;
        let recollection = self.recognise_all(&access, &batch.records)?;
        self.hand_over(sender, &access, &recollection.records, None)?;
        Ok(recollection)
    }

    pub fn pack_memories(&mut self, sender: &Sender, request: PackRequest) -> Result<Pack> {
        let PackRequest { session, store, call, records, query, limit, stale_after } = request;
        let stale_after = stale_after.map_or(Ok(DEFAULT_STALE_AFTER), Duration::try_from_secs_f64);
        let stale_after =
            stale_after.map_err(|_| Code::Invalid.because("`stale_after` must be a number of seconds, 0 or more"))?;
        let batch = Batch { session, store, call, records };
        let access = self.access(sender, &batch, |it| it.text.len())?;
        let Recollection { records, mut dropped } = self.recognise_all(&access, &batch.records)?;

        let candidates = records.iter().map(|Guarded { index, text, envelope, .. }| Candidate {
            envelope,
            text,
            score: batch.records[*index].score,
        });
        let query = query.as_deref().map_or("", |query| &query[..query.floor_char_boundary(MAX_QUERY_BYTES)]);
        let ranked = rank(&candidates.collect::<Vec<_>>(), query, stale_after, now());
        let (kept, cut) = ranked.split_at(limit.unwrap_or(usize::MAX).min(ranked.len()));
        dropped.extend(cut.iter().map(|it| Dropped { index: records[it.index].index, reason: Withheld::Limit }));
        let pack = new_id();
        let text = fence(&pack, kept, now());
        let records: Vec<_> = kept.iter().map(|it| records[it.index].clone()).collect();

        let mut manifest = access.event("pack", &pack);
        manifest.set_labels(&labels_of(&records));
        manifest.details.records = records.iter().map(|it| it.envelope.id.clone()).collect();
        self.hand_over(sender, &access, &records, Some(manifest))?;
        Ok(Pack { pack, text, recollection: Recollection { records, dropped } })
    }

    /// An unknown text gets an envelope too, so that a person can promote or forget it.
    fn recognise_all(&self, access: &Access, retrieved: &[Retrieved]) -> Result<Recollection> {
        self.store.attempt(|| {
            let (mut found, mut has_grown) = (Recollection::default(), false);
            for (index, Retrieved { text, key, .. }) in retrieved.iter().enumerate() {
                let blank = access.blank(text, key.clone())?;
                let (new_id, known) = (blank.id.clone(), self.store.known_memories(&blank)?);
                match recognise(blank, known, access.reader()) {
                    Ok(mut envelope) => {
                        let (text, removed) = envelope.standing.screen(text);
                        if envelope.id == new_id {
                            self.store.save_memory(&envelope)?;
                            has_grown = true;
                        }
                        found.records.push(Guarded { index, text, envelope, removed });
                    }
                    Err(reason) => found.dropped.push(Dropped { index, reason }),
                }
            }
            if has_grown {
                // The new ones are spare, so there is always enough to remove.
                self.store.trim_memories(access.session.uid, MAX_RECORDS_PER_USER)?;
            }
            Ok(found)
        })
    }

    fn hand_over(
        &mut self,
        sender: &Sender,
        access: &Access,
        records: &[Guarded],
        manifest: Option<Record>,
    ) -> Result<()> {
        let mut entries = Vec::new();
        for Guarded { text, envelope, .. } in records {
            let recalled = envelope.recalled(text.clone(), access.who.call.clone());
            // What a sealed process reads may come back in its call's result, but it cannot vouch in the agent's session.
            let outer = access.outer.as_ref();
            entries.extend(outer.map(|it| (it, Entry::Recalled(Recalled { trusted: false, ..recalled.clone() }))));
            entries.push((&access.session, Entry::Recalled(recalled)));
        }
        self.commit_memories(|memories, lines| {
            lines.extend(records.iter().map(|Guarded { envelope, .. }| {
                let mut line = access.event_about("recall", envelope);
                if envelope.standing.verification == Verification::Changed {
                    mark(&mut line, Verdict::Alert, "it is not what was last written under its key");
                }
                line
            }));
            lines.extend(manifest);
            entries.iter().try_for_each(|(session, entry)| memories.store.save_entry(session, entry))
        })?;
        for (session, entry) in &entries {
            self.gate.sessions.note_stored(session, entry.clone().into());
            // A person has vouched for a trusted one.
            if let Entry::Recalled(Recalled { observed, trusted: false, .. }) = entry {
                self.gate.findings.observed(self.force.policy, session, observed, &Default::default());
            }
        }

        if sender.sealed.is_some() {
            let mut labels = labels_of(records);
            labels.remove(&Label::user());
            let after = records.iter().flat_map(|it| it.envelope.standing.after.clone()).collect();
            self.recalled = Some((labels, after));
        }
        Ok(())
    }
}
