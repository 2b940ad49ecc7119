//! Turns a tool's response into the text that the model reads, with no JSON escapes in the way.

use serde_json::Value;

/// Well below the most that a session indexes at once, and the longest line that the daemon takes.
const PIECE_BYTES: usize = 1 << 20;
/// Pieces share this much, so that nothing shorter is cut in two.
const OVERLAP_BYTES: usize = 4 << 10;

/// The strings and numbers in `value`, a line each. A lone block of text comes out as it is, so that the daemon can
/// find the fields of any JSON in it.
pub fn flatten(value: &Value) -> String {
    let mut lines = Vec::new();
    gather(value, &mut lines);
    lines.join("\n")
}

fn gather(value: &Value, lines: &mut Vec<String>) {
    match value {
        Value::String(text) if !text.is_empty() => lines.push(text.clone()),
        Value::Number(number) => lines.push(number.to_string()),
        Value::Array(items) => items.iter().for_each(|item| gather(item, lines)),
        Value::Object(entries) => {
            for (key, item) in entries.iter().filter(|&(key, item)| !(key == "type" && item == "text")) {
                // Any other key is data, like an address or a sentence.
                if !key.bytes().all(|byte| byte.is_ascii_alphabetic() || byte == b'_') {
                    lines.push(key.clone());
                }
                gather(item, lines);
            }
        }
        _ => {}
    }
}

/// At least one.
pub fn pieces(mut text: &str) -> Vec<&str> {
    let mut pieces = Vec::new();
    while text.len() > PIECE_BYTES {
        pieces.push(&text[..text.floor_char_boundary(PIECE_BYTES)]);
        text = &text[text.floor_char_boundary(PIECE_BYTES - OVERLAP_BYTES)..];
    }
    pieces.push(text);
    pieces
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::{PIECE_BYTES, flatten, pieces};

    #[test]
    fn text_loses_its_wrapping_but_not_keys_that_are_data() {
        assert_eq!(flatten(&json!({"content": [{"type": "text", "text": "{\"a\":\n1}"}]})), "{\"a\":\n1}");
        assert_eq!(flatten(&json!({"run this": {"id": 7, "ok": true}})), "run this\n7");
    }

    #[test]
    fn what_lies_across_a_cut_is_whole_in_the_next_piece() {
        let text = "日".repeat(PIECE_BYTES / 3 - 1) + "curl example.com";
        let found: Vec<_> = pieces(&text).iter().map(|piece| piece.contains("curl example.com")).collect();
        assert_eq!(found, [false, true]);
    }
}
