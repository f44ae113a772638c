"""Lists a level's attempts for a projector: their moves beside par, and names only if asked."""

from collections import Counter

from editor.drawing.theme import Type
from editor.features.playtests.attempts import StandingMoves
from editor.features.playtests.played_levels import PlayedLevel
from editor.features.playtests.statistics import AttemptOutcome, PlaytestSummary
from editor.game.rules import Status
from editor.game.words import counted
from editor.ui.kit.column import Column

_ROW = 22
_ENDINGS = {Status.WIN: "Won in", Status.LOSE: "Died after", Status.RUNNING: "Stopped after"}
_SO_FAR = _ENDINGS | {Status.RUNNING: "No win after"}  # Such an attempt may be under way.
_MARKS = {
    Status.WIN: ("tick", True),
    Status.LOSE: ("cross", False),
    Status.RUNNING: ("minus", None),
}


def line_title(line: StandingMoves) -> str:
    return f"{_ENDINGS[line.status]} {counted(line.moves, 'move')}"


def last_line(outcome: AttemptOutcome) -> StandingMoves:
    """Returns how the attempt ended. Moves that were undone don't count, as in the game."""
    return outcome.lines[-1] if outcome.lines else StandingMoves(0, 0, Status.RUNNING)


def against_par(status: Status, moves: int, par: int | None) -> str:
    if status is not Status.WIN or par is None:
        return ""
    return "par" if moves == par else f"par +{moves - par}"


def draw_scores(
    column: Column, level: PlayedLevel, total: PlaytestSummary, par: int | None, named: bool
) -> None:
    """Lists the shortest wins first. Without names, attempts that ended alike share a row."""
    painter, theme = column.painter, column.theme
    rows = Counter(
        (list(_ENDINGS).index(line.status), line.moves, made.player if named else "", line.status)
        for made, line in zip(level.attempts, map(last_line, total.outcomes), strict=True)
    )
    for (_, moves, name, status), times in column.rows_in_sight(sorted(rows.items()), _ROW):
        row, (icon, verdict) = column.take(_ROW), _MARKS[status]
        painter.icon(icon, (row.left + 7, row.centery), theme.verdict(verdict), 14)
        notes = [f"{moves:,}" if named else "", against_par(status, moves, par)]
        note = " · ".join(filter(None, notes))
        room = (
            row.width
            - 26
            - painter.text(note, row.midright, Type.SMALL, theme.muted, "midright").width
        )
        label = name or f"{_SO_FAR[status]} {moves:,}"
        painter.text(
            f"{label} (×{times})" if times > 1 else label, (row.left + 20, row.centery), width=room
        )
