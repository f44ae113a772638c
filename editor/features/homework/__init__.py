"""Hands out an A* to complete, and marks a class's answers."""

from editor.feature_table import Feature

FEATURE = Feature(subcommands={"assignment": "cli.assignment", "mark": "cli.mark"})
