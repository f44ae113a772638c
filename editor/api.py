"""The public Python face. It mirrors PCG Benchmark's problem class, method for method."""

from collections.abc import Mapping
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np

from editor.benchmark import scores
from editor.benchmark.diversity import Signature, pair_diversity, set_diversity
from editor.benchmark.info import Info, build_info
from editor.benchmark.solver import solve
from editor.game import variants
from editor.game.errors import InputError
from editor.game.grid import Grid
from editor.game.level import Targets
from editor.game.tiles import Tile
from editor.game.variants import Variant
from editor.search import proof
from editor.search.budget import MAX_SECONDS, Budget

if TYPE_CHECKING:
    from PIL.Image import Image


class MiniDungeonProblem:
    """Scores levels as the benchmark's `mdungeons` problem does. Bad input raises ValueError."""

    def __init__(
        self, width: int, height: int, enemies: int, solver: int = 5000, diversity: float = 0.4
    ) -> None:
        self._variant = variants.identify(Variant(width, height, enemies, solver, diversity))

    def __repr__(self) -> str:
        listed = ", ".join(f"{name}={value}" for name, value in self._variant.parameters().items())
        return f"MiniDungeonProblem({listed})"

    def info(self, content: Any) -> Info:
        """Measure and solve `content[y][x]`, given as lists or an array."""
        grid = self._grid(content)
        info = build_info(grid, solve(grid, self._variant.solver))
        return {**info, "content": np.array(grid.rows())}

    def quality(self, info: Mapping[str, Any]) -> float:
        return scores.quality(_checked(info), self._variant).score

    def controlability(self, info: Mapping[str, Any], control: Mapping[str, Any]) -> float:
        """How well a level hits `{"col_treasures": t, "solution_length": s}`."""
        return scores.controlability(_checked(info), Targets.from_control(control), self._variant)

    def diversity(self, info: Mapping[str, Any], other: Mapping[str, Any]) -> float:
        signatures = self._signature(info), self._signature(other)
        return pair_diversity(*signatures, self._variant.diversity)

    def evaluate(
        self, contents: Any, controls: Any = None
    ) -> tuple[float, float, float, dict[str, Any], Any]:
        """The passing shares of quality, diversity and controlability, the scores, the infos.

        One control, or too few, is repeated. Given one level instead of a list of them, the
        scores and the info are single values too, as in the benchmark.
        """
        if len(contents) == 0:
            raise InputError("there are no levels to evaluate")
        single = _is_one_level(contents)
        infos = [self.info(content) for content in ([contents] if single else contents)]
        if isinstance(controls, Mapping):
            controls = [controls]
        controls = [] if controls is None else list(controls)
        details = {
            "quality": [self.quality(info) for info in infos],
            "diversity": set_diversity(list(map(self._signature, infos)), self._variant.diversity),
            "controlability": [
                self.controlability(info, controls[index % len(controls)]) if controls else 0.0
                for index, info in enumerate(infos)
            ],
        }
        quality, diversity, controlability = map(scores.passing_share, details.values())
        shaped = {name: each[0] if single else np.array(each) for name, each in details.items()}
        return quality, diversity, controlability, shaped, infos[0] if single else infos

    def render(self, content: Any) -> "Image":
        """The level with its border, 16 pixels a tile. Needs no display."""
        from editor.drawing.export import level_image

        return level_image(self._grid(content))

    def _grid(self, content: Any) -> Grid:
        grid = Grid.from_rows(content)
        self._variant.check_fits(grid)
        return grid

    def _signature(self, info: Mapping[str, Any]) -> Signature:
        return Signature.of(self._grid(_checked(info)["content"]), info)

    # pcg_benchmark's environment reads these two; nothing else imports that package.

    @cached_property
    def _content_space(self) -> Any:
        from pcg_benchmark.spaces import ArraySpace, IntegerSpace

        return ArraySpace((self._variant.height, self._variant.width), IntegerSpace(len(Tile)))

    @cached_property
    def _control_space(self) -> Any:
        from pcg_benchmark.spaces import DictionarySpace, IntegerSpace

        ranges = scores.target_ranges(self._variant)
        return DictionarySpace({key: IntegerSpace(r.start, r.stop) for key, r in ranges.items()})


def make(name: str) -> MiniDungeonProblem:
    """The problem of one of the benchmark's variants, or of a registered one."""
    return MiniDungeonProblem(**variants.lookup(name).parameters())


def register(
    name: str, *, width: int, height: int, enemies: int, solver: int = 5000, diversity: float = 0.4
) -> None:
    """Name a custom variant for `make`, for the life of this process."""
    variants.register(Variant(width, height, enemies, solver, diversity, name))


def prove(content: Any, seconds: float = 2) -> dict[str, Any]:
    """`winnable`, `shortest_moves`, `shortest_kills`, `fewest_kills` and `route`, exactly.

    A field that was not decided in time, or has no meaning, is None. It is never a guess.
    """
    budget = Budget(variants.number("seconds", seconds, 0, MAX_SECONDS))
    return proof.prove(Grid.from_rows(content), budget).fields()


def _checked(info: Any) -> Mapping[str, Any]:
    if not isinstance(info, Mapping) or "heuristic" not in info:
        raise InputError("expected the dictionary that info(content) returns")
    return info


def _is_one_level(contents: Any) -> bool:
    first = contents[0]
    return not hasattr(first, "__len__") or not len(first) or not hasattr(first[0], "__len__")
