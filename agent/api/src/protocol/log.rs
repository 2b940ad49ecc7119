//! How a user who cannot open the store asks for their own part of the log.

use serde::{Deserialize, Serialize};

use crate::filter::Filter;

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(tag = "query", rename_all = "lowercase", deny_unknown_fields)]
pub enum LogQuery {
    /// The output is an [`EventPage`](crate::record::EventPage), as JSON.
    Events { filter: Box<Filter>, after: i64 },
    /// The output is what `sinkwatch explain` prints. `styled` is for a terminal.
    Explain { subject: String, json: bool, styled: bool },
}

/// The daemon passes it on unread, so that its thread does not pay for parsing it.
#[derive(Serialize, Deserialize)]
pub struct LogAnswer {
    pub output: String,
}
