"""Where a lesson's step holds a route, a search or a race still."""

from editor.game.errors import InputError
from editor.game.words import counted
from editor.solvers.diagnosis.diagnosis import Topic
from editor.solvers.diagnosis.recording import Recording
from editor.solvers.traces.snapshots import Timeline

Stop = int | str
"""A count of moves or expansions, or one of the names."""
TOPICS = {"departure": Topic.DEPARTURE, "overestimate": Topic.OVERESTIMATE}
NAMED_STOPS = ("never", "end", *TOPICS)


def count_within(stop: Stop, length: int, unit: str) -> int:
    """Raises InputError if there are not so many."""
    if isinstance(stop, int) and stop > length:
        raise InputError(f"it can't stop at {stop:,}: there are only {counted(length, unit)}")
    return stop if isinstance(stop, int) else length


def index_in_search(stop: Stop, recording: Recording, timeline: Timeline) -> int:
    """The first chapter that has a named topic is the one. Raises InputError."""
    if topic := TOPICS.get(str(stop)):
        for chapter, diagnosis in recording.diagnoses.items():
            if observation := diagnosis.observations.get(topic):
                return timeline.index_of(chapter, observation.visit)
        raise InputError(f"it can't stop at the {stop}: this search has none")
    return max(0, count_within(stop, timeline.length, "step") - 1)
