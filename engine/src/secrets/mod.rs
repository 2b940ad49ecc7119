//! Follows secrets by their values. docs/guides/secrets.md says what that promises.
//!
//! [`values`] picks them out of variables and files. A [`Vault`] keeps their fingerprints, and finds them again in text
//! and, through [`contents`], in files. [`handling`] says which of them a call has to do with.

mod contents;
mod handling;
mod values;
mod vault;

pub use self::contents::Contents;
pub use self::handling::{Files, Variable, handled};
pub use self::values::{
    Found, Kept, assignments, found_in_credentials, found_in_file, found_in_variables, hide_assignments,
};
pub use self::vault::{Secret, Vault};
