"""Infers a chromosome's variant from its stored scores, since the benchmark doesn't name it."""

import contextlib
from collections import Counter
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from editor.benchmark import scores
from editor.benchmark.info import build_info
from editor.benchmark.solver import solve
from editor.formats.loaded import Loaded
from editor.game import variants
from editor.game.errors import InputError
from editor.game.level import Level
from editor.game.variants import Variant

Variants = tuple[Variant, ...]
_TOLERANCE = 1e-6  # Scores may have passed through float32.
_OUR_INFO = {"exits", "potions", "treasures", "enemies_loc"}
OTHER_PROBLEM = "it is from a run of another of the benchmark's problems, not of MiniDungeons"


def check_problem(record: Mapping[str, Any]) -> None:
    """Raises InputError for a chromosome of another problem, whose tiles could pass for ours."""
    if not ({"content", "quality"} <= record.keys() and record.keys() & {"control", "diversity"}):
        return
    info = set(record["info"]) if isinstance(record.get("info"), dict) else set()
    control = set(record["control"]) if isinstance(record.get("control"), dict) else set()
    if info & _OUR_INFO or control & {"col_treasures", "col_treasure"}:
        return
    if len(info) > 1 or control - {"solution_length"}:
        raise InputError(OTHER_PROBLEM)


def most_fitting(fits: Counter[Variant], usual: Variant) -> list[Variant]:
    """Returns the variants that fit the most chromosomes of a run, with the usual one first."""
    best = [each for each, count in fits.items() if count == max(fits.values())]
    return sorted(best, key=lambda each: each != usual)


def with_inferred_variant(loaded: Loaded, record: Mapping[str, Any]) -> Loaded:
    """Gives the level the variant that best fits the record's scores, if it stores a quality."""
    if not _is_score(record.get("quality")):
        return loaded
    fitting, by_quality = _fitting_variants(record, loaded.level)
    closest = (*fitting, *by_quality, loaded.level.variant)[0]
    return replace(
        loaded,
        levels=(replace(loaded.level, variant=closest),),
        variant_assumed=len(fitting) != 1,
        remark=f"{loaded.remark} {remark_on(fitting)}".strip(),
        fitting=(fitting,),
    )


def _fitting_variants(record: Mapping[str, Any], level: Level) -> tuple[Variants, Variants]:
    """Returns the known variants that give all the stored scores, and those giving the quality."""
    same_size = [variant for variant in variants.known() if variant.size == level.grid.size]
    # With the stored info, thousands of chromosomes open without the solver.
    if isinstance(stored := record.get("info"), dict):
        info = {"solution": [], **stored} if stored.get("heuristic") else stored
        with contextlib.suppress(LookupError, TypeError, ValueError, ArithmeticError):
            return _matching_scores(record, level, dict.fromkeys(same_size, info))
    by_budget = {
        budget: build_info(level.grid, solve(level.grid, budget))
        for budget in {variant.solver for variant in same_size}
    }
    return _matching_scores(
        record, level, {variant: by_budget[variant.solver] for variant in same_size}
    )


def _is_score(value: Any) -> bool:
    return type(value) in (int, float) and 0 <= value <= 1


def _matching_scores(
    record: Mapping[str, Any], level: Level, infos: Mapping[Variant, Mapping[str, Any]]
) -> tuple[Variants, Variants]:
    by_quality = tuple(
        variant
        for variant, info in infos.items()
        if abs(scores.quality(info, variant).score - record["quality"]) < _TOLERANCE
    )
    stored = record.get("controlability", -1)
    if not (level.targets and _is_score(stored)):
        return by_quality, by_quality
    by_both = tuple(
        variant
        for variant in by_quality
        if abs(scores.controlability(infos[variant], level.targets, variant) - stored) < _TOLERANCE
    )
    # A run that was evaluated without its controls stores 0 under every variant.
    return (by_quality if not by_both and stored == 0 else by_both), by_quality


def remark_on(fitting: Variants) -> str:
    """Returns a note on an unclear fit, worded to stay true whichever variant the user chooses."""
    if not fitting:
        return "Its stored scores fit no known variant, so they may come from a custom one."
    if len(fitting) > 1:
        return f"Its stored scores fit {' and '.join(each.name for each in fitting)} alike."
    return ""
