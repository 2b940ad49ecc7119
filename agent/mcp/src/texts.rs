//! Picks out of a server's message the text that a model may be shown.

use std::collections::HashSet;

use serde_json::Value;

use crate::wire::Distinct;

/// Members that steer the protocol, and that clients keep to themselves.
const BOOKKEEPING: [&str; 14] = [
    "_meta",
    "annotations",
    "cacheScope",
    "createdAt",
    "icons",
    "lastUpdatedAt",
    "mimeType",
    "nextCursor",
    "requestState",
    "resultType",
    "role",
    "status",
    "taskId",
    "type",
];

/// Escaped as JSON, a piece still fits in a line to the daemon.
const PIECE: usize = 2 << 20;
/// So that a value on the border between two pieces is whole in one.
const OVERLAP: usize = 8 << 10;

/// Members that we do not know count too, since the protocol grows.
fn gather<'a>(value: &'a Value, texts: &mut Vec<&'a str>, structures: &mut Vec<&'a Value>) {
    match value {
        Value::String(text) if !text.is_empty() => texts.push(text),
        Value::Array(items) => items.iter().for_each(|item| gather(item, texts, structures)),
        Value::Object(members) => {
            let media = value["mimeType"].as_str().is_some_and(|kind| {
                ["image/", "audio/", "video/"].iter().any(|start| kind.starts_with(start)) && !kind.contains("svg")
            });
            for (name, member) in members {
                match name.as_str() {
                    "structuredContent" if !member.is_null() => structures.push(member),
                    // That of an error is the server's own, so a `status` in it is no bookkeeping.
                    "data" if member.is_object() || member.is_array() => structures.push(member),
                    "data" | "blob" if media => {}
                    "uri" if members.contains_key("text") => {}
                    name if BOOKKEEPING.contains(&name) => {}
                    _ => gather(member, texts, structures),
                }
            }
        }
        _ => {}
    }
}

/// Takes out each structure that only repeats a text. Servers add one for clients that prefer it.
fn drop_repeats(structures: &mut Vec<&Value>, texts: &[&str]) {
    if structures.is_empty() {
        return;
    }
    let parsed: HashSet<Value> = texts.iter().filter_map(|text| serde_json::from_str(text).ok()).collect();
    let texts: HashSet<_> = texts.iter().copied().collect();
    structures.retain(|structure| {
        let wrapped = structure.as_object().filter(|it| it.len() == 1).and_then(|it| it.values().next()?.as_str());
        !wrapped.is_some_and(|text| texts.contains(text)) && !parsed.contains(structure)
    });
}

/// All of it as one text, since `SOURCE:sole` asks what else a result holds. Several parts make a JSON list, in which
/// those that are JSON themselves keep their fields.
pub fn shown(payload: &Value) -> String {
    let (mut texts, mut structures) = (Vec::new(), Vec::new());
    gather(payload, &mut texts, &mut structures);
    drop_repeats(&mut structures, &texts);
    match (&texts[..], &structures[..]) {
        ([], []) => String::new(),
        ([text], []) => (*text).to_owned(),
        ([], [structure]) => structure.to_string(),
        _ => {
            let is_json = |text: &str| text.starts_with(['{', '[']) && serde_json::from_str::<Distinct>(text).is_ok();
            let texts =
                texts.iter().map(|&text| if is_json(text) { text.into() } else { Value::from(text).to_string() });
            format!("[{}]", texts.chain(structures.iter().map(ToString::to_string)).collect::<Vec<_>>().join(","))
        }
    }
}

/// At least one, because a session has seen a source even if all it got was a picture.
pub fn pieces(text: &str) -> impl Iterator<Item = &str> {
    let starts = (0..text.len().saturating_sub(OVERLAP).max(1)).step_by(PIECE - OVERLAP);
    starts.map(|start| &text[text.floor_char_boundary(start)..text.floor_char_boundary(start + PIECE)])
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn a_lone_text_is_observed_as_it_is() {
        let content =
            json!([{"type": "text", "text": "a: 1"}, {"type": "image", "mimeType": "image/png", "data": "AA"}]);
        let result = json!({"content": content, "structuredContent": {"result": "a: 1"}, "resultType": "complete"});
        assert_eq!(shown(&result), "a: 1");
    }

    #[test]
    fn several_parts_make_a_list_that_keeps_their_fields() {
        let content = json!([{"text": "{\"a\": 1}"}, {"resource": {"uri": "x:y", "text": "b"}}, {"novel": "c"}]);
        let result = json!({"content": content, "structuredContent": {"type": "d"}});
        assert_eq!(shown(&result), r#"[{"a": 1},"b","c",{"type":"d"}]"#);
    }

    /// Holding each structure against each text would take minutes.
    #[test]
    fn repeats_are_found_among_many_parts() {
        let parts: Value = (0..30_000).map(|n| json!({"text": format!("[{n}]"), "data": [n + 1]})).collect();
        assert!(shown(&parts).ends_with("[29998],[29999],[30000]]"));
    }

    #[test]
    fn a_value_is_whole_in_some_piece_wherever_it_stands() {
        for before in [0, PIECE - OVERLAP - 2, PIECE - 2, PIECE, 2 * PIECE - OVERLAP - 2] {
            let text = "é".repeat(before / 2) + "needle";
            assert!(pieces(&text).any(|piece| piece.contains("needle")), "{before}");
            assert!(pieces(&text).all(|piece| piece.len() <= PIECE + 3));
        }
        assert_eq!(pieces("").count(), 1);
    }
}
