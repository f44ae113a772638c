import pytest

from editor.game.rules import Status, replay
from editor.solvers.builtin.benchmark import BENCHMARK
from editor.solvers.solver import Question, best_answer
from editor.solvers.traces.fates import Fate
from tests.corpus import LEVELS, grid_of, level_of

SMALL = [entry for entry in LEVELS.values() if 0 < sum(entry["pops"]) < 1500][::12]


def traces_of(entry):
    level = level_of(entry)
    return best_answer(BENCHMARK, Question(level.grid, level.variant, 60, True)).traces


@pytest.mark.parametrize("entry", SMALL, ids=lambda entry: entry["id"])
def test_a_recording_is_the_benchmarks_search_pop_for_pop(entry):
    grid = grid_of(entry)
    recordings = traces_of(entry)
    assert [len(recording.visited) for recording in recordings] == entry["pops"]
    recording, seen = recordings[-1], set()
    exit_x, exit_y = grid.find(3)[0]
    for node, fate in zip(recording.visited, recording.fates, strict=True):
        run = replay(grid, recording.moves_to(node))
        (x, y), health = run.end.position, run.end.health
        h = abs(x - exit_x) + abs(y - exit_y) + 4 * (5 - health) - 2 * run.treasures
        assert recording.figure("h", node) == h + (grid.width + 2) * (grid.height + 2)
        assert (recording.tile[node], recording.health[node]) == (y * grid.width + x, health)
        ended = {Status.LOSE: Fate.DEAD, Status.WIN: Fate.WON}
        assert fate == ended.get(
            run.end.status, Fate.REPEATED if run.end in seen else Fate.EXPANDED
        )
        seen.add(run.end)
    if entry["route"]:
        assert run.moves == entry["route"]
