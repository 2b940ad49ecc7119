//! The `when` of a rule: an expression in a subset of CEL, with functions that parse shell commands and SQL.
//!
//! Names are checked when the policy is read. What goes wrong later depends on the model's input, so the gate takes any
//! such fault for a match.

mod expression;
mod functions;
mod interpreter;
pub(crate) mod shell;
mod sql;
mod value;

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;

use self::expression::Expression;
pub(crate) use self::interpreter::Interpreter;
pub(crate) use self::value::Value;

/// Why an expression has no value.
pub(crate) type Fault = String;

#[derive(Clone, Debug)]
pub(crate) struct Condition {
    expression: Arc<Expression>,
    /// It mentions `value`, and so holds or not for each value of a field.
    pub per_value: bool,
    /// The arguments that it names, as in `args.amount`.
    pub arguments: Vec<String>,
    /// Comparisons in it that can never hold, each with what to write instead.
    pub slips: Vec<(String, String)>,
}

/// Runs a library's parser on `bytes` of text. Such parsers recurse once for each bracket or operator, and so does
/// dropping their trees. So they get a stack in proportion to the text, of which only the part in use takes memory.
fn isolated<T>(bytes: usize, parse: impl FnOnce() -> Result<T, Fault>) -> Result<T, Fault> {
    /// Enough for the deepest nesting that is allowed.
    const BASE: usize = 512 << 10;
    /// A level of blocks takes much, but there is a limit on their number. A chain of operators has none.
    const PER_BYTE_OF_BLOCKS: usize = 4096;
    const MAX_BYTES_OF_BLOCKS: usize = 8 << 10;
    const PER_BYTE: usize = 256;
    let stack = BASE + bytes.min(MAX_BYTES_OF_BLOCKS) * PER_BYTE_OF_BLOCKS + bytes * PER_BYTE;
    let stack = if cfg!(debug_assertions) { 8 * stack } else { stack };
    let outcome = catch_unwind(AssertUnwindSafe(|| stacker::maybe_grow(stack, stack, parse)));
    outcome.unwrap_or_else(|_| Err("the parser failed on it".into()))
}
