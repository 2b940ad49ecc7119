//! Finds the numbers of payment cards, also where their digits are spread over a text.

use crate::provenance::decode::span_of;

const DIGITS: usize = 16;
/// American Express has one fewer.
const FEWEST_DIGITS: usize = 15;

pub(super) struct Card<'a> {
    pub digits: String,
    /// From its first digit to its last.
    pub written: &'a str,
}

/// By the networks' first digits, and Luhn's check.
fn is_valid(digits: &[u8]) -> bool {
    let weigh = |(at, digit): (usize, &u8)| {
        let product = u32::from(digit - b'0') << (at % 2);
        product / 10 + product % 10
    };
    let length = match digits {
        [b'3', b'4' | b'7', ..] => FEWEST_DIGITS,
        [b'2'..=b'6', ..] => DIGITS,
        _ => return false,
    };
    digits.len() == length && digits.iter().rev().enumerate().map(weigh).sum::<u32>() % 10 == 0
}

/// Those that successive numbers of `text` add up to, whatever stands between them. One in twenty rows does by chance.
pub(super) fn scattered_in(text: &str) -> impl Iterator<Item = Card<'_>> {
    let numbers = Vec::from_iter(text.split(|c: char| !c.is_ascii_digit()).filter(|it| !it.is_empty()));
    (0..numbers.len()).filter_map(move |first| {
        let mut digits = String::new();
        for number in &numbers[first..] {
            digits += number.get(..=DIGITS).unwrap_or(number);
            if is_valid(digits.as_bytes()) {
                let written = &text[span_of(numbers[first], text).start..span_of(number, text).end];
                return Some(Card { digits, written });
            } else if digits.len() >= DIGITS {
                break;
            }
        }
        None
    })
}

/// Those that are written as on a card or in a form.
pub(super) fn written_in(text: &str) -> impl Iterator<Item = Card<'_>> {
    const MOST_GROUPS: usize = 4;
    let rows = text.split(|c: char| !c.is_ascii_digit() && c != ' ' && c != '-').filter(|it| it.len() >= FEWEST_DIGITS);
    rows.flat_map(scattered_in).filter(|card| card.written.len() - card.digits.len() < MOST_GROUPS)
}
