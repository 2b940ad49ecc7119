//! Reads the text of a file that a person has saved, perhaps with an editor or a shell on Windows.

use std::path::Path;

use crate::error::{Error, Result};

pub const BYTE_ORDER_MARK: &str = "\u{feff}";

/// Without its byte order mark. UTF-16 that has none is valid UTF-8, and full of NULs.
pub fn text(bytes: &[u8]) -> Result<&str> {
    let text = str::from_utf8(bytes).ok().filter(|text| !text.contains('\0'));
    let text = text.ok_or(Error::NotText)?;
    Ok(text.strip_prefix(BYTE_ORDER_MARK).unwrap_or(text))
}

pub fn read(path: impl AsRef<Path>) -> Result<String> {
    text(&std::fs::read(path)?).map(str::to_owned)
}

#[cfg(test)]
mod tests {
    use super::text;

    #[test]
    fn a_byte_order_mark_is_dropped_and_another_encoding_is_named() {
        assert_eq!(text("\u{feff}né\r\n".as_bytes()).unwrap(), "né\r\n");
        for other in [&b"\xff\xfen\0"[..], b"n\0e\0", b"\0n\0e", b"n\xe9"] {
            assert!(text(other).unwrap_err().to_string().ends_with("save it as UTF-8"), "{other:?}");
        }
    }
}
