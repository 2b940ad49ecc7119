//! Printing. Agents choose most of what we show, so nothing reaches a terminal that could steer it.

use std::fmt::Write as _;
use std::io::{self, Write};

use serde::Serialize;

/// Controls, and the characters that reorder or hide text.
fn is_unsafe(c: char) -> bool {
    c.is_control()
        || matches!(c, '\u{61c}' | '\u{200b}'..='\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2060}'..='\u{2069}' | '\u{feff}')
}

pub fn printable(text: &str) -> String {
    text.chars().flat_map(|c| if is_unsafe(c) { c.escape_default().collect() } else { vec![c] }).collect()
}

/// Prints one line, whatever `text` holds.
pub fn say(text: &str) -> io::Result<()> {
    writeln!(io::stdout(), "{}", printable(text))
}

/// Prints one line, with its middle in reverse video if `styled`.
pub fn say_marked(before: &str, marked: &str, after: &str, styled: bool) -> io::Result<()> {
    let (on, off) = if styled { ("\x1b[7m", "\x1b[0m") } else { ("", "") };
    writeln!(io::stdout(), "{}{on}{}{off}{}", printable(before), printable(marked), printable(after))
}

pub fn complain(text: &str) {
    for line in text.lines() {
        // There is nowhere left to report that this failed.
        let _ = writeln!(io::stderr(), "sinkwatch: {}", printable(line));
    }
}

/// Prints one line of JSON. serde escapes only the ASCII controls.
pub fn say_json(value: &impl Serialize) -> io::Result<()> {
    let mut line = String::new();
    for c in serde_json::to_string(value)?.chars() {
        if is_unsafe(c) { write!(line, "\\u{:04x}", u32::from(c)) } else { line.write_char(c) }
            .map_err(io::Error::other)?;
    }
    writeln!(io::stdout(), "{line}")
}

/// Prints aligned columns under a header, or nothing if there are no rows.
pub fn say_table<const N: usize>(header: [&str; N], rows: impl IntoIterator<Item = [String; N]>) -> io::Result<()> {
    let rows = rows.into_iter().map(|row| row.map(|cell| printable(&cell)));
    let rows: Vec<_> = [header.map(String::from)].into_iter().chain(rows).collect();
    if rows.len() == 1 {
        return Ok(());
    }
    let widths: [usize; N] = std::array::from_fn(|i| rows.iter().map(|row| row[i].chars().count()).max().unwrap_or(0));
    say("")?;
    rows.iter().try_for_each(|row| {
        let cells = row.iter().zip(widths).map(|(cell, width)| format!("{cell:width$}  "));
        say(cells.collect::<String>().trim_end())
    })
}

#[cfg(test)]
mod tests {
    use super::printable;

    #[test]
    fn escapes_and_reordering_marks_are_spelt_out_and_other_text_is_kept() {
        assert_eq!(printable("a\x1b[2J\n\u{9b}\u{202e}é日"), r"a\u{1b}[2J\n\u{9b}\u{202e}é日");
    }
}
