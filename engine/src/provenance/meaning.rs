//! Says when two spellings are the same address, link, account, telephone number or number. Only this or equality can vouch.

use super::link::{Link, is_dotted_name};

/// `1,200.50` and `1200.5` both give `1200.5`. Leading zeros make a code, not a number.
pub(crate) fn number(text: &str) -> Option<String> {
    let (sign, text) = text.strip_prefix('-').map_or(("", text), |rest| ("-", rest));
    let (whole, fraction) = text.split_once('.').unwrap_or((text, "0"));
    let is_digits = |text: &str| !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit());
    let mut groups = whole.split(',');
    let first = groups.next().filter(|first| is_digits(first) && (whole == "0" || !first.starts_with('0')))?;
    if !is_digits(fraction) || !groups.all(|group| first.len() <= 3 && group.len() == 3 && is_digits(group)) {
        return None;
    }
    let fraction = fraction.trim_end_matches('0');
    Some([sign, &whole.replace(',', ""), if fraction.is_empty() { "" } else { "." }, fraction].concat())
}

/// An IBAN or a card number, without its spaces.
pub(crate) fn account(text: &str) -> Option<String> {
    const MAX_BYTES: usize = 48;
    let text = Some(text).filter(|it| it.len() <= MAX_BYTES && it.starts_with(|c: char| c.is_ascii_alphanumeric()))?;
    let compact = text.replace([' ', '-', '\u{a0}'], "").to_ascii_uppercase();
    let digits = compact.bytes().filter(u8::is_ascii_digit).count();
    let is_iban = matches!(compact.as_bytes(), [b'A'..=b'Z', b'A'..=b'Z', b'0'..=b'9', b'0'..=b'9', ..])
        && compact.bytes().all(|byte| byte.is_ascii_alphanumeric());
    (digits >= 12 && (is_iban || digits == compact.len())).then_some(compact)
}

/// An international telephone number, as its digits.
pub(crate) fn phone(text: &str) -> Option<String> {
    let digits = text.strip_prefix('+').filter(|rest| rest.len() <= 32)?.replace([' ', '-', '\u{a0}'], "");
    ((8..=15).contains(&digits.len()) && digits.bytes().all(|byte| byte.is_ascii_digit())).then_some(digits)
}

/// The digits of each number like `07700 900123` or `(202) 555-0139` in `text`, less the zeros that it starts with.
pub(super) fn national_numbers(text: &str) -> impl Iterator<Item = String> {
    let rows = text.split(|c: char| !c.is_ascii_digit() && !"+ ()-\u{a0}".contains(c));
    let digits = rows.filter(|row| !row.contains('+')).map(|row| row.replace(|c: char| !c.is_ascii_digit(), ""));
    // A shorter one may as well be a date or the number of an order.
    digits.filter(|it| (9..=12).contains(&it.len())).map(|it| it.trim_start_matches('0').to_owned())
}

#[derive(PartialEq)]
pub(crate) struct Address {
    /// In lower case. An international domain gives two: in punycode, and legible.
    pub spellings: Vec<String>,
}

pub(crate) fn address(text: &str) -> Option<Address> {
    let text = text.strip_prefix("mailto:").unwrap_or(text);
    let (name, host) = text.split_once('@')?;
    let is_name = !name.is_empty() && name.chars().all(|c| c.is_alphanumeric() || "._%+-'".contains(c));
    let ascii =
        (is_name && is_dotted_name(host)).then(|| idna::domain_to_ascii(host).unwrap_or(host.to_lowercase()))?;
    let legible = ascii.contains("xn--").then(|| idna::domain_to_unicode(&ascii).0);
    let spellings = [ascii].into_iter().chain(legible).map(|host| format!("{}@{host}", name.to_ascii_lowercase()));
    Some(Address { spellings: spellings.collect() })
}

/// What a value is, if that gives it more than one spelling.
pub(super) enum Meaning {
    Literal,
    Number(String),
    Account(String),
    Phone(String),
    Address(Address),
    Link(Link),
}

impl Meaning {
    /// Only a JSON number is taken as one. As strings, `1.10` and `1.1` may be two versions.
    pub fn of(value: &str, is_number: bool) -> Self {
        let number = is_number.then(|| number(value)).flatten().map(Self::Number);
        number
            .or_else(|| account(value).map(Self::Account))
            .or_else(|| phone(value).map(Self::Phone))
            .or_else(|| address(value).map(Self::Address))
            .or_else(|| Link::parse(value).filter(Link::is_surely_one).map(Self::Link))
            .unwrap_or(Self::Literal)
    }

    pub fn is_spelt(&self, text: &str) -> bool {
        match self {
            Self::Literal => false,
            Self::Number(meant) => number(text).as_ref() == Some(meant),
            Self::Account(meant) => account(text).as_ref() == Some(meant),
            Self::Phone(meant) => phone(text).as_ref() == Some(meant),
            Self::Address(meant) => address(text).as_ref() == Some(meant),
            Self::Link(meant) => Link::parse(text).is_some_and(|written| written.stands_for(meant)),
        }
    }
}
