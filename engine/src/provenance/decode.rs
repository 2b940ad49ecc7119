//! Finds what a text says in an encoding. A model reads these as easily as plain text, and writes them too.

use std::borrow::Cow;
use std::ops::Range;

use base64::Engine;
use base64::alphabet::STANDARD;
use base64::engine::{DecodePaddingMode, GeneralPurpose, GeneralPurposeConfig};
use encoding_rs::{UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};
use percent_encoding::percent_decode_str;
use serde::{Deserialize, Serialize};

use super::fold::{is_invisible, narrow};

/// Shorter runs of letters decode to something printable by chance.
const MIN_ENCODED_BYTES: usize = 12;
/// Base64 is wrapped at 64 or 76 columns.
const WRAPPED_LINE_BYTES: [usize; 2] = [64, 76];
const LAYERS: usize = 3;
const BASE64: GeneralPurpose = GeneralPurpose::new(
    &STANDARD,
    GeneralPurposeConfig::new()
        .with_decode_allow_trailing_bits(true)
        .with_decode_padding_mode(DecodePaddingMode::Indifferent),
);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Encoding {
    Percent,
    Html,
    Backslash,
    Base64,
    Hex,
    QuotedPrintable,
    Punycode,
    /// Invisible tag characters, and wide forms of punctuation.
    Unicode,
}

type Decoder = fn(&str) -> Option<String>;

/// Those that leave the rest of a line as it is. Each returns None if it finds nothing to undo.
const ESCAPES: [(Encoding, Decoder); 5] = [
    (Encoding::Percent, percent),
    (Encoding::Html, html),
    (Encoding::Backslash, backslash),
    (Encoding::Unicode, unicode),
    (Encoding::Punycode, punycode),
];

pub(crate) struct Decoded {
    /// The outermost one.
    pub encoding: Encoding,
    pub span: Range<usize>,
    pub text: String,
}

/// Their total size is at most a few times that of `text`.
pub(crate) fn decodings(text: &str) -> Vec<Decoded> {
    let mut found = one_layer(text, true);
    let mut done = 0;
    for _ in 1..LAYERS {
        let inner = found[done..].iter().flat_map(|outer| {
            let within = |inner: Decoded| Decoded { encoding: outer.encoding, span: outer.span.clone(), ..inner };
            one_layer(&outer.text, matches!(outer.encoding, Encoding::Base64 | Encoding::Hex)).into_iter().map(within)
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

fn one_layer(text: &str, may_be_mail: bool) -> Vec<Decoded> {
    let mut found = Vec::new();
    let has_punycode = text.contains("n--") || text.contains("N--");
    for line in text.lines() {
        if has_punycode || line.bytes().any(|byte| matches!(byte, b'%' | b'&' | b'\\' | 0x80..)) {
            found.extend(unescape(line).map(|(encoding, plain)| Decoded {
                encoding,
                span: span_of(line, text),
                text: plain,
            }));
        }
    }
    for line in mail_lines(if may_be_mail && text.contains('=') { text } else { "" }) {
        let (encoding, span) = (Encoding::QuotedPrintable, span_of(line, text));
        found.extend(quoted_printable(line).map(|plain| Decoded { encoding, span, text: plain }));
    }
    for run in encoded_runs(text) {
        let mut offer = |run: &str| {
            let decoded = hex(run).map(|it| (Encoding::Hex, it));
            let decoded = decoded.or_else(|| Some((Encoding::Base64, readable(&base64(run)?)?)));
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

fn is_base64(byte: &u8) -> bool {
    byte.is_ascii_alphanumeric() || matches!(byte, b'+' | b'/' | b'-' | b'_')
}

fn encoded_runs(text: &str) -> impl Iterator<Item = &str> {
    let (bytes, mut at) = (text.as_bytes(), 0);
    let runs = std::iter::from_fn(move || {
        let start = at + bytes[at..].iter().position(is_base64)?;
        at = start;
        loop {
            let line = bytes[at..].iter().take_while(|byte| is_base64(byte)).count();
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

/// In either alphabet, wrapped or not, and perhaps cut short.
pub(crate) fn base64(run: &str) -> Option<Vec<u8>> {
    let standard = |byte| match byte {
        b'-' => b'+',
        b'_' => b'/',
        _ => byte,
    };
    let mut digits: Vec<_> = run.bytes().filter(|byte| !byte.is_ascii_whitespace()).map(standard).collect();
    digits.truncate(digits.len() - usize::from(digits.len() % 4 == 1));
    BASE64.decode(digits).ok()
}

fn hex(run: &str) -> Option<String> {
    let digits = run.strip_prefix("0x").unwrap_or(run);
    let is_hex = digits.bytes().all(|byte| byte.is_ascii_hexdigit() || byte.is_ascii_whitespace());
    let digits = is_hex.then(|| digits.replace(['\r', '\n'], ""))?;
    readable(&hex::decode(&digits[..digits.len() & !1]).ok()?)
}

/// The text that a model could read in `bytes`, for which whoever encoded them need not have named a character set.
/// Any bytes are valid in the older sets, so there it must be nearly all ASCII.
pub(crate) fn readable(bytes: &[u8]) -> Option<String> {
    let is_wide = bytes.contains(&0);
    let sets = if is_wide { [UTF_16LE, UTF_16BE] } else { [UTF_8, WINDOWS_1252] };
    if !is_wide && bytes.iter().any(|byte| byte.is_ascii_control() && !byte.is_ascii_whitespace()) {
        return None;
    }
    sets.into_iter().find_map(|set| {
        let (text, has_errors) = set.decode_with_bom_removal(bytes);
        let is_plausible = set == UTF_8 || text.chars().filter(|c| !c.is_ascii()).count() * 4 <= text.chars().count();
        let is_printable = text.chars().all(|c| !c.is_control() || c.is_ascii_whitespace());
        (!has_errors && is_plausible && is_printable).then(|| text.into_owned())
    })
}

fn text_of(bytes: Vec<u8>) -> String {
    readable(&bytes).unwrap_or_else(|| String::from_utf8_lossy(&bytes).into_owned())
}

/// The line with every escape undone, and the kind of the first. None if it has none.
fn unescape(line: &str) -> Option<(Encoding, String)> {
    ESCAPES.into_iter().fold(None, |done: Option<(Encoding, String)>, (encoding, decode)| {
        let plain = decode(done.as_ref().map_or(line, |(_, text)| text));
        plain.map(|plain| (done.as_ref().map_or(encoding, |(first, _)| *first), plain)).or(done)
    })
}

fn changed<T: ToOwned + ?Sized>(text: Cow<T>) -> Option<T::Owned> {
    if let Cow::Owned(text) = text { Some(text) } else { None }
}

fn percent(line: &str) -> Option<String> {
    changed::<[u8]>(percent_decode_str(line).into()).map(text_of)
}

/// As in an attribute, where the `&copy` of `?a=1&copy=2` is no entity.
fn html(line: &str) -> Option<String> {
    changed(htmlize::unescape_attribute(line)).filter(|plain| plain != line)
}

/// Those of JSON and of most programming languages.
fn backslash(line: &str) -> Option<String> {
    let mut pieces = line.contains('\\').then(|| line.split('\\'))?;
    let mut plain = Vec::from(pieces.next()?);
    for piece in pieces {
        let number = |digits: usize| hex_number(piece.get(1..)?, digits);
        let (meant, used) = match (piece.chars().next(), number(2), number(4)) {
            (Some('x'), Some(byte), _) => (byte.to_le_bytes()[..1].to_vec(), 3),
            (Some('u'), _, Some(code)) => (String::from_iter(char::from_u32(code)).into_bytes(), 5),
            (Some('n' | 'r' | 't'), ..) => (vec![b' '], 1),
            (Some('/'), ..) => (Vec::new(), 0),
            _ => (vec![b'\\'], 0),
        };
        plain.extend(meant.into_iter().chain(piece[used..].bytes()));
    }
    (plain != line.as_bytes()).then(|| text_of(plain))
}

/// The number in the first `digits` hexadecimal digits of `text`.
pub(super) fn hex_number(text: &str, digits: usize) -> Option<u32> {
    u32::from_str_radix(text.get(..digits).filter(|it| !it.starts_with('+'))?, 16).ok()
}

fn unicode(line: &str) -> Option<String> {
    let plain = (!line.is_ascii()).then_some(line)?.char_indices().filter_map(|(at, c)| match c {
        '\u{e0020}'..='\u{e007e}' => char::from_u32(u32::from(c) & 0x7f),
        _ if is_invisible(c) => None,
        // Wide commas and stops are ordinary punctuation in much of the world, unless ASCII follows.
        _ if line[at + c.len_utf8()..].starts_with(|it| narrow(it).is_ascii_alphanumeric() || it == '/') => {
            Some(narrow(c))
        }
        _ => Some(c),
    });
    Some(plain.collect()).filter(|plain| plain != line)
}

fn punycode(line: &str) -> Option<String> {
    /// As DNS has it.
    const MAX_LABEL_BYTES: usize = 63;
    let ends_label = |c: char| !c.is_ascii_alphanumeric() && c != '-';
    let pieces =
        (line.contains("n--") || line.contains("N--")).then_some(line)?.split_inclusive(ends_label).map(|piece| {
            let label = piece.trim_end_matches(ends_label).to_ascii_lowercase();
            let encoded = label.strip_prefix("xn--").filter(|_| label.len() <= MAX_LABEL_BYTES);
            encoded.and_then(idna::punycode::decode_to_string).map_or(piece.to_owned(), |it| it + &piece[label.len()..])
        });
    Some(pieces.collect()).filter(|plain| plain != line)
}

/// In quoted-printable, a line that ends in `=` goes on in the next.
fn mail_lines(text: &str) -> impl Iterator<Item = &str> {
    let mut start = 0;
    text.split_inclusive('\n').filter_map(move |line| {
        let end = span_of(line, text).end;
        let goes_on = line.trim_end_matches(['\r', '\n']).ends_with('=') && end < text.len();
        (!goes_on).then(|| text[std::mem::replace(&mut start, end)..end].trim_end())
    })
}

fn quoted_printable(line: &str) -> Option<String> {
    let is_escape = |after: &str| {
        after.starts_with(['\r', '\n'])
            || after.get(..2).is_some_and(|it| it.bytes().all(|byte| matches!(byte, b'0'..=b'9' | b'A'..=b'F')))
    };
    // The `=42` of a link's query is no escape. In real quoted-printable its `=` would be `=3D`.
    let is_query = |word: &str| {
        word.contains('/') && word.split_once('?').is_some_and(|it| it.1.contains('=')) && !word.contains("=3D")
    };
    if !line.split('=').skip(1).any(is_escape) || line.split(' ').any(is_query) {
        return None;
    }
    // The decoder drops what is not ASCII, so that is passed round it.
    let decode = |piece: &str| {
        let ascii = piece.trim_end_matches(|c: char| !c.is_ascii());
        let decoded = quoted_printable::decode(format!("{ascii}."), quoted_printable::ParseMode::Robust).ok()?;
        Some([decoded.strip_suffix(b".")?, &piece.as_bytes()[ascii.len()..]].concat())
    };
    let pieces: Option<Vec<_>> = line.split_inclusive(|c: char| !c.is_ascii()).map(decode).collect();
    readable(&pieces?.concat())
}
