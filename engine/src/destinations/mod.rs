//! Decides where a call may go. docs/guides/destinations.md says what makes a destination known.
//!
//! The gate asks about the destinations that a call [names](naming). For all others it gives the kernel a list of
//! [`Grant`]s: those of the call, and those of its [session](session_grants).

pub(crate) mod naming;
mod project;
mod session;

use serde::{Deserialize, Serialize};
use sinkwatch_common::grants::Rights;

pub(crate) use self::session::rights_in;
pub use self::session::{distrusted, is_wary, rights_of, session_grants};
pub use crate::call::{Basis, Circumstances, Handled, Setting};
pub use crate::place::{NoPlace, Place, repository};
use crate::provenance::Mention;

/// What the kernel is told of one destination, or with none of all.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Grant {
    pub place: Option<Place>,
    pub rights: Rights,
}

/// A destination that a rule objects to.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Question {
    pub destination: Place,
    /// The call holds a secret.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub with_secret: bool,
    /// None if no observed text names it.
    pub named_by: Option<Mention>,
}

impl Question {
    /// What a yes gives to the call.
    pub fn grant(&self) -> Grant {
        let rights = if self.with_secret { Rights::ALL } else { Rights::KNOWN | Rights::REMOTE };
        Grant { place: Some(self.destination.clone()), rights }
    }

    /// Whoever wrote the text chose these words, so they are quoted.
    pub fn describe(&self) -> String {
        let Some(Mention { sources, tool, origin, line, .. }) = &self.named_by else {
            if self.with_secret {
                return format!(
                    "{} is not known as a service of the secret that this call has read.",
                    self.destination
                );
            }
            return format!(
                "{} is not named in any text that was observed: the model or a program chose it.",
                self.destination
            );
        };
        let sources = sources.iter().map(|label| label.as_str()).collect::<Vec<_>>().join(", ");
        let tool = tool.as_ref().map_or_else(|| "text".into(), |tool| format!("the result of {tool:?}"));
        let origin = origin.as_ref().map(|origin| format!(" on {origin:?}")).unwrap_or_default();
        format!("{} was named by {tool}{origin} ({sources}): {line:?}", self.destination)
    }
}
