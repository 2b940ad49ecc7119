"""Suites that need their own packages: see "Integrations" in docs/contributing/development.md."""
