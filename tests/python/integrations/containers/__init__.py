"""Agents in containers, under real runtimes and engines."""
