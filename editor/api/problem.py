"""Implements PCG Benchmark's problem class, method for method."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from itertools import cycle
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from editor.api import arguments
from editor.api.signatures import SignatureCache, signature_of
from editor.benchmark import scores
from editor.benchmark.diversity import pair_diversity, similarities
from editor.benchmark.info import Info, build_info
from editor.benchmark.removal import set_diversity
from editor.benchmark.solver import solve
from editor.game import variants
from editor.game.errors import InputError
from editor.game.grid import Grid
from editor.game.level import Targets
from editor.game.tiles import Tile
from editor.game.variants import Variant

if TYPE_CHECKING:
    from PIL.Image import Image

REQUIRED: Any = None
"""An argument with this default raises ValueError if it is left out, like any other bad value."""


class MiniDungeonProblem:
    """Scores levels as the benchmark's `mdungeons` problem does. Bad input raises ValueError."""

    def __init__(
        self,
        width: int = REQUIRED,
        height: int = REQUIRED,
        enemies: int = REQUIRED,
        solver: int = 5000,
        diversity: float = 0.4,
        **ignored: Any,
    ) -> None:
        variant = variants.identify(Variant(width, height, enemies, solver, diversity))
        # These are the benchmark's names, which existing generators read and subclasses may set.
        self._width, self._height, self._enemies = variant.width, variant.height, variant.enemies
        self._solver, self._diversity = variant.solver, variant.diversity
        self.__parameters = tuple(variant.parameters().values())
        self.__signatures = SignatureCache(variant)

    def __repr__(self) -> str:
        listed = ", ".join(f"{name}={value}" for name, value in self._variant.parameters().items())
        return f"MiniDungeonProblem({listed})"

    def info(self, content: Any) -> Info:
        """Measures and solves `content[y][x]`, given as lists or an array."""
        grid = self._grid(content)
        info = build_info(grid, solve(grid, self._variant.solver))
        return {**info, "content": np.array(grid.rows())}

    def quality(self, info: Mapping[str, Any]) -> float:
        return scores.quality(arguments.for_quality(info), self._variant).score

    def controlability(self, info: Mapping[str, Any], control: Mapping[str, Any]) -> float:
        """Returns how well a level hits `{"col_treasures": t, "solution_length": s}`."""
        checked = arguments.for_controlability(info)
        return scores.controlability(checked, Targets.from_control(control), self._variant)

    def diversity(
        self,
        info: Mapping[str, Any] = REQUIRED,
        other: Mapping[str, Any] = REQUIRED,
        *,
        info1: Mapping[str, Any] | None = None,
        info2: Mapping[str, Any] | None = None,
    ) -> float:
        """Returns how much two levels differ. The benchmark names the infos `info1` and `info2`."""
        if (info1 is not None and info is not None) or (info2 is not None and other is not None):
            raise InputError("diversity takes two infos: info or info1, and other or info2")
        signatures = self.__current_signatures()
        return pair_diversity(
            signatures.of(info if info1 is None else info1),
            signatures.of(other if info2 is None else info2),
            signatures.variant.diversity,
        )

    def evaluate(
        self, contents: Any, controls: Any = None
    ) -> tuple[float, float, float, dict[str, Any], Any]:
        """Returns the shares that pass quality, diversity and controlability, scores and infos.

        Both arguments may be any iterable. One control, or too few, is repeated. Given one level
        instead of several, the scores and the info are single values too, as in the benchmark.
        """
        levels, single = arguments.iter_levels(contents)
        wanted = cycle(arguments.iter_controls(controls))
        infos = []
        for index, content in enumerate(levels):
            try:
                infos.append(self.info(content))
            except InputError as error:
                raise InputError(error if single else f"contents[{index}]: {error}") from None
        hits = [self.controlability(*pair) for pair in zip(infos, wanted, strict=False)]
        details = {
            "quality": [self.quality(info) for info in infos],
            "diversity": set_diversity(self.__similarities(infos)),
            "controlability": hits or [0.0] * len(infos),
        }
        quality, diversity, controlability = map(scores.passing_share, details.values())
        shaped = {name: each[0] if single else np.array(each) for name, each in details.items()}
        return quality, diversity, controlability, shaped, infos[0] if single else infos

    def render(self, content: Any) -> "Image":
        """Draws the level with its border, at 16 pixels a tile. It needs no display."""
        from editor.drawing.export import level_image

        return level_image(self._grid(content))

    @property
    def _variant(self) -> Variant:
        return self.__current_signatures().variant

    def _grid(self, content: Any) -> Grid:
        grid = Grid.from_rows(content)
        self._variant.check_fits(grid)
        return grid

    def __current_signatures(self) -> SignatureCache:
        parameters = self._width, self._height, self._enemies, self._solver, self._diversity
        if parameters != self.__parameters:
            self.__signatures = SignatureCache(variants.identify(Variant(*parameters)))
            self.__parameters = parameters
        return self.__signatures

    def __similarities(self, infos: Sequence[Info]) -> NDArray[np.float64]:
        if getattr(self.diversity, "__func__", None) is _OWN_DIVERSITY:
            variant = self._variant
            return similarities([signature_of(info, variant) for info in infos], variant.diversity)
        similarity = np.empty((len(infos), len(infos)))
        for row, one in zip(similarity, infos, strict=True):
            row[:] = [self.diversity(one, other) for other in infos]
        if not np.isfinite(similarity).all():
            raise InputError(f"{type(self).__name__}.diversity must return a finite number")
        return 1 - similarity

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


_OWN_DIVERSITY = MiniDungeonProblem.diversity
"""Only this method is computed for a whole set at once. An override is called for each pair."""


def make(name: str) -> MiniDungeonProblem:
    """Returns the problem for one of the benchmark's variants, or for a registered one."""
    return MiniDungeonProblem(**arguments.variant(name).parameters())


def register(
    name: str,
    *,
    width: int = REQUIRED,
    height: int = REQUIRED,
    enemies: int = REQUIRED,
    solver: int = 5000,
    diversity: float = 0.4,
    **ignored: Any,
) -> None:
    """Names a custom variant for `make`, for the life of this process."""
    variants.register(Variant(width, height, enemies, solver, diversity, name))
