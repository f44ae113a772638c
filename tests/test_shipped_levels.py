"""Each shipped level's stated point, against the solvers."""

from dataclasses import replace

from editor.analysis.both_verdicts import assess
from editor.analysis.design_rules import Rule, Verdict
from editor.drawing.overlays import OVERLAYS
from editor.features.debugger.lines.code_run import record_lines
from editor.features.debugger.lines.landmarks import row_of
from editor.features.generations.evolution import next_generation
from editor.features.lessons.lessons import shipped_lessons
from editor.features.lessons.steps import read_step
from editor.features.lessons.ui.teaching import Teaching
from editor.formats import files
from editor.game.rules import Status, replay
from editor.game.tiles import Tile
from editor.solvers.diagnosis.diagnosis import Topic
from editor.solvers.diagnosis.recording import record_search
from editor.solvers.race import run_race
from editor.solvers.solver import Question
from editor.solvers.table import solver_named
from editor.solvers.traces.snapshots import Timeline
from editor.ui.solve.search_panels import figures_of
from editor.workspace.viewing.search_pause import index_in_search
from tests.corpus import ROOT, answer_of

BLIND = ("textbook-bfs", "textbook-dfs")


def shipped(pattern):
    return [files.load(path).level for path in sorted((ROOT / "levels").glob(pattern))]


def lesson(number):
    level = shipped(list(shipped_lessons())[number - 1])[0]
    return level, assess(level, 60), " ".join(step.text for step in level.lesson)


def route(level, solver):
    answer = answer_of(solver, level.grid, level.variant, 60)
    return replay(level.grid, answer.route)


def staged(level, index):
    return read_step(level.lesson[index], level.grid, OVERLAYS)[0].staged(level)


def cued(level, step):
    return replay(level.grid, level.lesson[step].options["moves"])


def test_the_rules():
    level, result, text = lesson(1)
    assert result.passes
    assert all(level.grid.count(tile) for tile in Tile)
    assert f"takes {len(result.rule_check.proof.shortest)} moves" in text
    fought, healed = cued(level, 1), cued(level, 2)
    assert (fought.states[0].health, fought.end.health, healed.end.health) == (5, 4, 5)
    assert (fought.kills, healed.potions) == (1, 1)
    assert len(result.rule_check.findings) == 5 and "all five rules" in text


def test_a_wasted_potion():
    level, result, text = lesson(2)
    upper, lower = cued(level, 1), result.rule_check.proof.shortest_run
    assert (upper.end.status, upper.potions, upper.states[4].health) == (Status.LOSE, 1, 5)
    assert (lower.moves[0], lower.potions, lower.kills) == ("D", 1, 3)
    assert f"with {lower.end.health} health left" in text
    assert len(lower.moves) == len("UU" + "R" * 10 + "DD")
    drunk = lower.events.index(Tile.POTION)
    assert lower.states[drunk + 1].health - lower.states[drunk].health == 2


def test_going_back_to_heal():
    level, result, text = lesson(3)
    run = result.rule_check.proof.shortest_run
    assert cued(level, 1).end.status is Status.LOSE
    assert run.events.index(Tile.OGRE) < run.events.index(Tile.POTION)
    assert len(set(run.path)) < len(run.path)
    assert f"takes {len(run.moves)} moves" in text
    assert max(map(run.path.count, run.path)) == 3
    (start, _), (end, _) = run.path[0], run.path[-1]
    assert f"The exit is {end - start} moves away" in text
    assert replay(level.grid, "LLL" + "R" * 10).end.status is Status.LOSE


def test_greedy_search_is_lured_by_the_treasure_and_by_nothing_else():
    level, result, text = lesson(6)
    plain, lured = (searched(level, index)[1] for index in (2, 3))
    assert [len(x) for x in (result.rule_check.proof.shortest, plain.route, lured.route)] == [
        10,
        10,
        14,
    ]
    assert "takes 10 moves. The upper way takes 14" in text
    assert f"in {plain.expansions} expansions" in text
    poor = level.grid.painted(dict.fromkeys(level.grid.find(Tile.TREASURE), Tile.EMPTY))
    assert len(searched(replace(level, grid=poor), 3)[1].route) == 10
    racers = map(solver_named, level.lesson[6].options["racers"])
    question = Question(level.grid, level.variant, 60, traced=True, heuristic="benchmark")
    slow, greedy, astar = run_race(tuple(racers), question).answers
    assert [len(each.route) for each in (slow, greedy, astar)] == [10, 14, 14]
    assert slow.expansions > max(greedy.expansions, astar.expansions)
    assert "4 moves longer" in text and "4 moves too long" in text
    assert coded(level, 1)[0]["frontier"].parts[0][1].text.startswith("g 1, h 9, move")
    up = searched(level, 3)[0]
    on_the_way = [up.node_on_each_tile()[0, y] for y in (3, 2, 1, 0)]
    assert [figures_of(up, node)["h"] for node in on_the_way] == ["8", "7", "6", "5"]
    end = searched(level, 5)[0]
    assert figures_of(end, end.node) == {"g": "14", "h": "−22", "f": "−8"}
    assert "h is −22 there, so this win of 14 moves has f = −8" in text
    assert diagnosed(level, 5).h_is_safe and "never overestimates here" in text


def test_a_cut_off_region():
    level, result, _ = lesson(8)
    assert [f.rule for f in result.rule_check.findings if f.verdict is not Verdict.PASSED] == [
        Rule.REGION
    ]
    assert result.score.solution is None
    assert 0 < result.score.quality < 1 / 3 and assess(staged(level, 2), 60).score.quality == 1
    (wall,) = result.rule_check.walls_to_open
    assert assess(replace(level, grid=level.grid.painted({wall: Tile.EMPTY})), 60).passes
    assert staged(level, 2).grid == level.grid.painted({wall: Tile.EMPTY})


def test_dodged_fights():
    level, result, text = lesson(9)
    run = result.rule_check.proof.shortest_run
    assert (result.score.passes, result.rule_check.passes) == (True, False)
    assert route(level, "benchmark").events.count(Tile.GOBLIN) == 3
    assert f"{len(run.moves)} moves and {run.kills} kill" in text
    assert assess(staged(level, 3), 60).passes


def test_the_published_example():
    level, result, text = lesson(10)
    assert (result.score.route, result.score.solution.pops) == (None, (5000,) * 4)
    assert f"{result.score.quality:.3f}" in text
    assert f"takes {len(result.rule_check.proof.shortest)} moves" in text
    best = result.rule_check.proof.shortest_run
    after = [x for x in best.events[best.path.index((6, 2)) :] if x in (Tile.OGRE, Tile.POTION)]
    assert after == [Tile.POTION] * 2 + [Tile.OGRE] * 2
    observations = diagnosed(level, 2).observations
    assert [list(observations[Topic.DEPARTURE].cell)] == level.lesson[2].options["point"]
    snapshot, _ = searched(level, 2)
    assert snapshot.trace.health[observations[Topic.DEPARTURE].node] == 1
    assert snapshot.standing(observations[Topic.DEPARTURE].node) == "never expanded"


def recorded(level, index):
    cue, _ = read_step(level.lesson[index], level.grid, OVERLAYS)
    grid, knobs = cue.staged(level).grid, {"heuristic": cue.heuristic, "weight": cue.weight}
    recording = record_search(solver_named(cue.solver), Question(grid, level.variant, 60, **knobs))
    timeline = Timeline(recording.chapters)
    return timeline.at(index_in_search(cue.pause, recording, timeline)), recording


def lines_of(level, index):
    cue, _ = read_step(level.lesson[index], level.grid, OVERLAYS)
    question = Question(level.grid, level.variant, 60, heuristic=cue.heuristic, weight=cue.weight)
    return cue, record_lines(solver_named(cue.solver), question).lines


def coded(level, index, opening=False):
    """The variables where a step in the code stops or opens, and how that line's test comes out."""
    cue, lines = lines_of(level, index)
    row = row_of(lines, cue.first_pause if opening else cue.pause)
    return lines.variables(row), lines.tests.get(row)


def searched(level, index):
    """The snapshot that a step holds still, on its own level."""
    snapshot, recording = recorded(level, index)
    return snapshot, recording.answer


def diagnosed(level, index):
    snapshot, recording = recorded(level, index)
    return recording.diagnoses[snapshot.chapter]


def waiting(snapshot, name):
    return [float(figures_of(snapshot, node)[name]) for node in snapshot.queued]


def test_breadth_first_against_a_star():
    level, _, text = lesson(4)
    assert set(waiting(searched(level, 3)[0], "g")) == {2}
    slow, answer = searched(level, 5)
    assert (
        f"{len(answer.route)} moves. But it has no sense of direction, and makes {slow.expansions} "
        in text
    )
    assert f"long: {len(searched(level, 6)[1].route)} moves" in text
    at_the_wall, answer = searched(level, 8)
    assert (figures_of(at_the_wall, at_the_wall.node)["f"], min(waiting(at_the_wall, "f"))) == (
        "7",
        9,
    )
    assert f"wins in {len(answer.route)} moves, and needs only {answer.expansions} exp" in text
    assert f"against {slow.expansions}." in text
    assert (coded(level, 4, opening=True)[1], coded(level, 4)[0]["route"].text) == (True, "'DD'")
    queue = coded(level, 9)[0]["frontier"].parts
    assert [entry.text[:13] for _, entry in queue] == ["g 1, h 6, f 7", "g 1, h 8, f 9"]


def test_an_admissible_heuristic():
    level, _, text = lesson(5)
    start, stuck = searched(level, 1)[0], searched(level, 2)[0]
    assert figures_of(start, start.node)["h"] == "10"
    assert waiting(stuck, "f") == [14, 14, 16]
    assert stuck.trace.cell(stuck.queued[-1]) == (6, 3)
    assert stuck.standing(stuck.queued[-1]) == "never expanded"
    found = [searched(level, index)[1] for index in (3, 5, 8, 10)]
    assert [len(each.route) for each in found] == [14, 14, 18, 18]
    assert [each.expansions for each in found[:3]] == [25, 14, 20]
    trace = searched(level, 4)[0].trace
    assert len(set(trace.state[trace.visited])) == len(trace.visited)
    pushed = coded(level, 6)[0]
    assert (pushed["child"].subject.position, pushed["child"].text[:3]) == ((0, 1), "g 1")
    assert f"h = {pushed['h'].text}, so it is pushed with f = {pushed['f'].text}" in text
    weighted = searched(level, 7)[0]
    (upper,) = (node for node in weighted.queued if weighted.trace.cell(node) == (0, 0))
    assert (figures_of(weighted, upper)["f"], weighted.standing(upper)) == ("26", "never expanded")
    diagnosis = diagnosed(level, 10)
    fought = diagnosis.observations[Topic.OVERESTIMATE].node
    assert searched(level, 10)[0].standing(fought) == "never expanded"
    lower = searched(level, 8)[0].trace
    assert max(lower.figure("f", node) for node in lower.visited) < 26
    assert "h is 17, and a win is only 9 moves away" in diagnosis.text
    assert "h is 17, and the exit is only 9 moves away" in text


def test_a_buggy_visited_set():
    level, result, text = lesson(7)
    assert f"wins in {len(result.rule_check.proof.shortest)} moves" in text
    hurt, answer = searched(level, 2)
    assert (answer.route, hurt.trace.cell(hurt.node), hurt.trace.health[hurt.node]) == (
        None,
        (5, 1),
        1,
    )
    snapshot = searched(level, 3)[0]
    dropped = diagnosed(level, 3).observations[Topic.DEPARTURE]
    assert (dropped.cell, snapshot.trace.health[dropped.node]) == ((5, 2), 5)
    variables, is_new = coded(level, 4)
    assert (variables["key"].text, variables["child"].subject.health, is_new) == (
        "(5, 2)",
        5,
        False,
    )
    assert len(searched(level, 5)[1].route) == 13


def presses_within(level, step):
    if step.options.get("view") == "code":
        cue, lines = lines_of(level, level.lesson.index(step))
        return row_of(lines, cue.pause) - row_of(lines, cue.first_pause)
    return step.options["stop"] - step.options["from"] if "from" in step.options else 0


def test_each_term_is_explained_before_a_step_shows_it():
    steps = [step for name in shipped_lessons() for step in shipped(name)[0].lesson]
    searches = [step for step in steps if step.options.get("view") in ("search", "race")]
    informed = [step for step in searches if step.options.get("solver") not in BLIND]
    assert "frontier" in searches[0].text
    assert "Manhattan" in informed[0].text
    assert informed[0].options["solver"] == "textbook-astar"
    assert "heuristic" not in informed[0].options


def test_a_remote_runs_the_whole_course_and_every_step_fits_a_small_projector(start):
    app = start(size=(1280, 720))
    app.menu("Teach", "lessons.1")
    app.press("F5")
    for number in range(1, len(shipped_lessons()) + 1):
        level = shipped(list(shipped_lessons())[number - 1])[0]
        for step in level.lesson:
            if "stop" in step.options:
                app.finish_work()
            assert app.app.shell.mode == step.options["mode"]
            assert step.text in app.text()
            assert not app.app.context.shared(Teaching).bookmark.problems
            assert not [name for name in app.controls.spots if name.endswith(".bar")]
            app.press(*["PageDown"] * (1 + presses_within(level, step)))
    assert step.text in app.text()
    assert len(app.app.context.session.documents) == 2


def test_evolution_games_its_fitness():
    level, result, text = lesson(11)
    cues = [read_step(step, level.grid, OVERLAYS)[0].evolution for step in level.lesson]

    def history(cue):
        population = ()
        for number in range(cue.generation + 1):
            yield (population := next_generation(cue.recipe, number, population))

    gamed, honest = list(history(cues[4])), list(history(cues[5]))
    assert f"The best has {gamed[0][0].fitness:.3f}" in text
    assert (gamed[48][0].fitness < 1, gamed[49][0].fitness, gamed[49][0].grid) == (
        True,
        1,
        level.grid,
    )
    assert len(gamed[0]) == len(gamed[66]) == 24
    assert result.score.passes and not result.rule_check.passes
    assert gamed[35][0].fitness < 0.5 and gamed[36][0].fitness > 0.9
    lured, best = route(level, "benchmark"), result.rule_check.proof.shortest_run
    assert f"meets {lured.kills} enemies" in text
    assert f"in {len(lured.moves)} moves" in text
    assert f"wins in {len(best.moves)} moves, with {best.kills} kills" in text
    assert {verdicts(each.grid, level) for each in gamed[66]} == {(True, False)}
    assert [verdicts(each[0].grid, level)[1] for each in honest[-2:]] == [False, True]


def verdicts(grid, like):
    result = assess(replace(like, grid=grid), 60)
    return result.score.passes, result.rule_check.passes
