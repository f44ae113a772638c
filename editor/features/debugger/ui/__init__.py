"""Holds what this feature shows in the window."""
