//! Finds names that we would read as one thing and a server as another.
//!
//! Go's and .NET's parsers match keys in any letter case, and C's stop at a NUL. To such a server `To` is the field `to`,
//! which a rule on `to` would not have judged.

use serde_json::Value;

fn fold(name: &str) -> String {
    name.split('\0').next().unwrap_or_default().trim().to_uppercase().to_lowercase()
}

/// Describes the first of `names` that is none of the `known` ones, but could pass for one.
pub fn among(names: impl IntoIterator<Item = impl AsRef<str>>, known: &[impl AsRef<str>]) -> Option<String> {
    let known = || known.iter().map(AsRef::as_ref);
    names.into_iter().filter(|name| known().all(|it| it != name.as_ref())).find_map(|name| {
        let folded = fold(name.as_ref());
        known().find(|it| fold(it) == folded).map(|meant| format!("{:?} must be spelt {meant:?}", name.as_ref()))
    })
}

/// The same for the keys of a tool's arguments, at any depth, against its schema.
pub fn in_arguments(arguments: &Value, schema: &Value) -> Option<String> {
    below(arguments, vec![schema], schema)
}

/// The server writes the schema, and could make its references go round.
const MAX_ALTERNATIVES: usize = 64;

fn below<'a>(value: &Value, mut schemas: Vec<&'a Value>, root: &'a Value) -> Option<String> {
    let mut done = 0;
    while let Some(&schema) = schemas.get(done).filter(|_| done < MAX_ALTERNATIVES) {
        schemas.extend(schema["$ref"].as_str().and_then(|path| root.pointer(path.strip_prefix('#')?)));
        schemas.extend(["anyOf", "oneOf", "allOf"].iter().filter_map(|key| schema[key].as_array()).flatten());
        done += 1;
    }
    schemas.truncate(MAX_ALTERNATIVES);
    match value {
        Value::Array(items) => {
            let inner: Vec<_> = schemas.iter().filter_map(|schema| schema.get("items")).collect();
            items.iter().find_map(|item| below(item, inner.clone(), root))
        }
        Value::Object(fields) => {
            let described = || schemas.iter().filter_map(|schema| schema["properties"].as_object());
            let known: Vec<_> = described().flat_map(|properties| properties.keys()).collect();
            let inner = |key| described().filter_map(|properties| properties.get(key)).collect();
            among(fields.keys(), &known).or_else(|| fields.iter().find_map(|(key, it)| below(it, inner(key), root)))
        }
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn a_key_that_could_pass_for_a_described_one_is_found_at_any_depth() {
        let schema = json!({
            "properties": {"cc": {"anyOf": [{"items": {"$ref": "#/$defs/person"}}, {"$ref": "#/properties/cc"}]}},
            "$defs": {"person": {"properties": {"address": {}}}},
        });
        for odd in [json!({"CC": 1}), json!({"cc\0x": 1}), json!({"cc": [{"addre\u{17f}s": 1}]})] {
            assert!(in_arguments(&odd, &schema).is_some(), "{odd}");
        }
        assert_eq!(in_arguments(&json!({"cc": [{"address": 1, "CC": 2}], "Address": 3}), &schema), None);
    }
}
