"""Reads the rubric from the handout's table, so that students and teacher see the same one."""

import re
from enum import StrEnum

from editor.game.errors import InputError, quoted

MOST_WITHOUT_A_SEARCH = 0.3
"""The share of the points that work can earn without a search of its own."""
_HEADER = re.compile(r"^\s*\|\s*Criterion\s*\|\s*Points\s*\|.*\n((?:\s*\|.*\n?)*)", re.I | re.M)


class Criterion(StrEnum):
    SHORTEST = "shortest"
    ADMISSIBLE = "admissible"
    EXPANSIONS = "expansions"
    OWN_SEARCH = "own_search"

    @property
    def label(self) -> str:
        return self.replace("_", " ").capitalize()


Rubric = dict[Criterion, float]


def has_rubric(handout: str) -> bool:
    return bool(_HEADER.search(handout))


def read_rubric(handout: str) -> Rubric:
    if not (table := _HEADER.search(handout)):
        raise InputError("it has no table whose first columns are Criterion and Points")
    by_label = {criterion.label.lower(): criterion for criterion in Criterion}
    rubric: Rubric = {}
    for row in table[1].strip().split("\n\n")[0].splitlines()[1:]:
        name, points, *_ = (cell.strip(" \t*`") for cell in f"{row.strip()[1:]}|".split("|"))
        if (criterion := by_label.get(name.lower().replace("_", " "))) is None:
            if name.lower() == "total":
                continue
            known = ", ".join(each.label for each in Criterion)
            raise InputError(f"{quoted(name)} is no criterion; they are {known}")
        if criterion in rubric:
            raise InputError(f"{criterion.label} has two rows")
        if not re.fullmatch(r"\d{1,4}([.,]\d{1,2})?", points):
            raise InputError(f"{criterion.label} needs 0 to 9999 points, not {quoted(points)}")
        rubric[criterion] = float(points.replace(",", "."))
    if missing := [criterion.label for criterion in Criterion if criterion not in rubric]:
        raise InputError(f"{missing[0]} has no row; give it 0 points to leave it out")
    if not any(rubric.values()):
        raise InputError("every criterion has 0 points")
    return {criterion: rubric[criterion] for criterion in Criterion}
