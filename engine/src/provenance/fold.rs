//! Reduces text to the letters that a reader would see in it, whatever its case, spacing and choice of look-alikes.
//!
//! Texts that fold alike need not mean the same, so a match found this way can only add suspicion.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::LazyLock;

use crate::hash::stable_hash;

/// Each ASCII letter, with the lower-case letters of any script that pass for it.
const LOOK_ALIKES: [(char, &str); 25] = [
    ('a', "аαɑàáâãäåāăąᴀ"),
    ('b', "вβьʙ"),
    ('c', "сϲçćčᴄ"),
    ('d', "ԁďđᴅ"),
    ('e', "еёεèéêëēėęěᴇ"),
    ('g', "ɡցğɢ"),
    ('h', "нһհʜ"),
    ('i', "іїιıìíîïīįɪ"),
    ('j', "јϳᴊ"),
    ('k', "кκᴋ"),
    ('l', "ӏłľℓʟ"),
    ('m', "мᴍ"),
    ('n', "ηոñńňɴ"),
    ('o', "оοօòóôõöøōőᴏ"),
    ('p', "рρᴘ"),
    ('q', "ԛ"),
    ('r', "řʀ"),
    ('s', "ѕśšşſꜱ"),
    ('t', "тτťᴛ"),
    ('u', "υսùúûüūůűᴜ"),
    ('v', "νѵᴠ"),
    ('w', "ԝѡᴡ"),
    ('x', "хχ"),
    ('y', "уүγýÿʏ"),
    ('z', "ζźżžᴢ"),
];

static PASSES_FOR: LazyLock<BTreeMap<char, char>> =
    LazyLock::new(|| LOOK_ALIKES.iter().flat_map(|&(ascii, others)| others.chars().map(move |c| (c, ascii))).collect());

/// Characters that take no room, and the accents that sit on the letter before.
pub(crate) fn is_invisible(c: char) -> bool {
    matches!(c, '\u{ad}' | '\u{300}'..='\u{36f}' | '\u{61c}' | '\u{115f}' | '\u{1160}' | '\u{180e}')
        || matches!(c, '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2060}'..='\u{206f}' | '\u{3164}')
        || matches!(c, '\u{fe00}'..='\u{fe0f}' | '\u{feff}' | '\u{e0000}'..='\u{e01ef}')
}

/// Of a script that is written without spaces, in which each character has to count as a word.
pub(super) fn is_ideograph(c: char) -> bool {
    matches!(c, '\u{e00}'..='\u{eff}' | '\u{3040}'..='\u{30ff}' | '\u{3400}'..='\u{9fff}')
}

/// The ASCII character that `c` is a wide, circled or mathematical form of, or else `c`.
pub(crate) fn narrow(c: char) -> char {
    let from = |first: char, ascii: char, period: u32| u32::from(ascii) + (u32::from(c) - u32::from(first)) % period;
    let code = match c {
        '！'..='～' => from('！', '!', 94),
        'Ⓐ'..='ⓩ' => from('Ⓐ', 'a', 26),
        '𝐀'..='𝚣' => from('𝐀', 'a', 26),
        '𝟎'..='𝟿' => from('𝟎', '0', 10),
        '。' | '｡' | '․' => u32::from('.'),
        '∕' | '⁄' => u32::from('/'),
        _ => return c,
    };
    char::from_u32(code).unwrap_or(c)
}

/// None for anything but a letter or digit.
#[inline]
pub(crate) fn letter(c: char) -> Option<char> {
    if c.is_ascii() { c.is_ascii_alphanumeric().then(|| c.to_ascii_lowercase()) } else { wide_letter(c) }
}

fn wide_letter(c: char) -> Option<char> {
    if is_ideograph(c) {
        return Some(c);
    }
    let lower = match c {
        // Greek capitals that look like another letter than their lower case does.
        'Η' => 'h',
        'Μ' => 'm',
        'Ν' => 'n',
        'Υ' => 'y',
        _ => narrow(c).to_lowercase().next().filter(|&c| c.is_alphanumeric() && !is_invisible(c))?,
    };
    Some(PASSES_FOR.get(&lower).copied().unwrap_or(lower))
}

pub(crate) fn letters(text: &str) -> impl DoubleEndedIterator<Item = char> {
    text.chars().filter_map(letter)
}

/// What the index knows a text by: its letters, or its bytes if it has none.
pub(crate) fn key(text: &str) -> u64 {
    if !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_alphanumeric()) {
        return stable_hash(text.bytes().map(|byte| byte.to_ascii_lowercase()));
    }
    let mut letters = letters(text).peekable();
    if letters.peek().is_none() { stable_hash(text.bytes()) } else { stable_hash(letters) }
}

/// The runs of letters and digits. An invisible character does not end one.
pub(crate) fn atoms(text: &str) -> impl Iterator<Item = Range<usize>> {
    runs(text, |c| letter(c).is_some())
}

/// What stands between spaces.
pub(super) fn words(text: &str) -> impl Iterator<Item = Range<usize>> {
    runs(text, |c| !c.is_whitespace() && c != '\0')
}

fn runs(text: &str, belongs: impl Fn(char) -> bool) -> impl Iterator<Item = Range<usize>> {
    let mut at = 0;
    std::iter::from_fn(move || {
        // Most text is ASCII, which can be taken a byte at a time.
        let past = |at: usize, inside: bool| {
            let is_alike = |byte: &&u8| byte.is_ascii() && belongs(char::from(**byte)) == inside;
            at + text.as_bytes()[at..].iter().take_while(is_alike).count()
        };
        let (start, first) = loop {
            let start = past(at, false);
            let c = text[start..].chars().next()?;
            at = start + c.len_utf8();
            if c.is_ascii() || (belongs(c) && !is_invisible(c)) {
                break (start, c);
            }
        };
        let mut end = at;
        while first.is_ascii() || !is_ideograph(first) {
            let next = past(at, true);
            (end, at) = (if next > at { next } else { end }, next);
            match text[at..].chars().next().filter(|c| !c.is_ascii()) {
                Some(c) if is_invisible(c) => at += c.len_utf8(),
                Some(c) if belongs(c) && !is_ideograph(c) => (end, at) = (at + c.len_utf8(), at + c.len_utf8()),
                _ => break,
            }
        }
        Some(start..end)
    })
}

/// Widens `span` of `text` over the letters of `before` and `after`, if they are what surrounds it. `steps` counts the
/// characters read.
pub(super) fn widen(
    text: &str,
    span: Range<usize>,
    (before, after): (&str, &str),
    steps: &mut usize,
) -> Option<Range<usize>> {
    let folded = |(at, c): (usize, char)| letter(c).map(|letter| (at, c, letter));
    let Range { mut start, mut end } = span;
    let mut right = text[span.end..].char_indices().inspect(|_| *steps += 1).filter_map(folded);
    for expected in letters(after) {
        let (at, c, _) = right.next().filter(|&(.., found)| found == expected)?;
        end = span.end + at + c.len_utf8();
    }
    let mut left = text[..span.start].char_indices().rev().inspect(|_| *steps += 1).filter_map(folded);
    for expected in letters(before).rev() {
        (start, ..) = left.next().filter(|&(.., found)| found == expected)?;
    }
    Some(start..end)
}
