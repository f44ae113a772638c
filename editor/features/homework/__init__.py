"""Hands out an A* to complete, and marks a class's answers.

A script is run on sets of levels that catch known bugs. What it does is noted, and only then is
the rubric applied.
"""

from editor.feature_table import Feature

FEATURE = Feature(subcommands={"assignment": "cli.assignment", "mark": "cli.mark"})
