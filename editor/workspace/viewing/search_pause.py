"""Finds a pause in a recorded search. This needs NumPy, which `pause` must do without."""

from editor.game.errors import InputError
from editor.solvers.diagnosis.diagnosis import Topic
from editor.solvers.diagnosis.recording import Recording
from editor.solvers.traces.snapshots import Timeline
from editor.workspace.viewing.pause import Pause, count_within

TOPICS = {"departure": Topic.DEPARTURE, "overestimate": Topic.OVERESTIMATE}


def index_in_search(pause: Pause, recording: Recording, timeline: Timeline) -> int:
    """Returns the pause's index, at a topic's first occurrence. Raises InputError if none."""
    if topic := TOPICS.get(str(pause)):
        for chapter, diagnosis in recording.diagnoses.items():
            if observation := diagnosis.observations.get(topic):
                return timeline.index_of(chapter, observation.visit)
        raise InputError(f"it can't stop at the {pause}: this search has none")
    return max(0, count_within(pause, timeline.length, "step") - 1)
