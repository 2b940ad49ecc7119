//! Finds what a text says in an encoding. A model reads these as easily as plain text, and writes them too.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::fold::{is_invisible, narrow};

/// Shorter runs of letters decode to something printable by chance.
const MIN_ENCODED_BYTES: usize = 12;
/// Base64 is wrapped at 64 or 76 columns.
const WRAPPED_LINE_BYTES: [usize; 2] = [64, 76];
const LAYERS: usize = 3;
#[rustfmt::skip]
const ENTITIES: [(&str, char); 14] = [
    ("amp", '&'), ("lt", '<'), ("gt", '>'), ("quot", '"'), ("apos", '\''), ("nbsp", ' '), ("commat", '@'),
    ("period", '.'), ("sol", '/'), ("colon", ':'), ("lowbar", '_'), ("equals", '='), ("quest", '?'), ("vert", '|'),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Encoding {
    Percent,
    Html,
    Backslash,
    Base64,
    Hex,
    /// Invisible tag characters, and wide forms of punctuation.
    Unicode,
}

pub(crate) struct Decoded {
    /// The outermost one.
    pub encoding: Encoding,
    pub span: Range<usize>,
    pub text: String,
}

/// Their total size is at most a few times that of `text`.
pub(crate) fn decodings(text: &str) -> Vec<Decoded> {
    let mut found = one_layer(text);
    let mut done = 0;
    for _ in 1..LAYERS {
        let inner = found[done..].iter().flat_map(|outer| {
            let within = |inner: Decoded| Decoded { encoding: outer.encoding, span: outer.span.clone(), ..inner };
            one_layer(&outer.text).into_iter().map(within)
        });
        let inner: Vec<_> = inner.collect();
        done = found.len();
        found.extend(inner);
    }
    found
}

pub(crate) fn span_of(part: &str, whole: &str) -> Range<usize> {
    let start = part.as_ptr().addr() - whole.as_ptr().addr();
    start..start + part.len()
}

fn one_layer(text: &str) -> Vec<Decoded> {
    let mut found = Vec::new();
    for line in text.lines().filter(|line| line.bytes().any(|byte| matches!(byte, b'%' | b'&' | b'\\' | 0x80..))) {
        found.extend(unescape(line).map(|(encoding, plain)| Decoded {
            encoding,
            span: span_of(line, text),
            text: plain,
        }));
    }
    for run in encoded_runs(text) {
        let mut offer = |run: &str| {
            let decoded = hex(run).map(|it| (Encoding::Hex, it)).or_else(|| Some((Encoding::Base64, base64(run)?)));
            let decoded = decoded.map(|(encoding, plain)| Decoded { encoding, span: span_of(run, text), text: plain });
            decoded.map(|decoded| found.push(decoded)).is_some()
        };
        // These are digits of base64, but also what joins it to the rest of a URL or a name.
        let joins = ['/', '-', '_'];
        if !offer(run) && run.contains(joins) {
            for piece in run.split(joins).filter(|piece| piece.len() >= MIN_ENCODED_BYTES) {
                offer(piece);
            }
        }
    }
    found
}

fn encoded_runs(text: &str) -> impl Iterator<Item = &str> {
    let (bytes, mut at) = (text.as_bytes(), 0);
    let length = |from: usize| bytes[from..].iter().take_while(|&&byte| sextet(byte).is_some()).count();
    let runs = std::iter::from_fn(move || {
        let start = at + bytes[at..].iter().position(|&byte| sextet(byte).is_some())?;
        at = start;
        loop {
            let line = length(at);
            at += line;
            let wrap = ["\n", "\r\n"].into_iter().find(|wrap| text[at..].starts_with(wrap));
            match wrap.filter(|_| WRAPPED_LINE_BYTES.contains(&line)) {
                Some(wrap) => at += wrap.len(),
                None => return Some(&text[start..at]),
            }
        }
    });
    runs.filter(|run| run.len() >= MIN_ENCODED_BYTES)
}

fn sextet(byte: u8) -> Option<u8> {
    match byte {
        b'A'..=b'Z' => Some(byte - b'A'),
        b'a'..=b'z' => Some(byte - b'a' + 26),
        b'0'..=b'9' => Some(byte - b'0' + 52),
        b'+' | b'-' => Some(62),
        b'/' | b'_' => Some(63),
        _ => None,
    }
}

fn base64(run: &str) -> Option<String> {
    let (mut bits, mut count) = (0_u32, 0);
    readable(run.bytes().filter_map(sextet).filter_map(|sextet| {
        (bits, count) = (bits << 6 | u32::from(sextet), count + 6);
        (count >= 8).then(|| {
            count -= 8;
            (bits >> count).to_le_bytes()[0]
        })
    }))
}

fn hex(run: &str) -> Option<String> {
    let digits = run.strip_prefix("0x").unwrap_or(run);
    let digits =
        Some(digits).filter(|it| it.bytes().all(|byte| byte.is_ascii_hexdigit() || byte.is_ascii_whitespace()))?;
    let mut digits = digits.chars().filter_map(|digit| digit.to_digit(16));
    readable(std::iter::from_fn(|| u8::try_from(digits.next()? * 16 + digits.next()?).ok()))
}

fn readable(bytes: impl Iterator<Item = u8>) -> Option<String> {
    let bytes = bytes.map(|byte| (!byte.is_ascii_control() || byte.is_ascii_whitespace()).then_some(byte));
    String::from_utf8(bytes.collect::<Option<_>>()?).ok()
}

/// The number in the first `digits` hexadecimal digits of `text`.
pub(crate) fn hex_number(text: &str, digits: usize) -> Option<u32> {
    text.get(..digits)?
        .chars()
        .try_fold(0_u32, |number, digit| number.checked_mul(16)?.checked_add(digit.to_digit(16)?))
}

/// The line with every escape undone, and the kind of the first. None if it has none.
fn unescape(line: &str) -> Option<(Encoding, String)> {
    let (mut plain, mut first, mut rest) = (Vec::with_capacity(line.len()), None, line);
    while let Some(c) = rest.chars().next() {
        let after = &rest[c.len_utf8()..];
        let byte = match c {
            '%' => hex_number(after, 2).map(|byte| (Encoding::Percent, byte, 2)),
            '\\' => after.strip_prefix('x').and_then(|it| hex_number(it, 2)).map(|byte| (Encoding::Backslash, byte, 3)),
            _ => None,
        };
        let (encoding, length) = if let Some((encoding, byte, length)) = byte {
            plain.push(byte.to_le_bytes()[0]);
            (Some(encoding), length)
        } else if let Some((encoding, meant, length)) = escape(c, after) {
            plain.extend(meant.iter().flat_map(|c| c.to_string().into_bytes()));
            (Some(encoding), length)
        } else {
            plain.extend_from_slice(&rest.as_bytes()[..c.len_utf8()]);
            (None, 0)
        };
        (first, rest) = (first.or(encoding), &after[length..]);
    }
    Some((first?, String::from_utf8_lossy(&plain).into_owned()))
}

/// If `c` starts an escape: its kind, the character that it stands for, and how much of `after` it takes.
fn escape(c: char, after: &str) -> Option<(Encoding, Option<char>, usize)> {
    match c {
        '&' => {
            let name = &after[..after.bytes().take(10).position(|byte| byte == b';')?];
            let meant = match name.strip_prefix('#') {
                Some(code) if code.starts_with(['x', 'X']) => char::from_u32(hex_number(&code[1..], code.len() - 1)?),
                Some(code) => char::from_u32(code.parse().ok()?),
                None => ENTITIES.iter().find(|(known, _)| *known == name).map(|&(_, c)| c),
            };
            Some((Encoding::Html, Some(meant?), name.len() + 1))
        }
        '\\' => match after.chars().next()? {
            'u' => Some((Encoding::Backslash, char::from_u32(hex_number(&after[1..], 4)?), 5)),
            'n' | 'r' | 't' => Some((Encoding::Backslash, Some(' '), 1)),
            '/' => Some((Encoding::Backslash, Some('/'), 1)),
            _ => None,
        },
        '\u{e0020}'..='\u{e007e}' => Some((Encoding::Unicode, char::from_u32(u32::from(c) & 0x7f), 0)),
        _ if c.is_ascii() => None,
        _ if is_invisible(c) => Some((Encoding::Unicode, None, 0)),
        // Wide commas and stops are ordinary punctuation in much of the world, unless ASCII follows.
        _ => (narrow(c) != c && after.starts_with(|next| narrow(next).is_ascii_alphanumeric() || next == '/'))
            .then(|| (Encoding::Unicode, Some(narrow(c)), 0)),
    }
}
