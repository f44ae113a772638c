"""Runs a solver with its lines recorded, and finds where a reader should start if it failed."""

import contextlib
from bisect import bisect_left
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

from editor.features.debugger.conditions import Conditions
from editor.features.debugger.counterexamples.report import Counterexample
from editor.features.debugger.counterexamples.runners import Behaviour, runner_for
from editor.features.debugger.counterexamples.trials import Failure, Puzzle, Trial, failure_of
from editor.features.debugger.lines.history import Histories, place
from editor.features.debugger.lines.recording import MOST_LINES, LineRecording
from editor.features.debugger.lines.request import LineRequest, TracedReply
from editor.features.debugger.lines.wording import subject_text
from editor.game.errors import InputError
from editor.game.grid import Cell, Grid
from editor.game.pulse import Pulse, keep_going
from editor.game.rules import replay, start_state
from editor.game.words import counted
from editor.processes import unpickled
from editor.search.budget import Budget, Spent
from editor.search.moves_left import MovesLeft
from editor.solvers.builtin.textbook import SearchOnGame
from editor.solvers.diagnosis.departure import explain_departure, find_departure
from editor.solvers.game import State
from editor.solvers.scripts.messages import End, Reply, Request
from editor.solvers.scripts.script import ScriptSearch
from editor.solvers.solver import Question, Solver, needs_ends

_SECONDS_FOR_TRACING, _SECONDS_TO_CHECK = 10, 3
_LINES_OF_AN_ENDLESS_RUN, _SECONDS_OF_AN_ENDLESS_RUN = 3000, 1
"""Such a level has 20 states at most, so this shows the loop many times over."""


@dataclass(frozen=True, slots=True)
class Lead:
    """Where to start reading a run that went wrong. It blames no line."""

    row: int
    text: str
    state: State | None = None
    """The state whose history to show."""


@dataclass(frozen=True, eq=False)
class CodeRun:
    grid: Grid
    lines: LineRecording
    histories: Histories
    remark: str
    """How the run ended."""
    passes: bool | None
    expanded: tuple[Cell, ...] = ()
    """The tile of each expansion, in order."""
    lead: Lead | None = None
    printed: str = ""

    def first_row_of_step(self, step: int) -> int:
        """Returns the row of the line that makes this expansion, which counts from 1."""
        return max(0, bisect_left(self.lines.step_column, step) - 1)

    @cached_property
    def lead_lines(self) -> list[str]:
        """The lead as text, for the command line and for feedback."""
        if not (lead := self.lead):
            return []
        if not lead.state:
            line = f"{place(self.lines, lead.row)}:  {self.lines.source_line(lead.row)}"
            return [lead.text, f"  {line}"]
        title = f"The history of the state at {subject_text(lead.state, self.grid)}:"
        return [lead.text, title, *(f"  {each}" for each in self.histories.printed(lead.state))]


def has_code(solver: Solver) -> bool:
    return isinstance(solver.search, ScriptSearch | SearchOnGame)


def record_lines(
    solver: Solver,
    question: Question,
    conditions: Conditions | None = None,
    pulse: Pulse = keep_going,
) -> CodeRun:
    """The solver is stopped where the recording ends. Raises InputError if it can't be run."""
    grid, conditions = question.grid, conditions or Conditions()
    if not has_code(solver):
        raise InputError(f"{solver.name} has no code to show; a textbook search or your own has")
    if not grid.has_ends:
        raise InputError(needs_ends(grid).remark.rstrip("."))
    most_lines = _LINES_OF_AN_ENDLESS_RUN if conditions.was_endless else MOST_LINES
    seconds, seed = question.seconds, conditions.seed
    # A solver that hung is given little time, and more only if it was then still loading.
    brief = [_SECONDS_OF_AN_ENDLESS_RUN] if conditions.was_endless else []
    for limit in *brief, seconds + _SECONDS_FOR_TRACING:
        with contextlib.closing(runner_for(solver, question.heuristic, question.weight)) as runner:
            for earlier in conditions.before:
                runner.run(Request(earlier, seconds, seed=seed), False, pulse)
            request = LineRequest(grid, limit, seed=seed, most_lines=most_lines)
            seen = runner.run(request, True, pulse)
            printed = runner.last_words()
        if isinstance(seen.reply, TracedReply) or seen.reply.end is not End.OUT_OF_TIME:
            break
    if (reply := seen.reply).end in (End.UNLOADABLE, End.NOT_RUN):
        raise InputError(reply.detail)
    lines = unpickled(reply.lines) if isinstance(reply, TracedReply) else LineRecording()
    trace = seen.trace
    visited = trace.visited.tolist() if trace else []
    expanded = tuple(map(trace.cell, visited)) if trace else ()
    histories = Histories(lines, grid, zip(visited, expanded, strict=True))
    run = CodeRun(grid, lines, histories, "", None, expanded, printed=printed)
    return _judged(run, seen, conditions.any_win, pulse)


def _judged(run: CodeRun, seen: Behaviour, any_win: bool, pulse: Pulse) -> CodeRun:
    lines, reply, last = run.lines, seen.reply, len(run.lines) - 1
    if reply.end in (End.OUT_OF_TIME, End.OUT_OF_EXPANSIONS, End.OUT_OF_MEMORY):
        if last < 0:
            return replace(run, remark="It was stopped at its limit, and its lines were lost.")
        remark = f"The recording ends after {counted(len(lines), 'line')}. It was still running."
        return replace(run, remark=remark, lead=Lead(last, "This is where the recording ends."))
    moves_left = MovesLeft(run.grid, Budget(_SECONDS_TO_CHECK, pulse=pulse))
    try:
        shortest = moves_left.way_out(start_state(run.grid))
    except Spent:
        if reply.end is End.RETURNED:
            return replace(run, remark="It returned. Time ran out before we could check that.")
        shortest = None
    puzzle = Puzzle(run.grid, shortest, None)
    trial = Trial(puzzle, seen, failure_of(puzzle, seen, any_win))
    if not trial.failure:
        return replace(run, remark=_success(trial), passes=True)
    run = replace(run, remark=Counterexample(trial).failure_text, passes=False)
    if last < 0:
        return run
    return replace(run, lead=_needed_state(run, trial, moves_left) or _ending(lines, reply))


def _ending(lines: LineRecording, reply: Reply) -> Lead:
    """Finds the line that raised or returned. The lines of its helpers may come after it."""
    if reply.end is End.RAISED:
        for row in sorted(lines.raised, reverse=True):
            site = lines.site(row)
            if reply.detail.startswith(f"{Path(site.file).name}, line {site.line}:"):
                return Lead(row, "This is where it raises.")
    elif returns := list(lines.returned.items()):
        row, value = returns.pop()
        # A line that only passes on a helper's result says less than the helper's own return.
        while returns and returns[-1][0] > row and returns[-1][1] == value:
            if not lines.source_line(returns[-1][0]).startswith("return"):
                break
            row, _ = returns.pop()
        return Lead(row, "This is where it returns.")
    return Lead(len(lines) - 1, "This is the last line that ran.")


def _success(trial: Trial) -> str:
    if not (trial.route and trial.puzzle.shortest):
        return "It finds no route, and rightly: no win is possible."
    moves = replay(trial.grid, trial.route).moves_played
    best = ", which is the shortest" if moves == len(trial.puzzle.shortest) else ""
    return f"It wins in {counted(moves, 'move')}{best}."


def _needed_state(run: CodeRun, trial: Trial, moves_left: MovesLeft) -> Lead | None:
    """Finds the state at which the search leaves the shortest wins, if a line handled it."""
    trace, shortest = trial.seen.trace, trial.puzzle.shortest
    if not (trace and len(trace.visited) and trial.failure in (Failure.NO_ROUTE, Failure.LONGER)):
        return None
    departure = find_departure(trace, replay(run.grid, shortest or ""), moves_left)
    needed = departure.win.states[departure.move]
    for state in run.histories.subjects():
        is_needed = isinstance(state, State) and state[:2] == (needed.position, needed.health)
        if isinstance(state, State) and is_needed and state.taken == set(needed.taken):
            return Lead(run.histories.rows(state)[-1], explain_departure(trace, departure), state)
    return None
