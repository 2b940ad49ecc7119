"""Fleets on real NATS servers."""
