"""Asks a solver's process to record its lines as it runs."""

import pickle
from dataclasses import dataclass, field, fields
from types import FrameType

from editor.features.debugger.lines.recording import MOST_LINES
from editor.features.debugger.lines.tracer import Tracer
from editor.solvers.scripts.messages import Callee, End, Reply, Request
from editor.solvers.traces.recorded_game import RecordedGame


@dataclass(frozen=True, slots=True)
class TracedReply(Reply):
    lines: bytes = b""
    """The pickled recording, which the supervisor can then pass on unread."""


@dataclass(frozen=True, slots=True)
class LineRequest(Request):
    most_lines: int = MOST_LINES
    _tracers: list[Tracer] = field(default_factory=list, compare=False)

    def run(self, code: Callee, game: RecordedGame) -> Reply:
        function = code.solve or code.heuristic
        # A notebook's cells, and our textbook searches, are known by their module.
        module = getattr(getattr(function, "func", function), "__globals__", None)

        def is_own(frame: FrameType) -> bool:
            file, name = frame.f_code.co_filename, frame.f_code.co_name
            if file.startswith("<"):  # A dataclass's methods are written for it, in its module.
                return frame.f_globals is module and not name.startswith("__")
            return frame.f_globals is module or code.owns(file)

        self._tracers[:] = [tracer := Tracer(self.grid, is_own, game.steps_made, self.most_lines)]
        with tracer.tracing():
            reply = code.call(game, self)
        return self.completed(reply)

    def completed(self, reply: Reply) -> Reply:
        if not self._tracers:
            return reply
        tracer = self._tracers[0]
        if reply.end is End.OUT_OF_TIME:
            tracer.most_lines, tracer.recording.is_cut_short = 0, True
        known = {each.name: getattr(reply, each.name) for each in fields(Reply)}
        return TracedReply(**known, lines=pickle.dumps(tracer.recording))
