//! Reads counts, amounts and lengths of time.

use std::time::Duration;

use crate::diagnostic::Flaw;
use crate::provenance::number;

pub(super) fn parse_count(text: &str) -> Result<u32, Flaw> {
    let count = text.parse().ok().filter(|&count| count > 0);
    count.ok_or_else(|| Flaw::new(format!("`{text}` is not a count"), "write a whole number, 1 or more"))
}

/// A whole number with a unit, like `500ms` or `90d`.
pub fn duration(text: &str) -> Option<Duration> {
    const MILLISECONDS: [(&str, u64); 5] = [("ms", 1), ("s", 1000), ("m", 60_000), ("h", 3_600_000), ("d", 86_400_000)];
    MILLISECONDS
        .iter()
        .find_map(|&(unit, length)| text.strip_suffix(unit)?.trim_end().parse::<u64>().ok()?.checked_mul(length))
        .filter(|&milliseconds| milliseconds > 0)
        .map(Duration::from_millis)
}

pub(super) fn parse_duration(text: &str) -> Result<Duration, Flaw> {
    duration(text)
        .ok_or_else(|| Flaw::new(format!("`{text}` is not a duration"), "write one like `500ms`, `60s`, `5m` or `1h`"))
}

pub(super) fn parse_amount(text: &str) -> Result<f64, Flaw> {
    let amount = number(text).and_then(|number| number.parse().ok()).filter(|&amount| amount >= 0.0);
    amount.ok_or_else(|| Flaw::new(format!("`{text}` is not an amount"), "write a number like `10000` or `99.50`"))
}
