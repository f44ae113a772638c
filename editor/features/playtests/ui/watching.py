"""Opens an attempt in Solve, after asking which of its lines if it has several."""

from functools import partial

from pygame import Rect

from editor.features.playtests.attempts import StandingMoves, route_of
from editor.features.playtests.results_tabs import ROUTE_NAME
from editor.features.playtests.ui.scores import line_title
from editor.features.playtests.ui.state import ResultsState
from editor.solvers.answers.fixed import fixed_route
from editor.ui.common.context import Context
from editor.ui.kit.commands import Command, Commands
from editor.ui.kit.menu import MenuDialog


def watch_attempt(context: Context, commands: Commands, index: int, row: Rect) -> None:
    grid, loaded = context.document.grid, context.shared(ResultsState).loader.loaded
    made, lines = loaded.levels[grid].attempts[index], loaded.tallies[grid].outcomes[index].lines

    def watch(line: StandingMoves) -> None:
        # A presentation shows a route's title, so only its description names the player.
        told = f"{made.player}, try {made.number}: {line_title(line)}"
        moves = route_of(grid, made.log, line)
        context.navigator.watch(
            fixed_route(ROUTE_NAME, f"A player's try {made.number}", told, moves)
        )

    if not lines:
        context.shell.notify("Every move of that attempt was undone.")
    elif len(lines) == 1:
        watch(lines[0])
    else:
        items = [
            Command(f"line:{n}", line_title(line), partial(watch, line))
            for n, line in enumerate(lines)
        ]
        context.shell.show(MenuDialog(commands, {"lines": lambda: items}, {"lines": row}, "lines"))
