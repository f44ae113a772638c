"""Puts a recorded value into words."""

from functools import cache
from typing import Any

from editor.features.debugger.lines.recording import GLOBAL, LineRecording, Subject, Value
from editor.game.grid import Grid
from editor.solvers.game import State

_MOST_ITEMS_NAMED = 6


def gone_text(state: State, grid: Grid) -> str:
    gone = [f"{grid[x, y].label} {x},{y}" for x, y in sorted(state.taken) if (x, y) in grid]
    more = f" and {len(gone) - _MOST_ITEMS_NAMED} more" if len(gone) > _MOST_ITEMS_NAMED else ""
    return f"{', '.join(gone[:_MOST_ITEMS_NAMED])}{more} gone" if gone else "nothing gone"


def subject_text(subject: Subject, grid: Grid) -> str:
    if isinstance(subject, str):
        return subject
    (x, y), health = subject.position, subject.health
    return f"{x}, {y} with {health} health and {gone_text(subject, grid)}"


def value_text(value: Value, grid: Grid) -> str:
    if value.size:
        entries = [value_text(x, grid) + (f" → {to}" if to else "") for to, x in value.parts]
        return f"{value.text}: {'; '.join(entries)}{'; …' if value.size > len(entries) else ''}"
    if isinstance(value.subject, State):
        return subject_text(value.subject, grid) + (f" ({value.text})" if value.text else "")
    return value.text


def line_rows(lines: LineRecording, grid: Grid) -> list[dict[str, Any]]:
    """Returns the rows of `editor.lines`, whose variables are each function's own."""
    text = cache(lambda number: value_text(lines.values[number], grid))
    columns = zip(lines.site_column, lines.step_column, lines.scope_column, strict=True)
    return [
        {
            "file": lines.sites[site].file,
            "line": lines.sites[site].line,
            "function": lines.sites[site].function,
            "step": step,
            "variables": {
                name: text(number) for name, number in lines.scopes[scope] if GLOBAL not in name
            },
        }
        for site, step, scope in columns
    ]
