//! Writes markup such that only the source code can supply a tag: whatever is filled in is escaped.

use std::fmt::{self, Display, Write};

use sha2::{Digest, Sha256};
use sinkwatch_api::terminal::printable;

const STYLE: &str = include_str!("style.css");

/// Safe in an element and in a quoted attribute. Controls and reordering marks are spelt out, as in a terminal.
pub struct Escaped<T>(pub T);

impl<T: Display> Display for Escaped<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        printable(&self.0.to_string()).chars().try_for_each(|c| match c {
            '<' | '>' | '&' | '"' | '\'' => write!(f, "&#{};", u32::from(c)),
            _ => f.write_char(c),
        })
    }
}

#[derive(Default)]
pub struct Page(pub String);

/// Like `write!`. Through `concat!`, the template cannot capture a variable past the escaping.
macro_rules! html {
    ($page:expr, $template:literal $(, $value:expr)* $(,)?) => {
        $page.0.push_str(&format!(concat!($template) $(, $crate::report::html::Escaped(&$value))*))
    };
}
pub(super) use html;

fn base64(bytes: &[u8]) -> String {
    const DIGITS: &[u8; 64] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    let group = |chunk: &[u8]| {
        let bits = chunk.iter().zip([16, 8, 0]).fold(0, |bits, (&byte, shift)| bits | usize::from(byte) << shift);
        [0, 1, 2, 3].map(|n| if n <= chunk.len() { char::from(DIGITS[bits >> (18 - 6 * n) & 63]) } else { '=' })
    };
    bytes.chunks(3).flat_map(group).collect()
}

impl Page {
    /// Its policy admits this one style sheet, by its hash, and nothing else.
    pub fn begin(title: &str) -> Self {
        let mut page = Self::default();
        html!(
            page,
            "<!doctype html><html lang=en><head><meta charset=utf-8><meta http-equiv=Content-Security-Policy \
             content=\"default-src 'none'; style-src 'sha256-{}'; base-uri 'none'; form-action 'none'\">\
             <meta name=viewport content=\"width=device-width, initial-scale=1\"><title>{}</title><style>",
            base64(&Sha256::digest(STYLE)),
            title,
        );
        page.0.push_str(STYLE);
        html!(page, "</style></head><body><main>\n");
        page
    }

    pub fn end(mut self) -> String {
        html!(self, "</main></body></html>\n");
        self.0
    }
}
