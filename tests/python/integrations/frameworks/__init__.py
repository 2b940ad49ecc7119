"""The adapters whose frameworks share an environment."""
