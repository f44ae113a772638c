"""Runs work that was handed in, as Python would, and watches what it does."""
