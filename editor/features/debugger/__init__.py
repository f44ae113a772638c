"""Finds the levels that break a user's solver, steps through its code, and compares solvers."""

from editor.feature_table import Feature

FEATURE = Feature(
    subcommands={"counterexample": "cli.counterexample", "compare": "cli.compare"},
    extends={"solve": "ui.counterexamples:Counterexamples", "solve views": "ui.code_view:CodeView"},
)
