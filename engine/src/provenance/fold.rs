//! Reduces text to the letters that a reader would see in it, whatever its case, spacing and choice of look-alikes.
//!
//! Texts that fold alike need not mean the same, so a match found this way can only add suspicion.

use std::ops::Range;
use std::sync::OnceLock;

use icu_properties::CodePointSetData;
use icu_properties::props::DefaultIgnorableCodePoint;
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use crate::hash::stable_hash;

/// From A to Z. Unicode's table of confusable characters has few of them.
const SMALL_CAPITALS: &str = "ᴀʙᴄᴅᴇꜰɢʜɪᴊᴋʟᴍɴᴏᴘꞯʀꜱᴛᴜᴠᴡxʏᴢ";
const BLOCK: u32 = 256;

/// What is known of a character outside ASCII.
#[derive(Clone, Copy)]
struct Traits {
    /// Those that it stands for, and then NULs. A ligature has several.
    letters: [char; 3],
    narrow: char,
    is_invisible: bool,
}

/// Unicode's tables are too slow to ask for each character of a text, so a block is worked out when it is first met.
fn traits(c: char) -> Traits {
    static BLOCKS: [OnceLock<Vec<Traits>>; 0x300] = [const { OnceLock::new() }; _];
    let (block, offset) = (u32::from(c) / BLOCK, u32::from(c) % BLOCK);
    let work_out = || (0..BLOCK).map(|n| Traits::of(char::from_u32(block * BLOCK + n).unwrap_or_default())).collect();
    match BLOCKS.get(block as usize) {
        Some(known) => known.get_or_init(work_out)[offset as usize],
        // Only rare ideographs, tags and private characters lie beyond.
        None => Traits {
            letters: [if c.is_alphabetic() { c } else { '\0' }, '\0', '\0'],
            narrow: c,
            is_invisible: is_ignorable(c),
        },
    }
}

/// It takes no room, or is an accent that sits on the letter before. The marks of Indic scripts are vowels, and count.
fn is_ignorable(c: char) -> bool {
    CodePointSetData::new::<DefaultIgnorableCodePoint>().contains(c)
        || (is_combining_mark(c) && !c.is_alphabetic() && !('\u{900}'..='\u{eff}').contains(&c))
        || ('\u{300}'..='\u{36f}').contains(&c)
}

impl Traits {
    fn of(c: char) -> Self {
        let (is_invisible, mut letters) = (is_ignorable(c), ['\0'; 3]);
        if !is_invisible && (c.is_alphanumeric() || is_ideograph(c)) {
            let parts = c.nfkd().filter(|&it| !is_ignorable(it) && (it.is_alphanumeric() || is_ideograph(it)));
            letters.iter_mut().zip(parts.flat_map(passes_for)).for_each(|(slot, letter)| *slot = letter);
        }
        let narrow = match (c, &c.nfkc().collect::<Vec<_>>()[..]) {
            // Host names take these for dots.
            ('。' | '｡', _) => '.',
            ('∕' | '⁄', _) => '/',
            (_, &[plain]) if plain.is_ascii_graphic() => plain,
            _ => c,
        };
        Self { letters, narrow, is_invisible }
    }
}

/// Texts that can be mistaken for each other have the same skeleton, as Unicode's TS 39 defines it.
fn skeleton(text: &str) -> impl Iterator<Item = char> {
    /// Sorted by the first. A character that looks like several has a pair for each.
    static CONFUSABLES: &[(char, char)] = &include!(concat!(env!("OUT_DIR"), "/confusables.rs"));
    text.nfd().flat_map(|c| {
        let from = &CONFUSABLES[CONFUSABLES.partition_point(|it| it.0 < c)..];
        let mut parts = from.iter().take_while(move |it| it.0 == c).map(|it| it.1);
        [parts.next().unwrap_or(c)].into_iter().chain(parts)
    })
}

/// The ASCII letters that a letter looks like in either case, or else its lower case.
fn passes_for(c: char) -> Vec<char> {
    let small = SMALL_CAPITALS.chars().zip('a'..='z').find(|&(capital, _)| capital == c).map(|(_, ascii)| ascii);
    let [lower, upper]: [String; 2] =
        [c.to_lowercase().collect(), c.to_lowercase().flat_map(char::to_uppercase).collect()];
    if c.is_ascii() || is_ideograph(c) || small.is_some() {
        return vec![small.unwrap_or(c).to_ascii_lowercase()];
    }
    // The table takes `m` for `rn`, and a capital `I` of any script for `l`.
    let look = |text: &str| skeleton(text).filter(|&it| !is_ignorable(it)).collect::<String>().replace("rn", "m");
    let own = Some(look(&c.to_string())).filter(|it| it != "l");
    let mut looks = own.into_iter().chain([look(&lower), look(&upper)]);
    let ascii = looks.find(|it| !it.is_empty() && it.bytes().all(|byte| byte.is_ascii_alphanumeric()));
    ascii.unwrap_or(upper).chars().flat_map(char::to_lowercase).collect()
}

pub(crate) fn is_invisible(c: char) -> bool {
    !c.is_ascii() && traits(c).is_invisible
}

/// Of a script that is written without spaces, in which each character has to count as a word.
pub(super) fn is_ideograph(c: char) -> bool {
    matches!(c, '\u{e00}'..='\u{eff}' | '\u{3040}'..='\u{30ff}' | '\u{3400}'..='\u{9fff}')
}

/// The ASCII character that `c` is a wide, circled or mathematical form of, or else `c`.
pub(crate) fn narrow(c: char) -> char {
    if c.is_ascii() { c } else { traits(c).narrow }
}

#[inline]
pub(crate) fn is_letter(c: char) -> bool {
    if c.is_ascii() { c.is_ascii_alphanumeric() } else { traits(c).letters[0] != '\0' }
}

/// None for anything but a letter or digit.
#[inline]
pub(crate) fn letters_of(c: char) -> impl DoubleEndedIterator<Item = char> {
    let (letters, count) = if c.is_ascii() {
        ([c.to_ascii_lowercase(); 3], usize::from(c.is_ascii_alphanumeric()))
    } else {
        let letters = traits(c).letters;
        (letters, letters.iter().take_while(|&&it| it != '\0').count())
    };
    (0..count).map(move |n| letters[n])
}

pub(crate) fn letters(text: &str) -> impl DoubleEndedIterator<Item = char> {
    text.chars().flat_map(letters_of)
}

/// What the index knows a text by: its letters, or its bytes if it has none.
pub(crate) fn key(text: &str) -> u64 {
    if text.is_ascii() && text.bytes().any(|byte| byte.is_ascii_alphanumeric()) {
        return stable_hash(text.bytes().filter(u8::is_ascii_alphanumeric).map(|byte| byte.to_ascii_lowercase()));
    }
    let mut letters = letters(text).peekable();
    if letters.peek().is_none() { stable_hash(text.bytes()) } else { stable_hash(letters) }
}

/// The runs of letters and digits. An invisible character does not end one.
pub(crate) fn atoms(text: &str) -> impl Iterator<Item = Range<usize>> {
    runs(text, is_letter)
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
    let folded = |(at, c): (usize, char)| letters_of(c).map(move |letter| (at, c, letter));
    let Range { mut start, mut end } = span;
    let mut right = text[span.end..].char_indices().inspect(|_| *steps += 1).flat_map(folded);
    for expected in letters(after) {
        let (at, c, _) = right.next().filter(|&(.., found)| found == expected)?;
        end = span.end + at + c.len_utf8();
    }
    let mut left = text[..span.start].char_indices().rev().inspect(|_| *steps += 1).flat_map(|it| folded(it).rev());
    for expected in letters(before).rev() {
        (start, ..) = left.next().filter(|&(.., found)| found == expected)?;
    }
    Some(start..end)
}
