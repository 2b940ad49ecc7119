"""The gateway, between real clients and scripted upstreams."""
