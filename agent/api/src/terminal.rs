//! Printing. Agents choose most of what we show, so nothing reaches a terminal that could steer it.

use std::fmt::Write as _;
use std::io::{self, Write};
use std::time::Instant;

use rustix::event::{PollFd, PollFlags};
use serde::Serialize;
use sinkwatch_host::process::wait_until;

/// Controls, and the characters that reorder or hide text.
fn is_unsafe(c: char) -> bool {
    c.is_control()
        || matches!(c, '\u{61c}' | '\u{200b}'..='\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2060}'..='\u{206f}' | '\u{feff}')
        || matches!(c, '\u{ad}' | '\u{180e}' | '\u{fff9}'..='\u{fffb}' | '\u{e0000}'..='\u{e0fff}')
}

pub fn printable(text: &str) -> String {
    text.chars().flat_map(|c| if is_unsafe(c) { c.escape_default().collect() } else { vec![c] }).collect()
}

/// The most that any terminal gives a character. No wide one is below the Korean letters.
fn cells(c: char) -> usize {
    if c < '\u{1100}' || "…↑↓".contains(c) { 1 } else { 2 }
}

/// Printable pieces that each fit in `width` cells, if that is at least 2.
pub fn wrap(text: &str, width: usize) -> Vec<String> {
    let (mut lines, mut line, mut used) = (Vec::new(), String::new(), 0);
    for c in printable(text).chars() {
        if used + cells(c) > width {
            lines.push(std::mem::take(&mut line));
            used = 0;
        }
        line.push(c);
        used += cells(c);
    }
    lines.push(line);
    lines
}

fn fit(characters: impl Iterator<Item = char> + Clone, width: usize) -> Vec<char> {
    let within = |width: usize| {
        characters.clone().scan(0, move |used, c| {
            *used += cells(c);
            (*used <= width).then_some(c)
        })
    };
    let fits = characters.clone().nth(within(width).count()).is_none();
    if fits { within(width).collect() } else { within(width.saturating_sub(1)).chain(['…']).collect() }
}

/// The printable start of `text`, in at most `width` cells.
pub fn clip(text: &str, width: usize) -> String {
    fit(printable(&text[..text.ceil_char_boundary(4 * width + 1)]).chars(), width).into_iter().collect()
}

/// Likewise its end.
pub fn clip_start(text: &str, width: usize) -> String {
    fit(printable(text).chars().rev(), width).into_iter().rev().collect()
}

/// The daemon's standard error. `tracing` writes each message at once, and so each stays one line.
pub struct LogLine;

impl Write for LogLine {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let line = printable(String::from_utf8_lossy(bytes).trim_end_matches('\n')) + "\n";
        io::stderr().write_all(line.as_bytes()).map(|()| bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// Whether standard output is a pipe or a socket whose other end is closed.
pub fn has_lost_its_reader() -> bool {
    wait_until(PollFd::new(&io::stdout(), PollFlags::empty()), Instant::now())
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
        if is_unsafe(c) {
            c.encode_utf16(&mut [0; 2]).iter().try_for_each(|unit| write!(line, "\\u{unit:04x}"))
        } else {
            line.write_char(c)
        }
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

#[derive(Clone, Copy, clap::Args)]
pub struct Output {
    /// Print JSON
    #[arg(long)]
    pub json: bool,
}

pub fn joined<T: ToString>(items: impl IntoIterator<Item = T>) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(",")
}

#[cfg(test)]
mod tests {
    use super::printable;

    #[test]
    fn escapes_and_reordering_marks_are_spelt_out_and_other_text_is_kept() {
        assert_eq!(printable("a\x1b[2J\n\u{9b}\u{202e}é日"), r"a\u{1b}[2J\n\u{9b}\u{202e}é日");
    }
}
