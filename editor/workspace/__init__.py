"""Holds the state of an editing session, without any window."""
