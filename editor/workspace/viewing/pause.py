"""Finds the point at which a lesson's step pauses a route, a search or a race."""

from editor.game.errors import InputError
from editor.game.words import counted
from editor.solvers.diagnosis.diagnosis import Topic
from editor.solvers.diagnosis.recording import Recording
from editor.solvers.traces.snapshots import Timeline

Pause = int | str
"""A pause is a count of moves or expansions, or one of NAMED_PAUSES."""
TOPICS = {"departure": Topic.DEPARTURE, "overestimate": Topic.OVERESTIMATE}
FIRST_FAULT = "fault"
"""This pauses at the first observation of the diagnosis. No lesson can name it."""
NAMED_PAUSES = ("never", "end", *TOPICS)


def count_within(pause: Pause, length: int, unit: str) -> int:
    """Returns the pause's count, or `length` for a name. Raises InputError if it is too large."""
    if isinstance(pause, int) and pause > length:
        raise InputError(f"it can't stop at {pause:,}: there are only {counted(length, unit)}")
    return pause if isinstance(pause, int) else length


def index_in_search(pause: Pause, recording: Recording, timeline: Timeline) -> int:
    """Returns the pause's index, at a topic's first occurrence. Raises InputError if none."""
    if topic := TOPICS.get(str(pause)):
        for chapter, diagnosis in recording.diagnoses.items():
            if observation := diagnosis.observations.get(topic):
                return timeline.index_of(chapter, observation.visit)
        raise InputError(f"it can't stop at the {pause}: this search has none")
    return max(0, count_within(pause, timeline.length, "step") - 1)
