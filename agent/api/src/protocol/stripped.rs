//! What a client does with a path in a decision's `stripped`.

use serde_json::Value;
use sinkwatch_engine::PathStep;

/// None if nothing is there.
pub fn remove(value: &mut Value, path: &[PathStep]) -> Option<Value> {
    match (path, value) {
        ([PathStep::Key(key)], Value::Object(fields)) => fields.remove(key),
        ([PathStep::Index(index)], Value::Array(items)) => (*index < items.len()).then(|| items.remove(*index)),
        ([PathStep::Key(key), rest @ ..], value) => remove(value.get_mut(key)?, rest),
        ([PathStep::Index(index), rest @ ..], value) => remove(value.get_mut(index)?, rest),
        ([], _) => None,
    }
}
