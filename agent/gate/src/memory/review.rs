//! What only people do with records: list, show, promote and forget them.

use sinkwatch_api::outcomes::now;
use sinkwatch_api::protocol::Code;
use sinkwatch_api::protocol::memory::{Dossier, Page, Selection, digest};
use sinkwatch_api::record::{Kind, Record};
use sinkwatch_engine::Labels;
use sinkwatch_engine::memory::{Envelope, Review};

use super::{Agency, Memories, describe};
use crate::Result;
use crate::approver::Approver;
use crate::sender::Sender;

const CONFIRMATION_DIGITS: usize = 8;

/// Whose records the sender may see. None is everyone's.
fn owner(sender: &Sender) -> Result<Option<u32>> {
    Approver::identify(sender)?;
    Ok((!sender.is_operator).then_some(sender.uid))
}

fn event(sender: &Sender, op: &str, id: &str) -> Record {
    let mut line = Record::new(Kind::Memory, op, id.chars().take(64).collect());
    (line.details.pid, line.details.uid) = (Some(sender.pid), Some(sender.uid));
    line.agent = sender.enrolled.map(|_| sender.agent.clone());
    line
}

impl Memories<'_> {
    pub fn list_memories(&self, sender: &Sender, selection: &Selection) -> Result<Page> {
        Ok(self.store.memories(owner(sender)?, selection)?)
    }

    pub fn show_memory(&self, sender: &Sender, id: &str) -> Result<Dossier> {
        let owner = owner(sender)?;
        let envelope = self.store.memory(id)?.filter(|it| owner.is_none_or(|uid| uid == it.uid));
        let missing = || Code::NotFound.because("there is no such memory; `sinkwatch memory list` shows their ids");
        let envelope = envelope.ok_or_else(missing)?;
        let (packs, calls) = (self.store.reach(id, Kind::Memory)?, self.store.reach(id, Kind::Call)?);
        Ok(Dossier { envelope, packs, calls, confirm: None })
    }

    pub fn promote_memory(&mut self, sender: &Sender, id: &str, clear: &Labels) -> Result<Dossier> {
        let mut dossier = self.show_memory(sender, id)?;
        let record = &mut dossier.envelope;
        if let Some(label) = clear.difference(&(&record.standing.labels | &record.standing.after)).next() {
            return Err(Code::Invalid.because(format!("memory {id} has no label `{label}` to clear")));
        }
        record.promote(sender.uid, clear, now());
        let mut line = describe(event(sender, "promote", id), record);
        let cleared: Vec<_> = clear.iter().map(|label| label.as_str()).collect();
        line.reason = (!clear.is_empty()).then(|| format!("cleared {}", cleared.join(", ")));
        self.commit_memories(|memories, lines| {
            if let Some(replaced) = memories.store.known_memories(record)?.current.filter(|it| it.id != id) {
                line.details.from = Some(replaced.id.clone());
                memories.store.save_memory(&Envelope { replaced_by: Some(id.to_owned()), ..replaced })?;
            }
            lines.push(line);
            memories.store.save_memory(record)
        })?;
        Ok(dossier)
    }

    pub fn forget_memory(&mut self, sender: &Sender, id: &str, confirm: Option<String>) -> Result<Dossier> {
        let mut dossier = self.show_memory(sender, id)?;
        let record = &mut dossier.envelope;
        if record.standing.review == Review::Forgotten {
            return Ok(dossier);
        }
        // It is good for the envelope that was previewed, and no other.
        let mut expected = digest(&serde_json::to_string(record).unwrap_or_default());
        expected.truncate(CONFIRMATION_DIGITS);
        let Some(confirm) = confirm else { return Ok(Dossier { confirm: Some(expected), ..dossier }) };
        if confirm != expected {
            return Err(Code::Invalid
                .because("that is not the id of this record's preview, or it has changed: preview it again"));
        }
        record.forget(sender.uid, now());
        self.commit_memories(|memories, lines| {
            lines.push(describe(event(sender, "forget", id), record));
            memories.store.save_memory(record)
        })?;
        Ok(dossier)
    }

    pub fn check_reviewer(&mut self, sender: &Sender, agency: &Agency, op: &str, id: &str) -> Result<()> {
        // Where agents are not enrolled, descent from one that has a call open is what marks a process as theirs.
        let is_person =
            |person: Approver| agency.callers.iter().all(|&owner| person.check_independent_of(owner).is_ok());
        let refusal = if agency.was_agent || !Approver::identify(sender).is_ok_and(is_person) {
            format!("an agent may not {op} a memory: ask a person to run `sinkwatch memory {op}`")
        } else if !sender.is_operator {
            "only root or the daemon's own user may do this: use sudo".into()
        } else {
            return Ok(());
        };
        Err(self.refuse_memory(event(sender, op, id), refusal))
    }
}
