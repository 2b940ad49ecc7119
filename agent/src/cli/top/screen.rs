//! Takes over the terminal, and gives it back however the program ends.

use std::io::{self, Write};
use std::sync::OnceLock;

use anyhow::{Context, Result, ensure};
use rustix::termios::{OptionalActions, Termios, isatty, tcgetattr, tcgetwinsize, tcsetattr};

use crate::cli::terminal::clip;

/// The alternate screen, no cursor, no wrapping, and pasted text in brackets.
const ENTER: &str = "\x1b[?1049h\x1b[?25l\x1b[?7l\x1b[?2004h";
const LEAVE: &str = "\x1b[0m\x1b[?2004l\x1b[?7h\x1b[?25h\x1b[?1049l";

static ORIGINAL: OnceLock<Termios> = OnceLock::new();

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Style {
    #[default]
    Plain,
    Heading,
    Selected,
    Warning,
}

#[derive(Clone, Default, PartialEq, Eq)]
pub struct Line {
    pub style: Style,
    /// Each with the column that it starts in. It is cut short where the next begins.
    pub cells: Vec<(usize, String)>,
}

impl Line {
    pub fn new(style: Style, text: impl Into<String>) -> Self {
        Self { style, cells: vec![(0, text.into())] }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Size {
    pub columns: usize,
    pub rows: usize,
}

/// There is nowhere left to report that this failed.
fn restore() {
    let _ = io::stdout().write_all(LEAVE.as_bytes()).and_then(|()| io::stdout().flush());
    // Keys that were meant for us must not reach the shell.
    let _ = ORIGINAL.get().map(|original| tcsetattr(io::stdin(), OptionalActions::Flush, original));
}

pub struct Screen {
    shown: Option<(Size, Vec<Line>)>,
}

impl Screen {
    pub fn take() -> Result<Self> {
        ensure!(
            isatty(io::stdin()) && isatty(io::stdout()),
            "`top` needs a terminal; try `status` or `events --follow`"
        );
        let original = tcgetattr(io::stdin()).context("cannot read the terminal's settings")?;
        ORIGINAL.get_or_init(|| original);
        // Whichever thread panics, and before the message, which would vanish with the alternate screen.
        let report = std::panic::take_hook();
        std::panic::set_hook(Box::new(move |panic| {
            restore();
            report(panic);
            std::process::exit(101);
        }));
        let mut screen = Self { shown: None };
        screen.enter()?;
        Ok(screen)
    }

    /// Also after a stop, in which the shell has had the terminal.
    pub fn enter(&mut self) -> Result<()> {
        let mut raw = ORIGINAL.get().context("the terminal was not taken")?.clone();
        raw.make_raw();
        tcsetattr(io::stdin(), OptionalActions::Now, &raw)?;
        self.forget();
        Ok(io::stdout().write_all(ENTER.as_bytes())?)
    }

    /// Has the next frame drawn whole.
    pub fn forget(&mut self) {
        self.shown = None;
    }

    pub fn size() -> Size {
        let size = tcgetwinsize(io::stdout()).ok().filter(|size| size.ws_col > 0 && size.ws_row > 0);
        size.map_or(Size { columns: 80, rows: 24 }, |size| Size {
            columns: size.ws_col.into(),
            rows: size.ws_row.into(),
        })
    }

    /// Every cell is put in its place, so a character that is wider or narrower than we think moves no other.
    pub fn draw(&mut self, size: Size, lines: Vec<Line>) -> io::Result<()> {
        let shown =
            self.shown.take().filter(|(earlier, _)| *earlier == size).map(|(_, lines)| lines).unwrap_or_default();
        let mut frame = String::new();
        for (row, line) in lines.iter().enumerate().take(size.rows).filter(|&(row, line)| shown.get(row) != Some(line))
        {
            let style = match line.style {
                Style::Plain => "0",
                Style::Heading => "1",
                Style::Selected => "7",
                Style::Warning => "1;33",
            };
            frame += &format!("\x1b[{};1H\x1b[2K\x1b[{style}m", row + 1);
            if line.style == Style::Selected {
                frame += &" ".repeat(size.columns);
            }
            let ends = line.cells.iter().skip(1).map(|(next, _)| next.saturating_sub(1)).chain([size.columns]);
            for ((start, text), end) in line.cells.iter().zip(ends).filter(|((start, _), _)| *start < size.columns) {
                frame += &format!("\x1b[{}G{}", start + 1, clip(text, end.min(size.columns).saturating_sub(*start)));
            }
            frame += "\x1b[0m";
        }
        self.shown = Some((size, lines));
        io::stdout().write_all(frame.as_bytes()).and_then(|()| io::stdout().flush())
    }
}

impl Drop for Screen {
    fn drop(&mut self) {
        restore();
    }
}
