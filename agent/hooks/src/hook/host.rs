//! The coding agents that have hooks.

use super::dialect::Dialect;
use super::{claude_code, codex, gemini};

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum Host {
    ClaudeCode,
    Codex,
    Gemini,
}

impl Host {
    pub fn dialect(self) -> &'static Dialect {
        match self {
            Self::ClaudeCode => &claude_code::DIALECT,
            Self::Codex => &codex::DIALECT,
            Self::Gemini => &gemini::DIALECT,
        }
    }
}
