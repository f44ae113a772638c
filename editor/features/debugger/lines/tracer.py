"""Records the lines of a solver's own files with Python's tracing, in the solver's process."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import Path
from types import CodeType, FrameType
from typing import Any

from editor.features.debugger.lines import code_facts
from editor.features.debugger.lines.code_facts import Test
from editor.features.debugger.lines.describing import Describer, Seen
from editor.features.debugger.lines.recording import GLOBAL, NONE, LineRecording, Scope, Site, Value
from editor.game.grid import Grid
from editor.solvers.traces.recorded_game import Stopped


class Tracer:
    def __init__(
        self,
        grid: Grid,
        is_own: Callable[[FrameType], bool],
        steps: Callable[[], int],
        most_lines: int,
    ) -> None:
        """The solver is stopped once it has run `most_lines`."""
        self.recording, self.describer = LineRecording(), Describer(grid)
        self._is_own, self.steps, self.most_lines = is_own, steps, most_lines
        self._owned: dict[CodeType, bool] = {}
        self._sites: dict[tuple[CodeType, int], tuple[int, Test | None]] = {}
        self._files: dict[str, tuple[str, dict[int, Test]]] = {}
        self._scopes: dict[Scope, int] = {}
        self._values: dict[Value, int] = {}

    @contextmanager
    def tracing(self) -> Iterator[None]:
        before = sys.gettrace()
        sys._getframe().f_trace_opcodes = True  # Python 3.12 gives such events only after this.
        sys.settrace(self._on_call)
        try:
            yield
        finally:
            sys.settrace(before)
            self.recording.steps = self.steps()

    def _on_call(self, frame: FrameType, _event: str, _argument: Any) -> Any:
        if (owned := self._owned.get(frame.f_code)) is None:
            owned = self._owned[frame.f_code] = self._is_own(frame)
        if not owned:
            return None
        caller = frame.f_back
        while caller and not isinstance(caller.f_trace, _Call):
            caller = caller.f_back
        self.credit_expansions(getattr(caller and caller.f_trace, "row", NONE))
        # A generator that resumes keeps the tracer that it had.
        return frame.f_trace or _Call(self, frame)

    def credit_expansions(self, row: int) -> int:
        """Notes that this row made all expansions since the last event. Returns their total."""
        rows, steps = self.recording.expanding_rows, self.steps()
        if steps > len(rows):
            rows.extend([row] * (steps - len(rows)))
        return steps

    def site(self, frame: FrameType) -> tuple[int, Test | None]:
        code, line = frame.f_code, frame.f_lineno
        if (known := self._sites.get((code, frame.f_lasti))) is None:
            file, tests = self._file(code.co_filename)
            reads = code_facts.names_read(code, frame.f_lasti, line)
            sites = self.recording.sites
            sites.append(Site(file, line, code.co_name, reads, code.co_firstlineno))
            # A comprehension or a lambda within a condition is not that condition.
            test = None if code.co_name.startswith("<") else tests.get(line)
            known = self._sites[code, frame.f_lasti] = len(sites) - 1, test
        return known

    def _file(self, path: str) -> tuple[str, dict[int, Test]]:
        if path not in self._files:
            sources, name = self.recording.sources, Path(path).name
            name = f"{Path(path).parent.name}/{name}" if name in sources else name
            sources[name] = code_facts.source_of(path)
            self._files[path] = name, code_facts.tests_in(sources[name])
        return self._files[path]

    def number(self, value: Value) -> int:
        if (number := self._values.setdefault(value, len(self._values))) == len(self._values) - 1:
            self.recording.values[number:] = [value]
        return number

    def scope_number(self, scope: Scope) -> int:
        if (number := self._scopes.setdefault(scope, len(self._scopes))) == len(self._scopes) - 1:
            self.recording.scopes[number:] = [scope]
        return number


class _Call:
    """Follows one call of one of the solver's functions."""

    def __init__(self, tracer: Tracer, frame: FrameType) -> None:
        self._tracer, self._recording, self.row = tracer, tracer.recording, NONE
        self._seen: dict[str, tuple[Seen, tuple[str, int]]] = {}
        self._open_test: tuple[int, Test] | None = None
        self._is_raising = False
        shared = (name for name in frame.f_code.co_names if name in frame.f_globals)
        self._globals = [x for x in shared if isinstance(frame.f_globals[x], list | dict | set)]

    def __call__(self, frame: FrameType, event: str, argument: Any) -> "_Call":
        if event == "return":
            self._tracer.credit_expansions(self.row)
        if event == "line":
            self._on_line(frame)
        elif event == "opcode":
            self._on_instruction(frame)
        elif self.row != NONE and event == "exception":
            self._on_exception(argument[0])
        elif self.row != NONE and event == "return" and not self._is_raising:
            self._close_test(False)
            value = self._tracer.describer.see(argument).value
            self._recording.returned[self.row] = self._tracer.number(value)
        return self

    def _on_line(self, frame: FrameType) -> None:
        tracer, recording = self._tracer, self._recording
        site, test = tracer.site(frame)
        if self._open_test:
            earlier = self._open_test[1]
            # Line events within a condition of several lines don't settle it.
            if test is not earlier or len(test.condition_lines) == 1:
                first_line = earlier.body_start[0] + earlier.shares_a_line
                self._close_test(first_line <= frame.f_lineno <= earlier.body_end[0])
        if (row := len(recording)) >= tracer.most_lines:
            recording.is_cut_short = True
            raise Stopped
        recording.scope_column.append(tracer.scope_number(self._scope(frame)))
        recording.step_column.append(tracer.credit_expansions(self.row))
        recording.before_column.append(self.row)
        recording.site_column.append(site)
        self.row, self._is_raising = row, False
        if test and not self._open_test:
            self._open_test = row, test
        frame.f_trace_opcodes = bool(self._open_test and self._open_test[1].shares_a_line)

    def _on_instruction(self, frame: FrameType) -> None:
        if self._open_test:
            test, places = self._open_test[1], frame.f_code.co_positions()
            line, _, column, _ = next(islice(places, frame.f_lasti // 2, None))
            if test.body_start <= (line or 0, column or 0) < test.body_end:
                self._close_test(True)

    def _on_exception(self, kind: type[BaseException]) -> None:
        # A loop over a generator ends by an exception, which is no news.
        if not issubclass(kind, StopIteration | GeneratorExit | Stopped):
            self._recording.raised[self.row] = kind.__name__
        if not issubclass(kind, StopIteration):
            self._open_test, self._is_raising = None, True

    def _close_test(self, outcome: bool) -> None:
        if self._open_test:
            self._recording.tests[self._open_test[0]], self._open_test = outcome, None

    def _scope(self, frame: FrameType) -> Scope:
        tracer, seen, scope = self._tracer, self._seen, []
        tracer.describer.earn()
        things = frame.f_locals
        if self._globals:
            things = {**things, **{GLOBAL + x: frame.f_globals.get(x) for x in self._globals}}
        for name, thing in things.items():
            before, pair = seen.get(name, (None, None))
            if not (before and before.is_fixed and before.marks[0] is thing):
                if name.startswith("."):  # This is a comprehension's hidden iterator.
                    continue
                if (now := tracer.describer.see(thing, before)) is not before:
                    seen[name] = now, (pair := (name, tracer.number(now.value)))
            scope.append(pair)
        return tuple(scope)  # type: ignore[arg-type]
