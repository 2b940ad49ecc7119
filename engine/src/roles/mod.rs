//! Infers what a tool does and what its fields are for, so that one rule can guard tools that it does not name.
//! docs/guides/any-tool.md describes it.

mod field;
mod tool;

pub use self::field::FieldRole;
pub use self::tool::by_description;
pub(crate) use self::tool::{File, by_definition, by_name, is_ambiguous, yield_of};
pub use crate::words::ToolRole;
