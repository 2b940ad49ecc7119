"""The real Claude Code, Codex and Gemini CLI, against a scripted model."""
