//! The functions and operators of an expression.

use std::cmp::Ordering;

use super::value::Value;
use super::{Fault, shell, sql};
use crate::provenance::number;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Function {
    Size,
    Contains,
    StartsWith,
    EndsWith,
    LowerAscii,
    Trim,
    Split,
    Int,
    Double,
    String,
    Shell,
    Sql,
}

/// Each with the number of its arguments.
pub(super) const FUNCTIONS: [(&str, Function, usize); 12] = [
    ("size", Function::Size, 1),
    ("contains", Function::Contains, 2),
    ("startsWith", Function::StartsWith, 2),
    ("endsWith", Function::EndsWith, 2),
    ("lowerAscii", Function::LowerAscii, 1),
    ("trim", Function::Trim, 1),
    ("split", Function::Split, 2),
    ("int", Function::Int, 1),
    ("double", Function::Double, 1),
    ("string", Function::String, 1),
    ("shell", Function::Shell, 1),
    ("sql", Function::Sql, 1),
];

/// For each byte, so that one tool call can have about 1 MiB of commands and SQL parsed.
const PARSING_COST: usize = 15;

fn count(length: usize) -> Value {
    Value::Int(i64::try_from(length).unwrap_or(i64::MAX))
}

/// What a call costs beyond the weight of its arguments, in the memory of its result or the time of parsing.
pub(super) fn overhead(function: Function, arguments: &[Value]) -> usize {
    match (function, arguments) {
        (Function::Split, [Value::Text(text), Value::Text(separator)]) => {
            text.matches(&**separator).count() * size_of::<Value>()
        }
        (Function::Shell | Function::Sql, [code, ..]) => code.weight() * PARSING_COST,
        _ => 0,
    }
}

pub(super) fn call(function: Function, arguments: &[Value]) -> Result<Value, Fault> {
    use {Function as F, Value as V};
    let not_a_number = || "a string is not a number".to_owned();
    let unreadable_sql = |why| format!("cannot read the SQL: {why}");
    Ok(match (function, arguments) {
        (F::Size, [V::Text(text)]) => count(text.chars().count()),
        (F::Size, [V::List(items)]) => count(items.len()),
        (F::Size, [V::Map(entries)]) => count(entries.len()),
        (F::Contains, [V::Text(text), V::Text(part)]) => V::Bool(text.contains(&**part)),
        (F::StartsWith, [V::Text(text), V::Text(part)]) => V::Bool(text.starts_with(&**part)),
        (F::EndsWith, [V::Text(text), V::Text(part)]) => V::Bool(text.ends_with(&**part)),
        (F::LowerAscii, [V::Text(text)]) => text.to_ascii_lowercase().as_str().into(),
        (F::Trim, [V::Text(text)]) => text.trim().into(),
        (F::Split, [V::Text(text), V::Text(separator)]) => V::texts(text.split(&**separator)),
        (F::Int, [same @ V::Int(_)]) | (F::Double, [same @ V::Double(_)]) | (F::String, [same @ V::Text(_)]) => {
            same.clone()
        }
        (F::Int, [V::Double(number)]) => V::Int(number.trunc().to_string().parse().map_err(|_| "overflow")?),
        (F::Int, [V::Text(text)]) => V::Int(text.parse().map_err(|_| not_a_number())?),
        (F::Double, [V::Int(number)]) => V::Double(*number as f64),
        (F::Double, [V::Text(text)]) => {
            V::Double(number(text).and_then(|it| it.parse().ok()).ok_or_else(not_a_number)?)
        }
        (F::String, [V::Int(number)]) => number.to_string().as_str().into(),
        (F::String, [V::Double(number)]) => number.to_string().as_str().into(),
        (F::String, [V::Bool(flag)]) => flag.to_string().as_str().into(),
        (F::Shell, [command]) => shell::facts(command).map_err(|why| format!("cannot read the command: {why}"))?,
        (F::Sql, [V::Text(text)]) => sql::facts(text, None).map_err(unreadable_sql)?,
        (F::Sql, [V::Text(text), V::Text(dialect)]) => sql::facts(text, Some(dialect)).map_err(unreadable_sql)?,
        _ => {
            let name = FUNCTIONS.iter().find(|it| it.1 == function).map_or("", |it| it.0);
            return Err(format!(
                "`{name}` does not take {}",
                arguments.iter().map(V::kind).collect::<Vec<_>>().join(" and ")
            ));
        }
    })
}

/// Any operator but `&&` and `||`.
pub(super) fn operate(operator: &str, left: &Value, right: &Value) -> Result<Value, Fault> {
    let ordered = |holds: fn(Ordering) -> bool| left.order(right).map(|order| Value::Bool(holds(order)));
    let result = match (operator, left, right) {
        ("==" | "!=", ..) => Some(Value::Bool((left == right) == (operator == "=="))),
        ("<", ..) => ordered(Ordering::is_lt),
        ("<=", ..) => ordered(Ordering::is_le),
        (">", ..) => ordered(Ordering::is_gt),
        (">=", ..) => ordered(Ordering::is_ge),
        ("in", _, Value::List(items)) => Some(Value::Bool(items.contains(left))),
        ("in", Value::Text(key), Value::Map(entries)) => Some(Value::Bool(entries.contains_key(&**key))),
        ("+", Value::Text(left), Value::Text(right)) => Some([&**left, right].concat().as_str().into()),
        ("+", Value::List(left), Value::List(right)) => Some(Value::List([&**left, right].concat().into())),
        (_, &Value::Int(left), &Value::Int(right)) => integer(operator, left, right).map(Value::Int),
        _ => left
            .as_double()
            .zip(right.as_double())
            .and_then(|(left, right)| real(operator, left, right))
            .map(Value::Double),
    };
    result.ok_or_else(|| format!("`{operator}` has no result for {} and {}", left.kind(), right.kind()))
}

fn integer(operator: &str, left: i64, right: i64) -> Option<i64> {
    match operator {
        "+" => left.checked_add(right),
        "-" => left.checked_sub(right),
        "*" => left.checked_mul(right),
        "/" => left.checked_div(right),
        "%" => left.checked_rem(right),
        _ => None,
    }
}

fn real(operator: &str, left: f64, right: f64) -> Option<f64> {
    match operator {
        "+" => Some(left + right),
        "-" => Some(left - right),
        "*" => Some(left * right),
        "/" => Some(left / right),
        _ => None,
    }
}

/// None if there is no such entry.
pub(super) fn index(subject: &Value, key: &Value) -> Result<Option<Value>, Fault> {
    match (subject, key) {
        (Value::Map(entries), Value::Text(key)) => Ok(entries.get(&**key).cloned()),
        (Value::List(items), &Value::Int(index)) => {
            Ok(usize::try_from(index).ok().and_then(|it| items.get(it)).cloned())
        }
        _ => Err(format!("{} cannot be looked up in {}", key.kind(), subject.kind())),
    }
}
