//! Reads the loose ends of JSON that models and JavaScript leave.

use serde_json::{Map, Value};

/// JavaScript cuts long text in the middle of a character, and serde refuses the half that is left. A page could so
/// keep itself from being recorded.
pub fn mend_surrogates(json: &mut [u8]) {
    let unit = |json: &[u8], at: usize| {
        let digits = json.get(at..at + 6)?.strip_prefix(br"\u")?;
        u16::from_str_radix(str::from_utf8(digits).ok()?, 16).ok()
    };
    let mut at = 0;
    while at < json.len() {
        at += match unit(json, at) {
            Some(0xd800..=0xdbff) if matches!(unit(json, at + 6), Some(0xdc00..=0xdfff)) => 12,
            Some(0xd800..=0xdfff) => {
                json[at..at + 6].copy_from_slice(br"\ufffd");
                6
            }
            _ if json[at] == b'\\' => 2,
            _ => 1,
        };
    }
}

/// Models do write arguments that are not a JSON object. Those are judged as one argument, named `arguments`.
pub(super) fn arguments(written: &Value) -> Map<String, Value> {
    let parsed = written.as_str().and_then(|text| {
        let mut bytes = Vec::from(text);
        mend_surrogates(&mut bytes);
        serde_json::from_slice(&bytes).ok()
    });
    match parsed.unwrap_or_else(|| written.clone()) {
        Value::Object(args) => args,
        Value::Null => Map::new(),
        other => single("arguments", other),
    }
}

pub(super) fn single(name: &str, value: Value) -> Map<String, Value> {
    Map::from_iter([(name.to_owned(), value)])
}

/// The first of these members that `value` has, or else null. `keys` has spaces between them.
pub fn member<'v>(value: &'v Value, keys: &str) -> &'v Value {
    keys.split(' ').map(|key| &value[key]).find(|it| !it.is_null()).unwrap_or(&Value::Null)
}

/// The items of a list, or else the value alone.
pub fn items(value: &Value) -> &[Value] {
    match value {
        Value::Array(items) => items,
        Value::Null => &[],
        _ => std::slice::from_ref(value),
    }
}
