"""`sinkwatch hook` and `setup`, with a scripted host in place of each coding agent."""
