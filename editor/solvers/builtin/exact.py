"""The exact searches: the shortest win, and the best win by other measures."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from editor.game.pulse import Pulse
from editor.game.rules import replay
from editor.search import styles
from editor.search.budget import Budget, NoWin, Outcome, Won
from editor.search.dungeon import Dungeon
from editor.search.shortest import shortest_win
from editor.search.survival import find_win
from editor.solvers.builtin.exact_recording import ExactRecorder
from editor.solvers.solver import Answer, Question, Solver

_PROVEN, _UNPROVEN = styles.PROVEN, styles.UNPROVEN


def _first_answer(outcome: Outcome, dungeon: Dungeon) -> Answer:
    if isinstance(outcome, Won):
        return Answer(outcome, _UNPROVEN)
    if outcome is NoWin.UNDECIDED:
        return Answer(outcome, "Time ran out before a win was found.")
    why = "the hero dies on every way out" if dungeon.connected else "the exit is walled off"
    return Answer(outcome, f"No win is possible: {why}.")


@dataclass(frozen=True, slots=True)
class _BestBy:
    style: styles.PlayStyle

    def __call__(self, question: Question, pulse: Pulse) -> Iterator[Answer]:
        grid, budget = question.grid, Budget(question.seconds, pulse=pulse)
        dungeon = Dungeon(grid)
        win = find_win(budget.share(0.6), dungeon)
        if win is NoWin.UNDECIDED:
            win = shortest_win(budget, dungeon)
        yield _first_answer(win, dungeon)
        if isinstance(win, Won):
            for best in styles.best_wins(self.style, budget, dungeon, replay(grid, win.route)):
                yield Answer(Won(best.route), best.remark, best.proven)


def _shortest(question: Question, pulse: Pulse) -> Iterator[Answer]:
    """Searches twice if traced, as a recording goes tile by tile. A race needs only that run."""
    budget, answer = Budget(question.seconds, pulse=pulse), None
    if question.most_expansions is None:
        for answer in _BestBy(styles.fewest_moves)(question, pulse):
            yield answer
    if not question.traced:
        return
    dungeon = Dungeon(question.grid)
    recorder = ExactRecorder(dungeon, question.most_expansions)
    outcome = shortest_win(budget, dungeon, recorder)
    if isinstance(outcome, Won):  # It may break a tie differently, and the route must match it.
        answer = Answer(outcome, _PROVEN, True)
    answer = answer or _first_answer(outcome, dungeon)
    expansions = None if outcome is NoWin.UNDECIDED else recorder.expansions
    yield replace(answer, traces=recorder.finish(outcome), expansions=expansions)


def _style(name: str, title: str, description: str, style: styles.PlayStyle) -> Solver:
    return Solver(name, title, description, _BestBy(style), "Play styles")


SHORTEST = Solver(
    "shortest",
    "Shortest",
    "The fewest moves, then the fewest kills",
    _shortest,
    "Exact",
    leaves_trace=True,
)
FEWEST_KILLS = Solver(
    "fewest-kills",
    "Fewest kills",
    "The fewest kills, however long",
    _BestBy(styles.fewest_kills),
    "Exact",
)
MONSTER_KILLER = _style(
    "monster-killer", "Monster Killer", "Leaves with the most kills", styles.most_kills
)
TREASURE_COLLECTOR = _style(
    "treasure-collector",
    "Treasure Collector",
    "Leaves with the most treasure",
    styles.most_treasure,
)
SURVIVALIST = _style("survivalist", "Survivalist", "Keeps the lowest health highest", styles.safest)
