"""The protocol tests of both SDKs, and the TypeScript SDK on a real kernel."""
