"""Finds the point at which a lesson's step pauses a route, a search or a race."""

from editor.game.errors import InputError
from editor.game.words import counted
from editor.solvers.diagnosis.diagnosis import Topic
from editor.solvers.diagnosis.recording import Recording
from editor.solvers.traces.snapshots import Timeline

Stop = int | str
"""A stop is a count of moves or expansions, or one of NAMED_STOPS."""
TOPICS = {"departure": Topic.DEPARTURE, "overestimate": Topic.OVERESTIMATE}
FIRST_FAULT = "fault"
"""This stops at the first observation of the diagnosis. No lesson can name it."""
NAMED_STOPS = ("never", "end", *TOPICS)


def count_within(stop: Stop, length: int, unit: str) -> int:
    """Returns the stop's count, or `length` for a name. Raises InputError if it is too large."""
    if isinstance(stop, int) and stop > length:
        raise InputError(f"it can't stop at {stop:,}: there are only {counted(length, unit)}")
    return stop if isinstance(stop, int) else length


def index_in_search(stop: Stop, recording: Recording, timeline: Timeline) -> int:
    """Returns the stop's index, at a topic's first occurrence. Raises InputError if it has none."""
    if topic := TOPICS.get(str(stop)):
        for chapter, diagnosis in recording.diagnoses.items():
            if observation := diagnosis.observations.get(topic):
                return timeline.index_of(chapter, observation.visit)
        raise InputError(f"it can't stop at the {stop}: this search has none")
    return max(0, count_within(stop, timeline.length, "step") - 1)
