"""Holds the results that a window has loaded, and how they are shown."""

from editor.features.playtests.results_loader import ResultsLoader
from editor.ui.common.context import Context


class ResultsState:
    def __init__(self, context: Context) -> None:
        self.loader = ResultsLoader(context.scheduler.new_job(urgent=True), context.settings)
        self.map = "lost"
        self.presents_names = False
        self.is_shown_by_a_step = False
        self.cued_invitation = False
        """If true, a lesson's step has asked Results to offer an invitation to its level."""
