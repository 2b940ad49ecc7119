//! A `when`, and after the separator the arguments of a call.

use serde_json::json;

use crate::machine::Condition;
use crate::{Target, seeds, two_texts};

pub const TARGET: Target = Target { name: "condition", seeds, check };

fn seeds() -> Vec<Vec<u8>> {
    let args = json!({"n": 5, "x": 1.5, "s": "a,b", "to": ["ann", "bob"], "m": {"k": null}}).to_string();
    let written = seeds::strings(&["engine/tests/engine/conditions.rs"]);
    seeds::bytes(written.iter().filter(|it| Condition::parse(it).is_ok()).map(|it| seeds::pair(it, &args)))
}

fn check(input: &[u8]) {
    let (text, args) = two_texts(input);
    let condition = match Condition::parse(&text) {
        Ok(condition) => condition,
        Err(errors) => return assert!(errors.0[0].help.is_some(), "{errors}"),
    };
    let args = serde_json::from_str(&args).unwrap_or_else(|_| json!({"s": args}));
    let holds = condition.holds(&args);
    // With `value`, each of the two may hold for another value.
    if let Some(holds) = holds.filter(|_| !text.contains("value"))
        && let Ok(opposite) = Condition::parse(&format!("!({text}\n)"))
    {
        assert_ne!(opposite.holds(&args), Some(holds));
    }
}
