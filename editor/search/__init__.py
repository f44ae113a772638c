"""Exact search: what can and cannot be done in a level. docs/scores-and-rules.md says how."""
