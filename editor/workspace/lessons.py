"""Stepping through a lesson: each caption sets up the mode and the view that it is about."""

from collections.abc import Sequence
from typing import Any
from weakref import WeakKeyDictionary

from editor.analysis.race import RACERS
from editor.analysis.solvers import METHODS
from editor.formats import files
from editor.game.errors import InputError, quoted
from editor.game.level import Step
from editor.game.rules import MOVES
from editor.resources import resource_folder
from editor.workspace.document import Document
from editor.workspace.viewing import VIEWS, Viewing


def shipped_lessons() -> dict[str, str]:
    """Each file's name and title, in the order to teach them."""
    folder = resource_folder("levels")
    paths = [*sorted(folder.glob("lesson-*.json")), folder / "published-example.json"]
    return {path.name: files.load(path).level.name for path in paths}


def set_up(step: Step, viewing: Viewing, modes: Sequence[str], overlays: Sequence[str]) -> str:
    """Returns the mode. What a step leaves out is the default. Raises InputError."""
    usual = Viewing()
    wanted: dict[str, Any] = {
        "mode": "edit",
        "overlay": usual.overlay,
        "solver": usual.solver,
        "compare": None,
    }
    wanted |= {"view": usual.view, "racers": list(usual.racers), "moves": "", **step.options}
    vocabulary: dict[str, Sequence[str | None]] = {
        "mode": modes,
        "overlay": overlays,
        "solver": tuple(METHODS),
        "compare": (None, *METHODS),
        "view": VIEWS,
    }
    for key, choices in vocabulary.items():
        if wanted[key] not in choices:
            raise InputError(
                f"{key} can't be {quoted(wanted[key])}; choose {', '.join(filter(None, choices))}"
            )
    racers, moves = wanted["racers"], wanted["moves"]
    if not (
        isinstance(racers, list)
        and 2 <= len(racers) <= 4
        and all(r in tuple(RACERS) for r in racers)
    ):
        raise InputError(f"racers must be two to four of {', '.join(RACERS)}")
    if not isinstance(moves, str) or set(moves) - MOVES.keys():
        raise InputError("moves must be a string of L, R, U and D")
    viewing.overlay, viewing.solver, viewing.compared = (
        wanted["overlay"],
        wanted["solver"],
        wanted["compare"],
    )
    viewing.view, viewing.racers = wanted["view"], tuple(racers)
    viewing.cued_moves = moves if wanted["mode"] == "play" else None
    return str(wanted["mode"])


class Bookmarks:
    """How far each open level's lesson has got. None once it is dismissed."""

    def __init__(self) -> None:
        self._places: WeakKeyDictionary[Document, int | None] = WeakKeyDictionary()

    def __getitem__(self, document: Document) -> int | None:
        index = self._places.get(document)
        return index if index is not None and index < len(document.level.lesson) else None

    def __setitem__(self, document: Document, index: int | None) -> None:
        self._places[document] = index
