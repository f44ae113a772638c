"""Asks what to evolve."""

from collections.abc import Callable
from functools import partial
from typing import Any

from editor.drawing.theme import Type
from editor.features.generations.evolution import FITNESSES, Recipe
from editor.game import variants
from editor.game.errors import InputError
from editor.game.variants import number
from editor.game.words import typed_number
from editor.ui.kit.column import ROW, Column
from editor.ui.kit.controls import Controls
from editor.ui.kit.dialog import Dialog, draw_buttons, draw_frame
from editor.ui.kit.lists import draw_dropdown
from editor.ui.kit.message import sentence

_LABELS = {"population": "Population", "mutation": "Mutation, % of tiles", "seed": "Seed"}


class EvolveDialog(Dialog):
    first_entry = "seed"

    def __init__(self, defaults: Recipe, done: Callable[[Recipe], object]) -> None:
        self._done = done
        self._variants = {variant.name: variant for variant in (*variants.NAMED, defaults.variant)}
        self._variant, self._fitness = defaults.variant.name, defaults.fitness
        self._texts = {
            "population": str(defaults.population),
            "mutation": f"{100 * defaults.mutation:g}",
            "seed": str(defaults.seed),
        }

    def _checked(self) -> tuple[Recipe | None, str]:
        typed: dict[str, Any] = {name: typed_number(text) for name, text in self._texts.items()}
        try:
            percent = typed_number(self._texts["mutation"].strip().removesuffix("%"))
            typed["mutation"] = number("mutation", percent, 0, 100) / 100
            return Recipe(fitness=self._fitness, variant=self._variants[self._variant], **typed), ""
        except InputError as error:
            return None, sentence(error)

    def accept(self) -> None:
        if recipe := self._checked()[0]:
            self.close()
            self._done(recipe)

    def draw(self, controls: Controls) -> None:
        body, row = draw_frame(controls, "Evolve levels", 500, 372)
        column, (recipe, problem) = Column(controls, body), self._checked()
        names = {name: variant.described for name, variant in self._variants.items()}
        choose = partial(setattr, self, "_variant")
        draw_dropdown(controls, "variant", column.take(ROW, 10), names, self._variant, choose)
        column.heading("Fitness")
        for name, fitness in FITNESSES.items():
            column.choice(
                f"fitness.{name}",
                fitness.title,
                name == self._fitness,
                partial(setattr, self, "_fitness", name),
                note=fitness.description,
            )
        column.gap(10)
        column.fields(_LABELS, self._texts, 10)
        if problem:
            column.text(problem, Type.SMALL, controls.theme.bad)
        else:
            column.note(
                "It starts from random tiles. Each generation mutates copies of fit parents, "
                "and the fittest survive. The same seed gives the same evolution."
            )
        draw_buttons(
            controls, row, [("Cancel", self.close), ("Evolve", self.accept)], recipe is not None
        )
