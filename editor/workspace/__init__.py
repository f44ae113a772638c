"""The state of an editing session, without any window."""
