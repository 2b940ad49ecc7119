"""`policy add` against a real llama.cpp server."""
