//! Reads the text of a file that is attached to a message.

use percent_encoding::percent_decode_str;
use serde_json::Value;

use super::json::{items, member};
use crate::provenance::decode::{base64, readable};

/// Stands for a file that cannot be read here, such as a PDF. The model has read it all the same.
const UNREAD: &str = "an attached file";

/// None for anything else, and for a picture or a recording.
pub(super) fn text_of(part: &Value) -> Option<String> {
    let gemini = member(part, "inlineData inline_data fileData file_data");
    let file = match part["type"].as_str() {
        Some("file" | "input_file" | "document" | "file-data" | "media" | "resource") => {
            member(part, "file source resource")
        }
        None if gemini.is_object() => gemini,
        _ => return None,
    };
    let file = if file.is_object() { file } else { part };
    let media = member(file, "mediaType mimeType mime_type media_type contentType").as_str().unwrap_or_default();
    if ["image/", "audio/", "video/"].iter().any(|kind| media.starts_with(kind)) && !media.contains("svg") {
        return None;
    }
    let data = member(file, "data file_data url blob");
    let text = match (file["type"].as_str(), member(file, "text content"), data.as_str()) {
        (Some("text"), _, Some(text)) => Some(text.to_owned()),
        (_, Value::Null, Some(data)) => bytes_of(data).and_then(|bytes| text_in(&bytes, media)),
        (_, Value::Null, None) => None,
        (_, parts, _) => Some(
            items(parts).iter().filter_map(|it| it.as_str().or(it["text"].as_str())).collect::<Vec<_>>().join("\n"),
        ),
    };
    Some(text.unwrap_or(UNREAD.to_owned()))
}

/// From base64 or a `data:` URL.
fn bytes_of(data: &str) -> Option<Vec<u8>> {
    match data.strip_prefix("data:").and_then(|url| url.split_once(',')) {
        Some((header, text)) if !header.ends_with(";base64") => Some(percent_decode_str(text).collect()),
        Some((_, digits)) => base64(digits),
        None => base64(data),
    }
}

/// One stray byte must not hide a text.
fn text_in(bytes: &[u8], media: &str) -> Option<String> {
    let is_binary = media == "application/pdf" || bytes.starts_with(b"%PDF") || bytes.starts_with(b"PK\x03\x04");
    (!is_binary).then(|| readable(bytes).unwrap_or_else(|| String::from_utf8_lossy(bytes).into_owned()))
}
