"""Turns what a script was seen to do into points, each with the sentence that explains it."""

from collections.abc import Sequence
from dataclasses import dataclass

from editor.game.words import counted, figure, percent
from editor.solvers.marking.examining import Attempt, Observations
from editor.solvers.marking.level_sets import EFFORT_FACTOR, LevelSet
from editor.solvers.marking.rubric import MOST_WITHOUT_A_SEARCH, Criterion, Rubric
from editor.solvers.scripts.messages import NO_SOLVE


@dataclass(frozen=True, slots=True)
class Score:
    points: float
    out_of: float
    reason: str


@dataclass(frozen=True, slots=True)
class Marks:
    scores: dict[Criterion, Score]
    flags: tuple[str, ...] = ()
    """These are for the teacher: what a person should look at."""

    @property
    def points(self) -> float:
        return round(sum(score.points for score in self.scores.values()), 2)

    @property
    def out_of(self) -> float:
        return round(sum(score.out_of for score in self.scores.values()), 2)


def no_marks(rubric: Rubric, flag: str) -> Marks:
    scores = {
        name: Score(0, points, "There was nothing to run.") for name, points in rubric.items()
    }
    return Marks(scores, (flag,))


def is_set_right(level_set: LevelSet, attempts: Sequence[Attempt]) -> bool:
    return len(attempts) == len(level_set.levels) and all(each.is_right for each in attempts)


def marks_for(seen: Observations, sets: Sequence[LevelSet], rubric: Rubric) -> Marks:
    if seen.load_error:
        return no_marks(rubric, f"doesn't load ({seen.load_error})")
    no_search = _why_no_search_counts(seen)
    shortest, expansions = _shortest(seen, sets), _expansions(seen, sets)
    own_search = _own_search(seen)
    if no_search:
        expansions, own_search = (0, "No search of its own was seen."), (0, no_search)
    judged = {
        Criterion.SHORTEST: shortest,
        Criterion.ADMISSIBLE: _admissible(seen, searches_well=shortest[0] == expansions[0] == 1),
        Criterion.EXPANSIONS: expansions,
        Criterion.OWN_SEARCH: own_search,
    }
    earned = sum(share * rubric[name] for name, (share, _) in judged.items())
    most = MOST_WITHOUT_A_SEARCH * sum(rubric.values())
    scale = most / earned if no_search and earned > most else 1
    scores = {}
    for name, (share, reason) in judged.items():
        if share and scale < 1:
            limit = percent(MOST_WITHOUT_A_SEARCH)
            reason += f" Without a search of its own, the total is scaled down to {limit}."
        points = share * rubric[name] * scale
        # Scaled points are rounded down, so that their sum keeps to the limit.
        points = round(points, 2) if scale == 1 else int(points * 100 + 1e-6) / 100
        scores[name] = Score(points, rubric[name], reason)
    return Marks(scores, tuple(_flags(seen, no_search, judged[Criterion.ADMISSIBLE][0])))


def _why_no_search_counts(seen: Observations) -> str:
    attempts = seen.all_attempts
    if seen.borrowed:
        return f"It calls {seen.borrowed}."
    if any(attempt.trial.seen.reply.detail.endswith(NO_SOLVE) for attempt in attempts):
        return f"{NO_SOLVE.capitalize()}."
    if not any(attempt.expansions for attempt in attempts):
        return "It was never seen to ask the game for a state's successors."
    if not any(attempt.recorded_win for attempt in attempts):
        return "The states that it asked the game for never reached the exit."
    if seen.ignores_hidden_wall:
        return (
            "Its route doesn't come from the moves that the game offers: when one of two equal "
            "ways was withheld, it didn't take the other."
        )
    return ""


def _shortest(seen: Observations, sets: Sequence[LevelSet]) -> tuple[float, str]:
    if seen.borrowed:
        return 0, "Answers that come from another solver don't count."
    if not any(attempt.trial.won for attempt in seen.all_attempts):
        return 0, "It returned no winning route."
    right = sum(map(is_set_right, sets, seen.attempts))
    if right == len(sets):
        return 1, f"Right on all {counted(len(seen.all_attempts), 'level')}."
    return right / len(sets), f"Right on every level in {right} of the {len(sets)} sets."


def _admissible(seen: Observations, searches_well: bool) -> tuple[float, str]:
    if over := seen.overestimate:
        truth = f"a win is {counted(over.left, 'move')} away" if over.left else "that is the exit"
        x, y = over.state.position
        return 0, f"It overestimates: at {x}, {y} it gives {figure(over.h)}, but {truth}."
    if not seen.is_heuristic_constant:
        if seen.borrowed:
            return 0, f"It isn't counted, since the script calls {seen.borrowed}."
        return 1, f"Never too high on the {counted(seen.states_estimated, 'state')} that we tried."
    if searches_well:
        return 1, (
            "We found no estimate to call in heuristic(game, state), so the search was judged "
            "instead: every win is a shortest one, with few expansions."
        )
    if seen.states_estimated:
        return 0, "The heuristic gives the same number everywhere, so it is no help."
    return 0, "We found no heuristic(game, state) that gives numbers, and that the search calls."


def allowed_expansions(attempt: Attempt) -> int:
    return EFFORT_FACTOR * attempt.level.reference_expansions


def _expansions(seen: Observations, sets: Sequence[LevelSet]) -> tuple[float, str]:
    ((halls, attempts),) = (
        x for x in zip(sets, seen.attempts, strict=True) if x[0].measures_effort
    )
    found = [each for each in attempts if each.reached_the_shortest]
    within = sum(each.expansions <= allowed_expansions(each) for each in found)
    count = len(halls.levels)
    reason = f"Within the limit in {within} of the {count} open halls."
    if found:
        taken, allowed = sum(x.expansions for x in found), sum(map(allowed_expansions, found))
        reason += (
            f" It took {counted(taken, 'expansion')} in all, and the limits add to {allowed:,}."
        )
    if within < len(found):
        reason += " An order of g + h, with an h nearer the truth, would take fewer."
    if len(found) < count:
        reason += f" In {count - len(found)} its search reached no shortest win."
    missed = sum(not all(each.reached_the_shortest for each in tried) for tried in seen.attempts)
    if within and missed:
        reason += (
            f" Its search missed a shortest win in {missed} of the {len(sets)} sets, "
            "so that share of these points is lost."
        )
    return within / count * (1 - missed / len(sets)), reason


def _own_search(seen: Observations) -> tuple[float, str]:
    wins = [attempt for attempt in seen.all_attempts if attempt.trial.won]
    if wins and all(attempt.is_route_recorded for attempt in wins):
        return 1, "Every win that it returned came from its own recorded search."
    return 0.5, "Its search reaches the exit, but it doesn't return the route that it found."


def _flags(seen: Observations, no_search: str, admissible: float) -> list[str]:
    attempts, flags = seen.all_attempts, []
    if seen.borrowed:
        flags.append(f"calls {seen.borrowed}")
    elif NO_SOLVE in no_search.lower():
        flags.append("defines no solve(game)")
    elif seen.ignores_hidden_wall:
        flags.append("its route doesn't follow its recorded search")
    elif no_search and all(attempt.is_right for attempt in attempts):
        flags.append("right answers, but no recorded search")
    elif no_search:
        flags.append("no recorded search")
    if admissible and seen.is_heuristic_constant:
        flags.append("heuristic judged by the search's results")
    if any(attempt.trial.seen.reply.ends_the_process for attempt in attempts):
        flags.append("stopped at the limit of time or memory, or ended its process")
    if seen.stray_lines:
        flags.append(f"{counted(len(seen.stray_lines), 'stray statement')} left out")
    return flags
