//! Finds comparisons that are valid CEL, but can never hold.

use super::Expression;
use crate::condition::functions::Function;
use crate::condition::value::Value;

/// The name of a fact that is a list of names, if that is what `expression` gives.
fn list_of_names(expression: &Expression) -> Option<&str> {
    let Expression::Index(parts) = expression else { return None };
    let [Expression::Call(Function::Shell | Function::Sql, _), Expression::Literal(Value::Text(fact))] = &**parts
    else {
        return None;
    };
    ["statements", "tables", "unbounded_tables", "functions", "programs"].contains(&&**fact).then_some(fact)
}

/// The problem, and what to write instead.
pub(super) fn find(expression: &Expression) -> Option<(String, String)> {
    match expression {
        Expression::Binary(operator, sides) => {
            let ([Expression::Literal(Value::Text(name)), list] | [list, Expression::Literal(Value::Text(name))]) =
                &**sides
            else {
                return None;
            };
            let fact = list_of_names(list)?;
            let meant = match fact {
                "programs" => name.split(' ').next()?.rsplit('/').next()?.to_owned(),
                "statements" => name.split(' ').next()?.to_lowercase(),
                _ => name.rsplit('.').next()?.to_lowercase(),
            };
            let problem = match *operator {
                "in" if meant != **name => format!("`{fact}` never has `{name}`"),
                "==" | "!=" => format!("`{fact}` is a list, and never equals a string"),
                _ => return None,
            };
            Some((problem, format!("write `'{meant}' in ….{fact}`")))
        }
        Expression::Matches(_, pattern) if pattern.as_str().contains('\u{8}') => {
            let raw = pattern.as_str().replace('\u{8}', r"\b");
            Some((r"in a plain string `\b` is a backspace".into(), format!("write `r'{raw}'`")))
        }
        _ => None,
    }
}
