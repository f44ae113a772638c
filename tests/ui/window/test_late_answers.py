"""While the workers are held back, no view shows an answer that belongs to something else."""

import json
from dataclasses import replace

import pygame
import pytest

from editor.analysis.both_verdicts import assess
from editor.drawing.overlays import OVERLAYS
from editor.features.generations.evolution import Recipe
from editor.features.generations.live_evolution import EvolutionCue
from editor.features.generations.ui.plugin import Generations
from editor.features.lessons.lessons import shipped_lessons
from editor.features.lessons.ui.slides import slides
from editor.formats import files
from editor.formats.gathering import SourcedLevel
from editor.game.level import Step
from editor.game.tiles import Tile
from editor.solvers.answers.fixed import fixed_route
from editor.ui.common.waiting import wait_for
from editor.ui.kit import progress
from editor.ui.kit.column import Column
from editor.workspace.editing.document import Document
from tests.corpus import ROOT, drawn_level

ONE, OTHER = (
    files.load(ROOT / "levels" / name).level for name in ("03-a-drink.json", "06-the-well.json")
)
VIEWS = {
    **{f"edit {name}": ("edit", {"overlay": name}) for name in OVERLAYS},
    "route": ("solve", {}),
    "two routes": ("solve", {"compared": "shortest"}),
    "search": ("solve", {"view": "search"}),
    "race": ("solve", {"view": "race"}),
    "play": ("play", {}),
    "results": ("results", {}),
}


def show(start, view, presenting=False, level=ONE):
    app = start(level)
    app.settings.suggestions, app.settings.reduced_motion = False, True
    mode, choices = VIEWS[view]
    for name, choice in choices.items():
        setattr(app.app.context.viewing, name, choice)
    app.app.shell.mode, app.app.shell.presenting = mode, presenting
    app.frame()
    return app


def answer(app):
    app.run_for(0.2)
    app.finish_work()
    app.run_for(0.2)
    app.finish_work()


def run(app, command):
    app.app.commands.run(app.app.commands[command])


def assert_leaves_no_trace(opened, change):
    """After `change`, the window must look as it would if nothing had ever been answered."""
    seen = []
    for prepare in answer, lambda app: app.run_for(0.2):
        prepare(app := opened())
        change(app)
        app.app.controls.forget_regions()
        app.frame(0)
        first = pygame.image.tobytes(app.surface, "RGB")
        app.frame(0.2)
        seen.append((app.text(), hash(first), hash(pygame.image.tobytes(app.surface, "RGB"))))
    assert seen[0] == seen[1]


@pytest.mark.parametrize("presenting", [False, True])
@pytest.mark.parametrize("view", VIEWS)
def test_another_tab_shows_nothing_of_the_last(start, view, presenting):
    assert_leaves_no_trace(
        lambda: show(start, view, presenting), lambda app: app.session.add(Document(OTHER))
    )


@pytest.mark.parametrize("view", ["edit routes", "route", "search", "race"])
def test_the_same_tiles_under_another_variant_are_another_level(start, view):
    starved = replace(ONE, variant=ONE.variant.changed(solver=2, enemies=30))
    assert_leaves_no_trace(
        lambda: show(start, view, True), lambda app: app.session.add(Document(starved))
    )


@pytest.mark.parametrize("view", ["edit routes", "route", "search", "race", "play"])
def test_a_tab_that_opens_at_the_end_of_a_frame_shows_nothing_of_the_last(start, view):
    def generate(app):
        context = app.app.context
        wait_for(context, "Generating", context.navigator.edit, lambda pulse: Document(OTHER))
        app.frame(0)
        next(each for each in app.workers if each.task and not each.task.arguments).work(None)

    assert_leaves_no_trace(lambda: show(start, view), generate)


@pytest.mark.parametrize("mode", ["solve", "play"])
def test_a_level_from_the_gallery_shows_nothing_of_the_tab(start, mode):
    def enter(app):
        app.app.shell.switch("gallery")
        app.frame(0)
        app.app.context.navigator.enter(mode)

    assert_leaves_no_trace(lambda: show(start, "route"), enter)


@pytest.mark.parametrize("number", range(2, len(shipped_lessons()) + 1))
def test_a_presented_lesson_shows_nothing_of_the_one_before(start, number):
    def opened():
        app = show(start, "edit routes", True)
        run(app, f"lessons.{number - 1}")
        return app

    assert_leaves_no_trace(opened, lambda app: run(app, f"lessons.{number}"))


@pytest.mark.parametrize(
    "steps",
    [
        ({}, {"tiles": [[0, 0, "ogre"]]}),
        tuple(
            {"mode": "solve", "view": "search", "solver": "textbook-astar", "weight": weight}
            for weight in (1, 3)
        ),
    ],
)
def test_a_step_shows_nothing_of_the_one_before(start, steps):
    level = replace(ONE, lesson=tuple(Step("Look.", json.dumps(keys)) for keys in steps))
    assert_leaves_no_trace(
        lambda: show(start, "edit routes", True, level), lambda app: run(app, "lesson.next")
    )


@pytest.mark.parametrize("view", ["route", "search"])
def test_another_solver_shows_nothing_of_the_last(start, view):
    assert_leaves_no_trace(lambda: show(start, view), lambda app: run(app, "solver.textbook-astar"))


def test_another_attempt_shows_nothing_of_the_last(start):
    def watch(app, player, moves):
        app.app.context.navigator.watch(fixed_route("given:attempt", player, "", moves))
        return app

    assert_leaves_no_trace(
        lambda: watch(show(start, "route"), "First", "RDLU"), lambda app: watch(app, "Second", "DR")
    )


@pytest.mark.parametrize("presenting", [False, True])
def test_another_level_set_shows_nothing_of_the_last(start, presenting):
    def show_set(app, *levels):
        app.app.context.navigator.show_levels("Set", list(map(SourcedLevel, levels)))
        return app

    assert_leaves_no_trace(
        lambda: show_set(show(start, "play", presenting), ONE, ONE),
        lambda app: show_set(app, OTHER, OTHER),
    )


@pytest.mark.parametrize("presenting", [False, True])
def test_another_evolution_shows_nothing_of_the_last(start, presenting):
    def evolve(app, seed):
        app.app.context.shared(Generations).cued_evolution = EvolutionCue(
            Recipe(seed, population=10), 0
        )
        app.app.shell.switch("generations")
        return app

    assert_leaves_no_trace(
        lambda: evolve(show(start, "play", presenting), 1), lambda app: evolve(app, 2)
    )


def test_a_win_is_not_measured_against_the_last_level(start):
    def win(app):
        proof = assess(app.document.level).rule_check.proof
        app.app.context.viewing.playtest(app.document).start(proof.shortest)
        return app

    def win_another(app):
        app.session.add(Document(OTHER))
        win(app)

    assert_leaves_no_trace(lambda: win(show(start, "play")), win_another)


def test_a_slide_is_the_same_whatever_came_before_it(_window):
    walled = Step("Look.", '{"tiles": [[0, 0, "solid"], [1, 0, "ogre"]]}')
    searches = Step("Look.", '{"mode": "solve", "view": "search"}')
    last = [
        pygame.image.tobytes(list(slides(level, "Lesson", False, size=(1024, 640)))[-1][0], "RGB")
        for level in (replace(ONE, lesson=(first, walled)) for first in (Step("Look."), searches))
    ]
    assert hash(last[0]) == hash(last[1])


def paint(app, x):
    level = app.document.level
    app.document.commit(replace(level, grid=level.grid.painted({(x, 0): Tile.POTION})), "paint")


def test_answers_are_marked_outdated_during_edits_that_never_pause(start):
    answer(app := show(start, "edit routes"))
    for x in range(6):
        paint(app, x)
        app.frame(0.04)
    said = app.text()
    for heading in "Design rules", "Benchmark quality", "Puzzle", "Difficulty":
        assert f"{heading.upper()} outdated" in said
    assert "outdated route" in said


def test_a_presentation_gives_no_verdict_on_an_older_draft(start):
    answer(app := show(start, "edit routes", True))
    assert "of 5" in app.text()
    paint(app, 0)
    said = app.text()
    assert "of 5" not in said and "can be won" not in said.lower()


def test_a_job_is_right_before_it_is_asked_again(start):
    answer(app := show(start, "edit routes"))
    score = app.app.context.verdicts.score
    paint(app, 0)
    assert (score.value, score.latest.grid, score.outdated) == (None, ONE.grid, True)
    app.session.add(Document(OTHER))
    assert (score.value, score.latest) == (None, None)


@pytest.mark.parametrize("presenting", [False, True])
@pytest.mark.parametrize("view", ["route", "search", "race"])
def test_a_run_with_older_settings_is_marked_outdated(start, view, presenting):
    app = show(start, view, presenting)
    viewing = app.app.context.viewing
    viewing.solver, viewing.racers = "textbook-astar", ("benchmark", "textbook-astar")
    answer(app)
    viewing.weight = 3
    app.frame()
    app.frame(0.1)
    assert "This run is outdated" in app.text()
    app.finish_work()
    assert "outdated" not in app.text()


def test_the_gif_of_a_level_in_the_gallery_does_not_use_a_route_given_for_the_tab(start):
    app = show(start, "route")
    app.app.context.navigator.watch(fixed_route("given:pasted", "Pasted", "", "RDLU"))
    app.app.shell.switch("gallery")
    app.frame()
    run(app, "export.route")
    app.frame()
    app.press("Enter")
    tasks = [each.task for each in app.workers if each.task]
    shot, solver = next(t.arguments for t in tasks if t.function.__name__ == "route_gif")
    assert (shot.level, solver.name) == (app.app.context.gallery.selected.level, "benchmark")


def test_typing_a_name_outdates_nothing(start):
    answer(app := show(start, "edit routes"))
    app.press("Ctrl+I")
    app.type("A new name")
    app.run_for(1)
    said = app.text()
    assert "A new name" in said and "PUZZLE" in said
    assert "outdated" not in said


@pytest.mark.parametrize(
    ("view", "command"),
    [
        ("edit routes", None),
        ("edit routes", "level.fix"),
        ("route", None),
        ("route", "solver.break"),
        ("play", "play.choices"),
    ],
)
def test_a_long_wait_never_looks_finished(start, monkeypatch, view, command):
    shares = []
    monkeypatch.setattr(progress, "draw_bar", lambda *arguments: shares.append(arguments[-1]))
    app = show(start, view)
    if command:
        run(app, command)
    for _ in range(5):
        app.frame(600)
    assert shares and max(shares) <= 0.9


def test_an_outdated_heading_has_no_verdicts_colour(start, monkeypatch):
    answer(app := show(start, "edit routes"))
    tones, fold = {}, Column.fold

    def noting(column, title, is_open, toggle, note="", tone=None):
        tones[title] = note, tone
        return fold(column, title, is_open, toggle, note, tone)

    monkeypatch.setattr(Column, "fold", noting)
    paint(app, 0)
    app.run_for(0.5)
    for title in "Design rules", "Benchmark quality", "Intentions":
        assert tones[title] == ("outdated", None)


@pytest.mark.parametrize("rows", [["@H"], ["@" + "." * 14 + "H"] + ["." * 16] * 23])
def test_an_outdated_trap_that_is_gone_takes_no_pin(start, rows):
    deep = files.load(ROOT / "levels" / "12-the-deep-mine.json").level
    answer(app := show(start, "edit routes", level=replace(deep, intentions=())))
    app.document.commit(level := drawn_level(*rows), "paste")
    app.frame()
    app.click("trap.0")
    assert (app.document.own, app.app.shell.notice) == (level, "")
