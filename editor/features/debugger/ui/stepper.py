"""Keeps the user's place in a solver's lines, and the state whose history they follow."""

from collections import Counter
from functools import cached_property, lru_cache

from editor.features.debugger.lines.code_run import CodeRun
from editor.features.debugger.lines.history import Event
from editor.features.debugger.lines.recording import NONE, Site, Subject, Value
from editor.features.debugger.lines.wording import value_text
from editor.game.grid import Cell
from editor.game.words import cut_short
from editor.solvers.game import State
from editor.workspace.viewing.playback import SEARCH_SPEEDS, Playback

_MOST_ROWS_SEARCHED = 200


class Stepper:
    def __init__(self, run: CodeRun) -> None:
        self.run, self.lines = run, run.lines
        self.playback = Playback(SEARCH_SPEEDS, 5)
        self.playback.load(len(run.lines) - 1)
        self.followed: Subject | None = None
        self.pointed: Value | None = None
        """The value under the pointer, which the board shows."""
        self.tile: Cell | None = None
        """The tile that was clicked, whose states are offered."""
        self.history = lru_cache(maxsize=2)(self._history)
        self._heat, self._heat_steps = Counter[Cell](), 0

    @property
    def row(self) -> int:
        return self.playback.index

    @property
    def site(self) -> Site:
        return self.lines.site(self.row)

    @property
    def step(self) -> int:
        return self.lines.step_column[self.row]

    @property
    def outcome(self) -> str:
        """Says how the current line comes out, if it is a test, a return or an error."""
        lines, row = self.lines, self.row
        if row in lines.raised:
            return f"raises {lines.raised[row]}"
        if row in lines.tests:
            return str(lines.tests[row]).lower()
        if row in lines.returned and not self.site.function.startswith("<"):
            text = value_text(lines.values[lines.returned[row]], self.run.grid)
            return f"gives {cut_short(text, 30)}"
        return ""

    def _history(self, subject: Subject) -> list[Event]:
        return self.run.histories.of(subject)

    def open_on_the_lead(self) -> None:
        if lead := self.run.lead:
            self.playback.seek(lead.row)
            self.followed = lead.state

    def carry_on_from(self, before: "Stepper") -> None:
        """Goes to the same expansion, and as many lines past it, after the script was saved."""
        since = before.row - (before.run.first_row_of_step(before.step) if before.step else 0)
        self.playback.seek((self.run.first_row_of_step(before.step) if before.step else 0) + since)
        self.playback.speed, self.followed = before.playback.speed, before.followed

    def follow(self, subject: Subject | None) -> None:
        self.followed, self.tile = subject, None

    def choose_tile(self, cell: Cell | None) -> None:
        self.followed, self.tile = None, cell
        if len(states := self.states_on_the_tile) == 1:
            self.follow(states[0])

    @property
    def states_on_the_tile(self) -> list[Subject]:
        return self._states_by_tile.get(self.tile, []) if self.tile else []

    @cached_property
    def _states_by_tile(self) -> dict[Cell, list[Subject]]:
        found: dict[Cell, dict[Subject, None]] = {}
        for value in self.lines.values:
            if value.subject and self.run.histories.rows(value.subject):
                found.setdefault(min(value.cells), {})[value.subject] = None
        return {cell: list(subjects) for cell, subjects in found.items()}

    def to_expansion(self, direction: int) -> None:
        """Goes to the next or the previous line that expands a state."""
        step = self.step + 1 if direction > 0 else self.step
        if direction > 0 and self.run.first_row_of_step(step) <= self.row:
            step += 1
        if direction > 0 and step > self.lines.steps:
            self.playback.seek(self.playback.length)
        else:
            self.playback.seek(self.run.first_row_of_step(step) if step else 0)

    def to_run_of(self, file: str, line: int, direction: int) -> bool:
        """Goes to the line's next or previous run. Returns False if there is none."""
        sites = {n for n, site in enumerate(self.lines.sites) if site[:2] == (file, line)}
        rows = range(self.row + direction, len(self.lines) if direction > 0 else -1, direction)
        row = next((row for row in rows if self.lines.site_column[row] in sites), None)
        if row is not None:
            self.playback.seek(row)
        return row is not None

    def along_the_history(self, direction: int) -> None:
        if self.followed is not None:
            row = self.run.histories.next_row(self.followed, self.row, direction)
            self.playback.seek(self.row if row is None else row)

    @property
    def heat(self) -> Counter[Cell]:
        """The expansions so far on each tile. It is kept up by differences, to scrub quickly."""
        now, before = self.step, self._heat_steps
        if now != before:
            change = Counter(self.run.expanded[min(now, before) : max(now, before)])
            self._heat = self._heat + change if now > before else self._heat - change
            self._heat_steps = now
        return self._heat

    @property
    def shown(self) -> Value | None:
        """The state for the board: the pointed one, the followed one, or the one in hand."""
        if self.pointed and self.pointed.subject:
            return self.pointed
        if isinstance(state := self.followed, State):
            return Value("", state, cells=frozenset({state.position}))
        return self._in_hand()

    def _in_hand(self) -> Value | None:
        """Returns the state that the line reads, or else the last that a line before it did."""
        row = self.row
        for _ in range(_MOST_ROWS_SEARCHED):
            variables = self.lines.variables(row)
            names = (*self.lines.site(row).reads, *sorted(self.lines.changed(row)))
            held = [variables[x] for x in names if x in variables and variables[x].subject]
            if held:
                return next((x for x in held if isinstance(x.subject, State)), held[0])
            if (row := row - 1) == NONE:
                break
        return None
