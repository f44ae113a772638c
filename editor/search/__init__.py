"""Exact search: what can and cannot be done in a level. See docs/architecture.md."""
