"""Dashboards, alerts, declared latches and exports, on several daemons at once."""
