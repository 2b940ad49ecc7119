//! The `when` of a rule: an expression in a subset of CEL, with functions that parse shell commands and SQL.
//!
//! Names are checked when the policy is read. What goes wrong later depends on the model's input, so the gate takes any
//! such fault for a match.

mod functions;
mod interpreter;
mod lexer;
mod parser;
pub(crate) mod shell;
mod sql;
mod value;

use std::sync::Arc;

pub(crate) use self::interpreter::Interpreter;
use self::parser::Expression;
pub(crate) use self::value::Value;
use crate::diagnostic::Flaw;

/// Why an expression has no value.
pub(crate) type Fault = String;

#[derive(Clone, Debug)]
pub(crate) struct Condition {
    expression: Arc<Expression>,
    /// It mentions `value`, and so holds or not for each value of a field.
    pub per_value: bool,
}

impl Condition {
    pub fn parse(text: &str) -> Result<Self, Flaw> {
        parser::parse(text).map(|(expression, per_value)| Self { expression: Arc::new(expression), per_value })
    }
}
