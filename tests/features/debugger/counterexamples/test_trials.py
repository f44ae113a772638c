import time
from types import SimpleNamespace

from editor.features.debugger.counterexamples.runners import Behaviour
from editor.features.debugger.counterexamples.trials import Bench, small_puzzle
from editor.game.pulse import keep_going
from editor.solvers.scripts.messages import End, Reply
from tests.corpus import drawn


def test_an_answer_within_one_tick_of_a_coarse_clock_counts_as_quick_and_not_as_untimed(
    monkeypatch,
):
    monkeypatch.setattr(time, "thread_time", lambda: 5.0)
    runner = SimpleNamespace(run=lambda *_: Behaviour(Reply(End.RETURNED, route="R")))
    bench = Bench(runner, any_win=False, pulse=keep_going)
    bench.allow(10)
    for _ in range(2):
        bench.run(small_puzzle(drawn("@H")))
    assert 0 < bench.slowest < 0.016
