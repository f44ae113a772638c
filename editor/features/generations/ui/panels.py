"""Draws the panels around the curves: the source, one generation's figures, and the slider."""

from functools import partial

from pygame import Rect

from editor.drawing.theme import Type
from editor.features.generations.evolution import FITNESSES
from editor.features.generations.followed_run import FollowedRun
from editor.features.generations.lineage import Generation, Lineage
from editor.features.generations.live_evolution import LiveEvolution
from editor.features.generations.ui.individuals import draw_family, draw_verdicts
from editor.game.words import counted, score_text
from editor.ui.common.timeline import draw_playback_buttons, draw_playhead, draw_track
from editor.ui.kit.column import PAD, ROW, Column
from editor.ui.kit.controls import Controls
from editor.ui.kit.progress import draw_progress

_FAMILY_HEIGHT = 168


def draw_source(column: Column, lineage: Lineage | None) -> None:
    if lineage:
        column.text(lineage.title[:80], Type.STRONG)
    if isinstance(lineage, FollowedRun):
        _draw_run_folder(column, lineage)
    elif isinstance(lineage, LiveEvolution):
        recipe = lineage.recipe
        column.note(recipe.variant.name)
        column.gap()
        column.heading("Fitness")
        column.text(FITNESSES[recipe.fitness].title)
        column.gap()
        column.pair("Population", recipe.population)
        column.pair("Mutation", f"{100 * recipe.mutation:g}%")
    if lineage:
        if lineage.problem:
            column.text(lineage.problem, Type.SMALL, column.theme.bad)
        column.rule()
    for name, label in (
        ("level.evolve", "Evolve…"),
        ("file.run", "Open an experiment…"),
        ("export.set", "Export a sheet or plot…"),
        ("generations.close", "Close"),
    ):
        column.controls.command(name, column.take(ROW, 4), label)


def _draw_run_folder(column: Column, run: FollowedRun) -> None:
    done, total = run.progress
    if total:
        column.note(run.variant.name + (" (assumed)" if run.variant_assumed else ""))
    column.gap()
    pause = partial(setattr, run, "paused", not run.paused)
    if run.paused:
        column.controls.button("run.resume", column.take(26, 4), pause, "Go on scoring")
    elif not run.complete:
        draw_progress(
            column, "run.stop", f"Scored {done:,} of {total:,}", done / (total or 1), pause
        )
    else:
        column.note(f"{counted(total, 'generation')}. New ones appear as they are written.")
    if run.remark:
        column.gap(4)
        column.text(run.remark, Type.SMALL, column.theme.accent)


def draw_generation(column: Column, lineage: Lineage, generation: Generation) -> None:
    column.painter.text(f"Generation {generation.number:,}", column.take(26, 2).midleft, Type.TITLE)
    if census := generation.census:
        tally = census.tally
        column.pair("Quality: best, mean", f"{score_text(census.best)}, {score_text(census.mean)}")
        column.pair("Pass the benchmark", f"{tally.benchmark:,} of {tally.levels:,}")
        column.pair("Pass the design rules", f"{tally.rules:,} of {tally.levels:,}")
        if tally.undecided:
            column.pair("Rules undecided", f"{tally.undecided:,} of {tally.levels:,}")
    else:
        column.note(f"Its {counted(len(generation.grids), 'level')} are not all scored yet.")
        column.gap(63 - Type.SMALL.line_height)
    column.rule()
    column.text(picked_title(lineage), Type.STRONG)
    column.gap(4)
    draw_family(column.painter, column.take(_FAMILY_HEIGHT, 6), lineage, Type.SMALL)
    column.controls.command("generations.open", column.take(ROW, 8), "Open in a tab")
    if grade := lineage.grades.get(generation.grids[lineage.picked]):
        draw_verdicts(column, grade, lineage.variant.enemies)


def picked_title(lineage: Lineage) -> str:
    label, individual = lineage.label(lineage.picked), lineage.individual(lineage.picked)
    if not individual:
        return label
    origin = f"born in generation {individual.born:,}" if individual.parent else "random tiles"
    return f"{label}, {origin}"


def draw_slider(controls: Controls, area: Rect, lineage: Lineage) -> None:
    painter, playback = controls.painter, lineage.playback
    row = draw_playback_buttons(controls, area, playback, "generations")
    if (first := lineage.first_pass()) is not None:
        caption = f"First benchmark pass: generation {first:,}"
        painter.text(caption, row.move(8, 0).midleft, Type.SMALL, width=row.width - 8)
    track = Rect(area.left + PAD, area.top + 44, area.width - 2 * PAD, 10)
    draw_track(controls, "generations.slider", track, playback, lineage.seek)
    draw_playhead(painter, track, playback)
