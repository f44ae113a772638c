"""Calls a user's `solve` or `heuristic` on one level, and reports how that ended."""

import random
import re
import sys
import textwrap
import traceback
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from inspect import isfunction
from numbers import Real
from pathlib import Path
from typing import Any

from editor.formats.routes.spelling import read_route
from editor.game.errors import InputError
from editor.solvers.builtin import algorithms
from editor.solvers.builtin.heuristics import NoNumber, giving_numbers
from editor.solvers.game import Game, State
from editor.solvers.scripts.messages import End, Reply, Request
from editor.solvers.traces.recorded_game import Stopped

LOADER_NAME = "solver_script"
"""The name of the module that a script is run as."""
_NOT_THE_USERS = Path(__file__).resolve().parents[2], Path(random.__file__).parent
HEURISTIC_NAMES = ("heuristic", "h|.*heur.*|estimate.*|h_.*", ".*(dist|manhattan|euclid).*")
"""Patterns for the function that a search uses as its heuristic, with the likeliest first."""


@dataclass(frozen=True)
class UserCode:
    """A search, or else a heuristic for our A*, with the file to which its errors are traced."""

    file: Path
    solve: Callable[[Game], Any] | None = None
    heuristic: Callable[[Game, State], float] | None = None

    def call(self, game: Game, request: Request) -> Reply:
        """Runs the script on the game. Any error but Ctrl+C goes into the reply."""
        estimates: dict[Any, float] = {}
        try:
            with self._scaled(request.h_scale, game, estimates) as heuristic:
                if self.solve:
                    route = self.solve(game)
                else:
                    route = algorithms.astar(game, giving_numbers(heuristic), request.weight)
            reply = self._read(route, request)
        except Stopped:
            reply = Reply(End.OUT_OF_EXPANSIONS)
        except MemoryError:
            reply = Reply(End.OUT_OF_MEMORY)
        except NoNumber as error:
            reply = Reply(End.RAISED, f"{self._definition}: {error}")
        except (Exception, SystemExit) as error:
            reply = Reply(End.RAISED, self.describe(error))
        return replace(reply, estimates=estimates)

    def _read(self, route: object, request: Request) -> Reply:
        try:
            moves, note = (None, "") if route is None else read_route(route, request.grid)
        except InputError as error:
            problem = f"solve returned neither None nor a usable route: {error}"
            return Reply(End.UNUSABLE, f"{self._definition}: {problem}")
        return Reply(End.RETURNED, note, moves)

    @contextmanager
    def _scaled(
        self, scale: float | None, game: Game, estimates: dict[Any, float]
    ) -> Iterator[Any]:
        """Yields the lone heuristic. A search's own is replaced in its module meanwhile."""
        if scale is None or not self.solve:
            heuristic = self.heuristic
            yield _watched(heuristic, scale, game, estimates) if heuristic and scale else heuristic
            return
        module = getattr(self.solve, "__globals__", {})
        functions = [name for name, value in module.items() if isfunction(value)]
        matches = ([n for n in functions if re.fullmatch(p, n, re.I)] for p in HEURISTIC_NAMES)
        originals = {name: module[name] for name in next(filter(None, matches), [])[:1]}
        module.update({n: _watched(f, scale, game, estimates) for n, f in originals.items()})
        try:
            yield None
        finally:
            module.update(originals)

    @property
    def _definition(self) -> str:
        code = getattr(self.solve or self.heuristic, "__code__", None)
        return self.place([(code.co_filename, code.co_firstlineno)] if code else [])

    def describe(self, error: BaseException) -> str:
        """Returns a line such as 'mine.py, line 3: KeyError: 1'."""
        frames: list[Any] = [*traceback.extract_tb(error.__traceback__)]
        text = str(error)
        if isinstance(error, SyntaxError) and error.filename:
            frames, text = [*frames, (error.filename, error.lineno)], error.msg
        kind = "ValueError" if isinstance(error, InputError) else type(error).__name__
        text = textwrap.shorten(text[:1000], 300, placeholder="…")
        return f"{self.place(frames)}: {kind}: {text}".removesuffix(": ")

    def place(self, frames: Iterable[Any]) -> str:
        """Returns the innermost of these lines that is in the file or one of its neighbours.

        Each frame starts with a file's name and a line's number, as those of a traceback do.
        """
        own = [
            f"{Path(name).name}, line {line}"
            for name, line, *_ in frames
            if line and self.owns(name)
        ]
        return own[-1] if own else self.file.name

    def owns(self, source: str) -> bool:
        """Returns whether a source file is the user's, although Python may lie in their folder."""
        path = Path(source)
        installed = "site-packages" in path.parts or any(map(path.is_relative_to, _NOT_THE_USERS))
        return path.is_relative_to(self.file.parent) and not installed and path.stem != LOADER_NAME


def seed_generators(seed: int | None, numpy_too: bool = True) -> None:
    """Seeds the generators that a random solver most likely uses, so that a run can be repeated."""
    if seed is not None:
        random.seed(seed)
        if numpy_too and (numpy_random := sys.modules.get("numpy.random")):
            numpy_random.seed(seed)


def _watched(
    heuristic: Callable[..., Any], scale: float, game: Game, estimates: dict[Any, float]
) -> Callable[..., Any]:
    """Wraps a heuristic of any signature, to note its results and scale them."""

    def watched(*arguments: Any, **named: Any) -> Any:
        h = heuristic(*arguments, **named)
        if not isinstance(h, Real):
            return h
        subject = _subject([*arguments, *named.values()], game)
        estimates[subject] = max(float(h), estimates.get(subject, float(h)))
        return h if scale == 1 else h * scale

    return watched


def _subject(arguments: list[Any], game: Game) -> Any:
    """Returns the state that a heuristic was asked about, or the cell if that is all it got."""
    for argument in arguments:
        if isinstance(state := getattr(argument, "state", argument), State):
            return state.position, state.health, state.taken
    cells = [each for each in arguments if not isinstance(each, Game)]
    if cells and all(type(each) is tuple and list(map(type, each)) == [int, int] for each in cells):
        return next((cell for cell in cells if cell != game.exit), game.exit)
    return None
