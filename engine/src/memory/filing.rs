//! Matches a text that is written, recalled or deleted with the records that are known, so that nothing an agent does
//! raises a record's standing.

use serde::Serialize;

use super::envelope::{Envelope, Reader, Review, Standing, Verification};

/// The records of one user that bear on a text.
#[derive(Clone, Debug, Default)]
pub struct Known {
    /// Those with the same digest, in any store.
    pub twins: Vec<Envelope>,
    /// What the text's key should hold.
    pub current: Option<Envelope>,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Refusal {
    #[error("a person has promoted memory {0}, so an agent may not overwrite or delete it")]
    Promoted(String),
    #[error("memory {0} is private to another agent or session")]
    Private(String),
}

impl Refusal {
    pub fn record(&self) -> &str {
        let (Self::Promoted(id) | Self::Private(id)) = self;
        id
    }
}

/// Why a retrieved record is not shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Withheld {
    Forgotten,
    Private,
    /// It ranked too low for the pack's limit.
    Limit,
}

fn is_forgotten(record: &Envelope) -> bool {
    record.standing.review == Review::Forgotten
}

/// Whether `agent` may overwrite or delete `record`.
pub fn check_removal(record: &Envelope, agent: Reader) -> Result<(), Refusal> {
    match record.standing.review {
        Review::Forgotten => Ok(()),
        Review::Promoted => Err(Refusal::Promoted(record.id.clone())),
        _ if record.deleted || record.is_visible_to(agent) => Ok(()),
        _ => Err(Refusal::Private(record.id.clone())),
    }
}

/// Returns the envelope that `draft`'s text has from now on, and the record that it replaces.
pub fn admit(mut draft: Envelope, known: Known, writer: Reader) -> Result<(Envelope, Option<Envelope>), Refusal> {
    let Known { twins, current } = known;
    if let Some(current) = current.as_ref().filter(|it| it.digest != draft.digest || !it.is_visible_to(writer)) {
        check_removal(current, writer)?;
    }
    for twin in twins.iter().filter(|twin| !twin.standing.is_trusted()) {
        draft.standing.lower_to(&twin.standing);
    }
    let is_same = |it: &&Envelope| (&it.store, &it.key) == (&draft.store, &draft.key) && it.is_visible_to(writer);
    let record = match (twins.iter().find(|twin| is_forgotten(twin)), twins.iter().find(is_same)) {
        (Some(forgotten), _) => forgotten.clone(),
        // It keeps its age, and a trusted one cannot be pulled down by being repeated in bad company.
        (None, Some(same)) => {
            // But it lost that trust when it was overwritten, or a page could bring back what the user has corrected.
            let is_trusted = same.standing.is_trusted() && same.replaced_by.is_none();
            let mut same = Envelope { replaced_by: None, deleted: false, ..same.clone() };
            if !is_trusted {
                same.standing.lower_to(&draft.standing);
            }
            same
        }
        (None, None) => draft,
    };
    let replaced =
        current.filter(|it| it.id != record.id).map(|it| Envelope { replaced_by: Some(record.id.clone()), ..it });
    Ok((record, replaced))
}

/// Returns the envelope of a text that a store gave back. If it is none that we know, that is `blank` filled in.
pub fn recognise(mut blank: Envelope, known: Known, reader: Reader) -> Result<Envelope, Withheld> {
    let Known { twins, current } = known;
    let changed_from = current.filter(|it| it.digest != blank.digest);
    if twins.iter().chain(changed_from.iter().filter(|it| !it.deleted)).any(is_forgotten) {
        return Err(Withheld::Forgotten);
    }
    let is_hidden = |record: &Envelope| !record.is_visible_to(reader);
    if changed_from.as_ref().is_some_and(is_hidden) || (!twins.is_empty() && twins.iter().all(is_hidden)) {
        return Err(Withheld::Private);
    }

    // A store may give a text its key only after it is written, and a reader may not be told the key.
    let fits = |it: &&Envelope| {
        let has_key = it.key == blank.key || (changed_from.is_none() && (it.key.is_none() || blank.key.is_none()));
        it.store == blank.store && has_key && !is_hidden(it)
    };
    let merit = |it: &&Envelope| {
        (it.is_current(), it.key == blank.key, it.standing.review == Review::Promoted, it.standing.authority)
    };
    if let Some(found) = twins.iter().filter(fits).max_by_key(merit) {
        let mut found = found.clone();
        if found.replaced_by.is_some() {
            found.standing.review = Review::Needed;
            mark_changed(&mut found.standing);
        }
        return Ok(found);
    }

    blank.standing = Standing::unknown();
    for related in twins.iter().chain(&changed_from) {
        blank.standing.lower_to(&related.standing);
    }
    if let Some(source) = changed_from.as_ref().or(twins.iter().find(|it| !is_hidden(it))) {
        (blank.kind, blank.visibility, blank.writer) = (source.kind, source.visibility, source.writer.clone());
    }
    if changed_from.is_some() {
        mark_changed(&mut blank.standing);
    }
    Ok(blank)
}

fn mark_changed(standing: &mut Standing) {
    standing.lower_to(&Standing::unknown());
    standing.verification = Verification::Changed;
    standing.warnings.insert("changed".into());
}
