"""Stepping through a lesson: each caption sets up the mode and the view that it is about."""

from collections.abc import Sequence
from typing import Any
from weakref import WeakKeyDictionary

from editor.formats import files
from editor.game.errors import InputError, quoted
from editor.game.level import Step
from editor.game.rules import MOVES
from editor.resources import resource_folder
from editor.solvers.race import check_field
from editor.solvers.table import solver_named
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
        "mode": modes[0],
        "overlay": usual.overlay,
        "view": usual.view,
        "solver": usual.solver,
        "compare": None,
        "racers": list(usual.racers),
        "moves": "",
    } | step.options
    for key, choices in ("mode", modes), ("overlay", overlays), ("view", VIEWS):
        if wanted[key] not in choices:
            raise InputError(f"{key} can't be {quoted(wanted[key])}; choose {', '.join(choices)}")
    solver = solver_named(wanted["solver"])
    compared = None if wanted["compare"] is None else solver_named(wanted["compare"])
    if not isinstance(wanted["racers"], list):
        raise InputError("racers must be a list of solvers")
    check_field(racers := list(map(solver_named, wanted["racers"])))
    if not isinstance(moves := wanted["moves"], str) or set(moves) - MOVES.keys():
        raise InputError("moves must be a string of L, R, U and D")
    viewing.overlay, viewing.view = wanted["overlay"], wanted["view"]
    viewing.solver, viewing.compared = solver.name, compared.name if compared else None
    viewing.racers = tuple(racer.name for racer in racers)
    viewing.aspect, viewing.heuristic, viewing.weight = usual.aspect, usual.heuristic, usual.weight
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
