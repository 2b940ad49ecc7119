//! The keys that `top` knows.

use ratatui::crossterm::event::{Event, KeyCode, KeyEvent, KeyModifiers};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Key {
    Letter(u8),
    Up,
    Down,
    PageUp,
    PageDown,
    Enter,
    Escape,
    Interrupt,
}

impl Key {
    /// Pasted text is an event of its own, and so presses no key.
    pub fn of(event: &Event) -> Option<Self> {
        let Event::Key(KeyEvent { code, modifiers, .. }) = *event else { return None };
        Some(match code {
            KeyCode::Char('c') if modifiers == KeyModifiers::CONTROL => Self::Interrupt,
            _ if !(modifiers - KeyModifiers::SHIFT).is_empty() => return None,
            KeyCode::Up => Self::Up,
            KeyCode::Down | KeyCode::Tab => Self::Down,
            KeyCode::PageUp => Self::PageUp,
            KeyCode::PageDown | KeyCode::Char(' ') => Self::PageDown,
            KeyCode::Enter => Self::Enter,
            KeyCode::Esc => Self::Escape,
            KeyCode::Char(letter) => Self::Letter(letter.try_into().ok()?),
            _ => return None,
        })
    }
}
