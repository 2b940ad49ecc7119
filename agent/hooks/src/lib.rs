//! The hooks of Claude Code, Codex and Gemini CLI: serving them, installing them, and checking that they would run.

pub mod environment;
pub mod hook;
pub mod preflight;
pub mod setup;
