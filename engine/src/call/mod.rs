//! A tool call, as it is put to the gate.

mod arguments;
mod circumstances;

use serde_json::{Map, Value};

pub(crate) use self::arguments::{Arguments, Leaf};
pub use self::arguments::{Declared, PathStep};
pub use self::circumstances::{Basis, Circumstances, Handled, Setting};
use crate::label::Labels;
use crate::provenance::Moment;

#[derive(Clone, Copy, Debug)]
pub struct ToolCall<'a> {
    pub id: &'a str,
    pub agent: &'a str,
    pub session: &'a str,
    pub tool: &'a str,
    pub args: &'a Map<String, Value>,
    pub declared: &'a [Declared],
    /// The labels of the call that a sealed sender belongs to. Every value carries them, but they vouch for none.
    pub inherited: &'a Labels,
    pub circumstances: &'a Circumstances,
    pub now: Moment,
}
