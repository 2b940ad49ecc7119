"""Suites that need packages of their own: see "Integrations" in docs/development.md."""
