//! Takes over the terminal, and gives it back however the program ends.

use std::io::{self, IsTerminal, Stdout};

use anyhow::{Result, ensure};
use ratatui::Terminal;
use ratatui::backend::CrosstermBackend;
use ratatui::crossterm::event::{DisableBracketedPaste, EnableBracketedPaste};
use ratatui::crossterm::terminal::{
    self, Clear, ClearType, DisableLineWrap, EnableLineWrap, EnterAlternateScreen, LeaveAlternateScreen,
};
use ratatui::crossterm::{cursor, execute};
use ratatui::layout::Rect;
use ratatui::style;
use sinkwatch_api::terminal::clip;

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
    let _ = execute!(io::stdout(), DisableBracketedPaste, EnableLineWrap, cursor::Show, LeaveAlternateScreen);
    // Keys that were meant for us must not reach the shell.
    let _ = rustix::termios::tcflush(io::stdin(), rustix::termios::QueueSelector::IFlush);
    let _ = terminal::disable_raw_mode();
}

pub struct Screen(Terminal<CrosstermBackend<Stdout>>);

impl Screen {
    pub fn take() -> Result<Self> {
        ensure!(
            io::stdin().is_terminal() && io::stdout().is_terminal(),
            "`top` needs a terminal; try `status` or `events --follow`"
        );
        // Whichever thread panics, and before the message, which would vanish with the alternate screen.
        let report = std::panic::take_hook();
        std::panic::set_hook(Box::new(move |panic| {
            restore();
            report(panic);
            std::process::exit(101);
        }));
        let mut screen = Self(Terminal::new(CrosstermBackend::new(io::stdout()))?);
        screen.enter().map(|()| screen)
    }

    /// Also after a stop, in which the shell has had the terminal.
    pub fn enter(&mut self) -> Result<()> {
        terminal::disable_raw_mode().and_then(|()| terminal::enable_raw_mode())?;
        execute!(io::stdout(), EnterAlternateScreen, Clear(ClearType::All), DisableLineWrap, EnableBracketedPaste)?;
        // The next frame is then drawn whole.
        self.0.swap_buffers();
        Ok(())
    }

    pub fn draw(&mut self, lines: impl FnOnce(Size) -> Vec<Line>) -> io::Result<()> {
        self.0
            .draw(|frame| {
                let Rect { width, height, .. } = frame.area();
                for (row, line) in (0..height).zip(lines(Size { columns: width.into(), rows: height.into() })) {
                    let style = match line.style {
                        Style::Plain => style::Style::new(),
                        Style::Heading => style::Style::new().bold(),
                        Style::Selected => style::Style::new().reversed(),
                        Style::Warning => style::Style::new().bold().yellow(),
                    };
                    frame.buffer_mut().set_style(Rect::new(0, row, width, 1), style);
                    let ends = line.cells.iter().skip(1).map(|(next, _)| next.saturating_sub(1)).chain([width.into()]);
                    for ((start, text), end) in line.cells.iter().zip(ends) {
                        let Some(column) = u16::try_from(*start).ok().filter(|&column| column < width) else { break };
                        frame.buffer_mut().set_string(
                            column,
                            row,
                            clip(text, end.min(width.into()).saturating_sub(*start)),
                            style,
                        );
                    }
                }
            })
            .map(drop)
    }
}

impl Drop for Screen {
    fn drop(&mut self) {
        restore();
    }
}
