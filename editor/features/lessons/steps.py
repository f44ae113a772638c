"""Reads, checks and writes the keys of a lesson's step."""

import json
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass, fields, replace
from difflib import get_close_matches
from functools import partial
from typing import Any

from editor.features.debugger.lines.landmarks import LANDMARKS, START, is_place
from editor.features.generations.evolution import MOST_GENERATIONS, Recipe
from editor.features.generations.live_evolution import EvolutionCue
from editor.features.playtests.results_loader import RESULTS_MAPS
from editor.game.errors import InputError, quoted
from editor.game.grid import Cell, Grid
from editor.game.level import Level, Step
from editor.game.rules import MOVES, replay
from editor.game.step_cells import read_point, read_tiles
from editor.game.tiles import Tile
from editor.game.variants import NAMED, number
from editor.game.words import counted
from editor.solvers.builtin.heuristics import HEURISTICS
from editor.solvers.builtin.textbook import SearchOnGame
from editor.solvers.race import check_field
from editor.solvers.solver import MOST_WEIGHT, Solver
from editor.solvers.table import solver_named
from editor.workspace.viewing.pause import NAMED_PAUSES, Pause
from editor.workspace.viewing.viewing import ASPECTS, VIEWS, Viewing

MODES = ("edit", "solve", "play", "gallery", "results", "generations")
_USUAL = Viewing()
_FIELD_OF_KEY = {"from": "first_pause", "stop": "pause"}
"""These keys of a file have another name in a Cue."""
_KEY_OF_FIELD = {field: key for key, field in _FIELD_OF_KEY.items()}
_MODE_OF_KEY = {"moves": "play", "map": "results"} | dict.fromkeys(
    ("stop", "solver", "view"), "solve"
)
_PLAYBACK = ("mode", "view", "solver", "racers", "heuristic", "weight", "tiles")
_RECIPE_KEYS = ("seed", "fitness", "population", "mutation")
_VARIANTS = {variant.name: variant for variant in NAMED}


@dataclass(frozen=True, slots=True)
class Cue:
    """Holds the view that a step sets up, with a field and a default for each key."""

    mode: str = MODES[0]
    overlay: str = _USUAL.overlay
    view: str = _USUAL.view
    solver: str = _USUAL.solver
    compare: str | None = None
    racers: tuple[str, ...] = _USUAL.racers
    heuristic: str = _USUAL.heuristic
    weight: float = _USUAL.weight
    aspect: str = _USUAL.aspect
    map: str = RESULTS_MAPS[0]
    numbers: bool = False
    first_pause: Pause | None = None
    """The step opens at this place, and each PageDown adds one until it reaches `pause`."""
    pause: Pause = "never"
    moves: str = ""
    tiles: tuple[tuple[int, int, Tile], ...] = ()
    point: tuple[Cell, ...] = ()
    line: str = ""
    """The step points at the line of code that has this name."""
    figures: bool = True
    evolution: EvolutionCue | None = None

    def painted(self, grid: Grid) -> Grid:
        return grid.painted({(x, y): tile for x, y, tile in self.tiles})

    def staged(self, level: Level) -> Level:
        return replace(level, grid=self.painted(level.grid))

    def apply(self, viewing: Viewing, finished: bool = False) -> None:
        """Sets up the view as the step opens, or as it is once `finished`."""
        viewing.overlay, viewing.view, viewing.aspect = self.overlay, self.view, self.aspect
        viewing.solver, viewing.compared, viewing.racers = self.solver, self.compare, self.racers
        viewing.heuristic, viewing.weight, viewing.every_pop = self.heuristic, self.weight, False
        viewing.cued_moves = self.moves if self.mode == "play" else None
        viewing.numbers, viewing.pointed_line = self.numbers, self.line
        pause = self.pause if finished or self.first_pause is None else self.first_pause
        viewing.cued_pause = pause if self.mode == "solve" else None

    @property
    def invites(self) -> bool:
        return (self.mode, self.map) == ("results", "invitation")

    @property
    def advances(self) -> bool:
        return self.first_pause is not None

    def plays_the_same_as(self, other: "Cue") -> bool:
        return all(getattr(other, name) == getattr(self, name) for name in _PLAYBACK)

    def differs_only_in_places(self, other: "Cue") -> bool:
        return replace(self, tiles=other.tiles, point=other.point, moves=other.moves) == other

    def continuing(self, before: "Cue | None") -> "Cue":
        """Returns it opening where the step before paused in the same playback, or at the start."""
        count = before.pause if before and self.plays_the_same_as(before) else None
        if self.view == "code":
            return replace(self, first_pause=count if is_place(count) else START)
        if isinstance(count, int) and (isinstance(self.pause, str) or count < self.pause):
            return replace(self, first_pause=count)
        return replace(self, first_pause=int(self.view == "search"))

    def as_step(self, text: str) -> Step:
        """Returns a step with only the keys that differ from their defaults."""
        keys = {
            _KEY_OF_FIELD.get(field.name, field.name): value
            for field in fields(self)
            if (value := getattr(self, field.name)) != field.default
        }
        if self.tiles:
            keys["tiles"] = [[x, y, tile.label] for x, y, tile in self.tiles]
        if self.evolution:
            recipe = self.evolution.recipe
            keys["evolution"] = {key: getattr(recipe, key) for key in _RECIPE_KEYS}
            keys["evolution"]["variant"] = recipe.variant.name
            keys["evolution"]["generation"] = self.evolution.generation
        return Step(text, json.dumps(keys))


def read_step(step: Step, grid: Grid, overlays: Collection[str]) -> tuple[Cue, list[str]]:
    """Returns the step's cue and its problems. An unusable key keeps its default."""
    readers: dict[str, Callable[[Any], Any]] = {
        "mode": partial(_one_of, "mode", MODES),
        "overlay": partial(_one_of, "overlay", overlays),
        "view": partial(_one_of, "view", VIEWS),
        "heuristic": partial(_one_of, "heuristic", HEURISTICS),
        "aspect": partial(_one_of, "aspect", ASPECTS),
        "map": partial(_one_of, "map", RESULTS_MAPS),
        "solver": lambda name: _stored_solver(name).name,
        "compare": lambda name: None if name is None else _stored_solver(name).name,
        "racers": _racers,
        "weight": lambda value: number("weight", value, 0, MOST_WEIGHT),
        "numbers": partial(_switch, "numbers"),
        "from": _first_pause,
        "stop": _pause,
        "moves": _moves,
        "tiles": partial(read_tiles, grid),
        "point": partial(read_point, grid),
        "line": partial(_one_of, "line", LANDMARKS),
        "figures": partial(_switch, "figures"),
        "evolution": _evolution,
    }
    values, problems = {}, []
    for key, value in step.options.items():
        try:
            if key not in readers:
                meant = get_close_matches(key.lower(), [*readers, "text"], 1)
                hint = f"; did you mean {meant[0]}?" if meant else ""
                raise InputError(f"no key is named {quoted(key)}{hint}")
            values[_FIELD_OF_KEY.get(key, key)] = readers[key](value)
        except InputError as error:
            problems.append(str(error))
    cue = Cue(**values)
    return cue, [*problems, *_impossibilities(cue, grid)]


def _impossibilities(cue: Cue, grid: Grid) -> Iterator[str]:
    grid, usual = cue.painted(grid), Cue()
    for key, mode in _MODE_OF_KEY.items():
        field = _FIELD_OF_KEY.get(key, key)
        if getattr(cue, field) != getattr(usual, field) and cue.mode != mode:
            yield f"{key} does nothing unless mode is {mode}"
    if cue.numbers and cue.view != "search":
        yield "numbers does nothing unless view is search"
    if cue.advances and cue.pause == "never":
        yield "from needs a stop to advance to"
    elif (
        isinstance(first := cue.first_pause, int)
        and isinstance(cue.pause, int)
        and first > cue.pause
    ):
        yield f"from is {first:,}, which is after the stop at {cue.pause:,}"
    if cue.line and cue.view != "code":
        yield "line does nothing unless view is code"
    for key, pause in ("from", cue.first_pause), ("stop", cue.pause):
        if cue.view == "code" and isinstance(pause, int):
            yield f"{key} can't be a count in the code; name a line's run, such as \"pop 1\""
        elif cue.view != "code" and is_place(pause):
            yield f"{key} can't be {quoted(pause)} unless view is code"
    if (cue.mode == "generations") != bool(cue.evolution):
        yield "evolution and the mode generations go together"
    if cue.mode in ("play", "results") and not grid.has_one_player:
        yield f"{cue.mode.title()} needs exactly one player"
    elif cue.mode == "play" and (played := replay(grid, cue.moves).moves_played) < len(cue.moves):
        yield f"the game is over after {counted(played, 'move')} of the {len(cue.moves)}"
    if cue.mode != "solve":
        return
    solvers = list(map(solver_named, cue.racers if cue.view == "race" else [cue.solver]))
    solvers += [solver_named(cue.compare)] if cue.compare and cue.view == "route" else []
    if cue.view == "search" and not solvers[0].leaves_trace:
        yield f"{cue.solver} has no search to watch"
    if cue.view == "code" and not isinstance(solvers[0].search, SearchOnGame):
        yield f"{cue.solver} has no code to show; textbook-astar has"
    if cue.view != "search" and cue.pause in ("departure", "overestimate"):
        yield f"only a search can stop at its {cue.pause}"
    for knob in "heuristic", "weight":
        if getattr(cue, knob) != getattr(usual, knob) and not any(knob in s.knobs for s in solvers):
            yield f"{solvers[0].name} has no {knob} to choose; textbook-astar has"


def _one_of(key: str, choices: Collection[str], value: Any) -> str:
    if not isinstance(value, str) or value not in choices:
        raise InputError(f"{key} can't be {quoted(value)}; choose {', '.join(choices)}")
    return value


def _stored_solver(name: Any) -> Solver:
    """Returns the solver that a step names. Older lessons have two other names for `shortest`."""
    return solver_named("shortest" if name in ("runner", "exact") else name)


def _racers(names: Any) -> tuple[str, ...]:
    if not isinstance(names, list):
        raise InputError("racers must be a list of solvers")
    check_field(racers := list(map(_stored_solver, names)))
    return tuple(racer.name for racer in racers)


def _pause(value: Any) -> Pause:
    return _place("stop", NAMED_PAUSES, value)


def _first_pause(value: Any) -> Pause:
    return _place("from", (), value)


def _place(key: str, names: tuple[str, ...], value: Any) -> Pause:
    if type(value) is int and value >= 0:
        return value
    if isinstance(value, str) and (value in names or is_place(value)):
        return value
    raise InputError(
        f"{key} can't be {quoted(value)}; give {', '.join(('a count', *names))}, "
        f'or in the code a line\'s run, such as "pop 1"'
    )


def _moves(moves: Any) -> str:
    if not isinstance(moves, str) or set(moves) - MOVES.keys():
        raise InputError("moves must be a string of L, R, U and D")
    return moves


def _switch(key: str, value: Any) -> bool:
    if not isinstance(value, bool):
        raise InputError(f"{key} must be true or false")
    return value


def _evolution(keys: Any) -> EvolutionCue:
    if not isinstance(keys, dict):
        raise InputError('evolution must be such as {"seed": 1, "generation": 20}')
    for key in keys:
        _one_of("a key of evolution", (*_RECIPE_KEYS, "variant", "generation"), key)
    variant = _VARIANTS[_one_of("variant", _VARIANTS, keys.get("variant", NAMED[0].name))]
    recipe = Recipe(**{key: keys[key] for key in _RECIPE_KEYS if key in keys}, variant=variant)
    return EvolutionCue(recipe, keys.get("generation", MOST_GENERATIONS))
