//! Gives a text that is about to be stored its standing, from where it can be traced to. Its writer has no say.

use super::envelope::{Authority, Review, Standing, Verification};
use crate::label::{Label, Labels};
use crate::provenance::scan::{Match, redact, scan};
use crate::provenance::{Evidence, Ledger, Moment, Tracer};

/// What is known about a writer besides its session.
#[derive(Clone, Debug, Default)]
pub struct Circumstances {
    /// Those of the call that writes.
    pub labels: Labels,
    /// For a sealed process, what the session of its call has seen.
    pub sealed_after: Option<Labels>,
    pub now: Moment,
}

#[derive(Clone, Debug)]
pub struct Appraisal {
    pub standing: Standing,
    /// What to store.
    pub text: String,
    /// What was replaced in it.
    pub removed: Vec<Match>,
    pub evidence: Vec<Evidence>,
}

impl Standing {
    /// Replaces the injection shapes in an import, and notes a warning for each.
    pub fn screen(&mut self, text: &str) -> (String, Vec<Match>) {
        let removed = if self.review == Review::Needed { scan(text) } else { Vec::new() };
        self.warnings.extend(removed.iter().map(|it| it.shape.as_str().to_owned()));
        (redact(text, &removed), removed)
    }
}

fn is_outside(label: &Label) -> bool {
    !label.is_user() && !label.is_model()
}

/// Each text comes with the source that its writer admits to, which can only add to what is traced.
pub fn appraise<'t>(
    ledger: &Ledger,
    circumstances: &Circumstances,
    texts: impl IntoIterator<Item = (&'t str, Option<Label>)>,
) -> Vec<Appraisal> {
    let Circumstances { labels: of_call, sealed_after, now } = circumstances;
    let mut tracer = Tracer::new(ledger);
    let appraise = |(text, source): (&str, Option<Label>)| {
        let origin = tracer.trace(text.trim(), false);
        let added = of_call.iter().chain(&source).filter(|label| is_outside(label));
        let labels: Labels = origin.labels().chain(added).cloned().collect();
        let paraphrased = labels.iter().any(Label::is_model).then(|| ledger.seen());
        let after: Labels =
            paraphrased.into_iter().chain(sealed_after).flatten().filter(|it| is_outside(it)).cloned().collect();
        // A sealed process may have read anything.
        let (authority, review) = if sealed_after.is_some() || !after.is_empty() || labels.iter().any(is_outside) {
            (Authority::Imported, Review::Needed)
        } else if origin.is_users() {
            (Authority::User, Review::NotNeeded)
        } else {
            (Authority::Agent, Review::NotNeeded)
        };
        let verification = if origin.is_traced() { Verification::Traced } else { Verification::Unverified };
        let mut standing = Standing { authority, review, verification, labels, after, ..Standing::default() };
        let (text, removed) = standing.screen(text);
        let evidence = origin.sightings.iter().map(|sighting| sighting.evidence("text", *now)).collect();
        Appraisal { standing, text, removed, evidence }
    };
    texts.into_iter().map(appraise).collect()
}
