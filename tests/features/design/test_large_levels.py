from itertools import count, product

import pytest

from editor.analysis.both_verdicts import assess
from editor.features.design.events import healths, healths_needed
from editor.features.design.generate import Order, generate
from editor.game.errors import InputError
from editor.game.variants import Variant


def pulse_for(variant):
    """Returns a pulse that fails once the work is out of proportion to the area."""
    calls = count()

    def pulse():
        assert next(calls) < 5000 + variant.area // 2

    return pulse


@pytest.mark.parametrize(
    ("variant", "style", "difficulty"),
    [
        (Variant(64, 64, 8), "halls", None),
        (Variant(90, 90, 90), "caves", None),
        (Variant(128, 8, 16), "crypt", None),
        (Variant(40, 40, 30), "keep", "hard"),
    ],
)
def test_a_large_level_passes_after_work_that_grows_with_its_area(variant, style, difficulty):
    order = Order(variant, style=style, difficulty=difficulty)
    [generated] = generate(order, pulse_for(variant))
    assert assess(generated.level, 60).passes
    assert not generated.miss


def test_more_fights_than_the_solver_can_get_through_are_refused_as_soon():
    variant = Variant(40, 40, 400)
    with pytest.raises(InputError, match="the solver's budget may be too small"):
        next(generate(Order(variant), pulse_for(variant)))


def test_the_health_needed_is_the_least_that_survives_the_rest_of_a_story():
    for story in map("".join, product("12p$", repeat=4)):
        for at, needed in enumerate(healths_needed(story)):
            enough = [health for health in range(1, 6) if all(healths(story[at:], health))]
            assert needed == min(enough, default=6)
