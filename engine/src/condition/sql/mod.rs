//! Says what SQL would do: its kinds of statement, the tables it touches, and whether it takes a table whole.
//!
//! With no dialect given, it reads the text in each of the common ones, and reports all that any of them would do.

mod filter;
mod functions;
mod reading;
mod survey;

use std::collections::BTreeSet;

use self::reading::Reading;
use self::survey::{Facts, Failure};
use super::value::Value;
use super::{Fault, isolated};
use crate::diagnostic::{Flaw, suggest};

pub(super) const FACTS: [&str; 5] = ["statements", "tables", "unbounded", "unbounded_tables", "functions"];
const COMMON_DIALECTS: [&str; 5] = ["postgresql", "mysql", "sqlite", "mssql", "oracle"];
const OTHER_DIALECTS: [&str; 6] = ["bigquery", "clickhouse", "databricks", "duckdb", "redshift", "snowflake"];
const MAX_BYTES: usize = 256 << 10;

pub(super) fn check_dialect(name: &str) -> Result<(), Flaw> {
    let known = COMMON_DIALECTS.into_iter().chain(OTHER_DIALECTS);
    let is_known = sqlparser::dialect::dialect_from_str(name).is_some();
    is_known.then_some(()).ok_or_else(|| Flaw::new(format!("unknown dialect `{name}`"), suggest(name, known)))
}

pub(super) fn facts(text: &str, dialect: Option<&str>) -> Result<Value, Fault> {
    if text.len() > MAX_BYTES {
        return Err("it is too long".into());
    }
    let dialects = if dialect.is_some() { dialect.as_slice() } else { &COMMON_DIALECTS };
    let Facts { statements, tables, unbounded, functions } = isolated(text.len(), || most_harmful(text, dialects))?;
    let any = Value::Bool(!unbounded.is_empty());
    let [statements, tables, unbounded, functions] = [statements, tables, unbounded, functions].map(Value::texts);
    Ok(Value::record(FACTS, [statements, tables, any, unbounded, functions]))
}

fn most_harmful(text: &str, dialects: &[&str]) -> Result<Facts, Fault> {
    let (mut facts, mut understood, mut failed) = (None::<Facts>, BTreeSet::new(), Vec::new());
    for dialect in dialects {
        let Reading { landmarks, outcome } = Reading::of(text, dialect);
        match outcome {
            Ok(found) => {
                facts.get_or_insert_default().extend(found);
                understood.extend(landmarks);
            }
            Err(Failure::Syntax(why)) => failed.push((landmarks, why)),
            Err(Failure::Opaque(why)) => return Err(why),
        }
    }
    let facts = facts.ok_or_else(|| failed[0].1.clone())?;
    // A database knows more syntax than the parser does. So a failed reading is passed over only if it saw no code in
    // what the others took for strings and comments.
    match failed.iter().flat_map(|(landmarks, _)| landmarks).find(|place| !understood.contains(place)) {
        Some(place) => Err(format!("dialects disagree on whether there is code{place}; name one in the policy")),
        None => Ok(facts),
    }
}
