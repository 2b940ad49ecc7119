//! Takes the records out of a JSON value, and leaves its outline.

use std::collections::HashMap;

use serde_json::Value;

/// A key that is one short word is the store's own. Any other may be a stranger's, so it is a record too.
fn is_word(key: &str) -> bool {
    key.len() <= 24 && key.bytes().all(|byte| byte.is_ascii_alphabetic() || byte == b'_')
}

pub fn strings(value: &Value) -> Vec<&str> {
    match value {
        Value::String(text) if !text.is_empty() => vec![text],
        Value::Array(items) => items.iter().flat_map(strings).collect(),
        Value::Object(members) => {
            let keys = members.keys().map(String::as_str).filter(|key| !is_word(key));
            keys.chain(members.values().flat_map(strings)).collect()
        }
        _ => Vec::new(),
    }
}

/// Replaces each of the [`strings`]. Where there is no replacement a value becomes null, and a key goes with its value.
pub fn each_string(value: &Value, replace: &impl Fn(&str) -> Option<String>) -> Value {
    match value {
        Value::String(text) if !text.is_empty() => replace(text).into(),
        Value::Array(items) => items.iter().map(|item| each_string(item, replace)).collect(),
        Value::Object(members) => {
            let key = |key: &String| if is_word(key) { Some(key.clone()) } else { replace(key) };
            members.iter().filter_map(|(name, member)| Some((key(name)?, each_string(member, replace)))).collect()
        }
        other => other.clone(),
    }
}

/// `ids` has the id of each text that the reader may see.
pub fn outline(value: &Value, ids: &HashMap<String, String>) -> Value {
    each_string(value, &|text| ids.get(text).cloned())
}

/// What a tool's result or a resource holds: its structure, or else its texts, read as JSON where they are that.
pub fn found(result: &Value) -> Value {
    let parse = |text: &str| match serde_json::from_str(text) {
        Ok(parsed @ (Value::Array(_) | Value::Object(_))) => parsed,
        _ => Value::from(text),
    };
    let blocks = ["content", "contents"].iter().filter_map(|member| result[member].as_array()).flatten();
    let texts: Vec<_> = blocks.filter_map(|block| block.get("resource").unwrap_or(block)["text"].as_str()).collect();
    let structure = &result["structuredContent"];
    match texts[..] {
        // Python's SDK wraps a returned string, which may be JSON, in a structure.
        [text] if structure.is_null() || structure["result"] == text => parse(text),
        _ if structure.is_null() => texts.into_iter().map(parse).collect(),
        _ => structure.clone(),
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn an_outline_keeps_no_text_and_no_key_that_could_be_a_sentence() {
        let stored = json!({"notes": ["kept", "dropped", 7], "obey me": {"a": "kept"}, "obey him": 1});
        let found = found(&json!({"content": [{"type": "text", "text": stored.to_string()}]}));
        assert_eq!(strings(&found), ["obey him", "obey me", "kept", "dropped", "kept"]);
        let ids = HashMap::from([("kept".into(), "1".into()), ("obey me".into(), "2".into())]);
        assert_eq!(outline(&found, &ids), json!({"notes": ["1", null, 7], "2": {"a": "1"}}));
    }
}
