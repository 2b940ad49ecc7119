"""Guards the tools of agent frameworks: see docs/guides/frameworks.md.

Each module imports its own framework, and importing this package imports none.
"""
