//! What the MCP proxy passes on can be read in only one way.

use std::collections::HashMap;

use serde_json::{Value, json};
use sinkwatch_mcp::{outline, spelling, texts, wire};

pub fn seeds() -> [Value; 2] {
    let schema = json!({"properties": {"to": {"anyOf": [{"items": {"$ref": "#"}}]}}});
    let content = json!([{"type": "text", "text": "{\"a\": \"b\"}"}, {"mimeType": "image/png", "data": "AA"}]);
    [
        json!({"id": 1, "method": "tools/call", "params": {"arguments": {"to": [{"To": 1}]}, "schema": schema}}),
        json!({"id": "1", "result": {"content": content, "structuredContent": {"a": "b"}}}),
    ]
}

pub fn check(mut input: &[u8]) {
    for message in std::iter::from_fn(|| wire::next(&mut input).unwrap()).flatten().flatten() {
        let body = message.body().clone();
        let line = message.into_line();
        assert!(line.ends_with(b"\n") && !line.trim_ascii_end().iter().any(|byte| b"\r\n".contains(byte)));
        serde_json::from_slice::<wire::Distinct>(&line).unwrap();
        let again: Value = serde_json::from_slice(&line).unwrap();
        assert_eq!(
            [&again["method"], &again["params"]["name"]].map(Value::as_str),
            [&body["method"], &body["params"]["name"]].map(Value::as_str)
        );

        spelling::in_arguments(&body["params"]["arguments"], &body["params"]["schema"]);
        assert!(texts::pieces(&texts::shown(&body["result"])).next().is_some());
        let outline = outline::outline(&outline::found(&body["result"]), &HashMap::new());
        assert!(outline::strings(&outline).is_empty(), "a record is left in {outline}");
    }
}
