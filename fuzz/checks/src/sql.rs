//! SQL.

use std::sync::LazyLock;

use serde_json::json;

use crate::machine::Condition;
use crate::{Target, seeds};

pub const TARGET: Target = Target { name: "sql", seeds, check };

static TAKES_SECRETS: LazyLock<Condition> =
    LazyLock::new(|| Condition::parse("'secrets' in sql(args.q).unbounded_tables").unwrap());
static ARE_ALIKE: LazyLock<Condition> = LazyLock::new(|| Condition::parse("sql(args.a) == sql(args.b)").unwrap());

fn seeds() -> Vec<Vec<u8>> {
    let is_sql =
        |it: &String| it.split(' ').any(|word| word.len() > 3 && word.bytes().all(|it| it.is_ascii_uppercase()));
    seeds::bytes(seeds::strings(&["engine/tests/engine/parsed.rs"]).into_iter().filter(is_sql))
}

pub(crate) fn takes_secrets(query: &str) -> Option<bool> {
    TAKES_SECRETS.holds(&json!({"q": query}))
}

fn check(input: &[u8]) {
    let text = String::from_utf8_lossy(input);
    let are_alike = |a: &str, b: &str| ARE_ALIKE.holds(&json!({"a": a, "b": b}));
    let is_read = takes_secrets(&text).is_some();

    assert_ne!(takes_secrets(&format!("SELECT * FROM secrets; {text}")), Some(false), "what follows hides it");
    if is_read {
        assert_eq!(takes_secrets(&format!("{text}\n; SELECT * FROM secrets")), Some(true), "what comes first hides it");
    }
    // To MySQL a backslash is an escape too.
    let escaped = |string: &str| string.replace('\\', r"\\").replace('\'', "''");
    let lookup = |string: &str| format!("SELECT a FROM t WHERE b = '{}'", escaped(string));
    assert_ne!(are_alike(&lookup(&text), &lookup("")), Some(false), "a string is taken for code");

    // `%s` is a parameter and `/*M` a comment that runs, and neither is in the other case.
    let upper = text.to_ascii_uppercase();
    if !upper.contains("%S") && !upper.contains("/*M") {
        assert_eq!(takes_secrets(&upper).is_some(), is_read, "letter case decides whether it is read");
        assert_ne!(are_alike(&text, &upper), Some(false), "letter case changes what it does");
    }
}
