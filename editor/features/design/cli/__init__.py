"""Holds the subcommands of this feature."""
