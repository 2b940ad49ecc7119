//! Decides how far a stored memory can be trusted, and how it is shown to a model.
//!
//! A record's text is in the user's store, and its [`Envelope`] in ours. [`appraise`] gives a new text its
//! [`Standing`], [`admit`] files it among the records that are known, and [`recognise`] finds it again. [`rank`] and
//! [`fence`] make a pack.

mod appraisal;
mod envelope;
mod fence;
mod filing;
mod ranking;

pub use self::appraisal::{Appraisal, Circumstances, appraise};
pub use self::envelope::{Authority, Envelope, Reader, Review, Standing, Statement, Verification, Visibility, Writer};
pub use self::fence::{RULE, fence, quote, spell};
pub use self::filing::{Known, Refusal, Withheld, admit, check_removal, recognise};
pub use self::ranking::{Candidate, DEFAULT_STALE_AFTER, Ranked, rank};
pub use crate::provenance::scan;
