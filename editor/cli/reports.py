"""Checked levels as JSON, as text and as a table."""

import csv
import io
import json
import os
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from editor.analysis.asked import Asked
from editor.analysis.both_verdicts import BothVerdicts
from editor.analysis.explain import TARGET_TITLES, disagreement, passing_bands, why_no_route
from editor.analysis.sets import MOST_COMPARED, SetScores
from editor.formats import files
from editor.formats.gathering import SourcedLevel
from editor.game.errors import InputError
from editor.game.grid import Cell, Grid
from editor.game.words import counted, displayable, percent, score_text

_VERDICTS = {True: "pass", False: "fail", None: "undecided; --seconds allows more time"}
_HOW_TO_CHOOSE = "change it with --variant or --enemies"
_VALUE_IN_WORDS = re.compile(
    r"true|false|(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*[-\d ,./]+", re.IGNORECASE
)
_COLUMNS = ("file", "index", "name", "variant", "quality", "controlability", "passes_rules")
_INFO_COLUMNS = ("regions", "enemies", "potions", "treasures", "solution_length", "col_treasures")


@dataclass(frozen=True, slots=True)
class Checked:
    found: SourcedLevel
    assessment: BothVerdicts
    passed: bool
    asked: Asked | None = None

    def record(self) -> dict[str, Any]:
        level, score, rule_check = (
            self.assessment.level,
            self.assessment.score,
            self.assessment.rule_check,
        )
        return {
            "file": self.found.file,
            "index": self.found.index,
            "name": level.name,
            "variant": level.variant.name,
            "parameters": level.variant.parameters(),
            "variant_assumed": self.found.variant_assumed,
            "content": level.grid.rows(),
            "info": score.info,
            "quality": score.quality,
            "controlability": self.assessment.controlability,
            "proof": rule_check.proof.fields(),
            "passes_rules": rule_check.passes,
            "remark": self.found.remark or None,
            **({"analysis": self.asked.fields()} if self.asked else {}),
        }

    def row(self) -> dict[str, Any]:
        record = self.record()
        named = {key: record[key] for key in _COLUMNS}
        return {
            **named,
            **{key: record["info"].get(key) for key in _INFO_COLUMNS},
            **record["proof"],
            "diversity": None,  # Known only once the whole set is.
            "variant_assumed": record["variant_assumed"],
            "remark": record["remark"],
            **record.get("analysis", {}),
        }

    def text(self) -> str:
        level, score, rule_check = (
            self.assessment.level,
            self.assessment.score,
            self.assessment.rule_check,
        )
        assumed = f" (assumed; {_HOW_TO_CHOOSE})" if self.found.variant_assumed else ""
        lines = [
            f"{self.found.place}: {'PASS' if self.passed else 'FAIL'}",
            f"  Variant: {level.variant.described}{assumed}",
        ]
        if self.found.remark:
            lines.append(f"  Note: {self.found.remark}")
        lines.append(f"  Benchmark quality: {score_text(score.quality)}, {_VERDICTS[score.passes]}")
        for part in score.parts:
            shortfalls = "; ".join(shortfall.text for shortfall in part.shortfalls)
            lines.append(f"    {part.title:21}{score_text(part.score)}  {shortfalls}")
        if score.route:
            lines.append(
                f"    Its solver's route: {counted(len(score.route), 'move')}, "
                f"{counted(score.info['col_enemies'], 'kill')}, "
                f"{score.info['col_treasures']} treasure"
            )
        else:
            lines.append(f"    {why_no_route(score)}")
        if level.targets:
            lines.append(f"  Controlability: {score_text(score.controlability(level.targets))}")
            for key, passing in passing_bands(level.targets, level.variant).items():
                lines.append(f"    {TARGET_TITLES[key]:21}{score.info.get(key, 0)}; {passing} pass")
        lines.append(f"  Design rules: {_VERDICTS[rule_check.passes]}")
        for finding in rule_check.findings:
            sentence = ". ".join(filter(None, (finding.text, finding.detail)))
            lines.append(f"    {finding.verdict.value:4}{sentence}")
        if reason := disagreement(score, rule_check):
            lines.append(f"  {reason}")
        if self.asked:
            lines += _analysis(self.asked, level.grid, rule_check.proof.winnable)
        return "\n".join(displayable(line.rstrip()) for line in lines)


def _analysis(asked: Asked, grid: Grid, winnable: bool | None) -> list[str]:
    if not grid.has_ends:
        return ["  Analysis: it needs one player and one exit"]
    if winnable is False:
        return ["  Analysis: there is no win to analyse"]

    def listed(cells: tuple[Cell, ...] | None) -> str:
        if cells is None:
            return _VERDICTS[None]
        return "; ".join(f"{grid[x, y].label} at {x}, {y}" for x, y in cells) or "none"

    estimate = "undecided"
    if asked.difficulty is not None:
        estimate = f"{asked.difficulty:.2f}, an estimate by model players from 0 to 1"
    parts = {
        "Difficulty": estimate,
        "A straight walk": "wins" if asked.straight_walk_wins else "dies",
        "Every win takes": listed(asked.needed),
        "Treasure no win gets": listed(asked.unobtainable_treasure),
    }
    return ["  Analysis:", *(f"    {title:21}{text}" for title, text in parts.items())]


def summary(levels: Sequence[SourcedLevel], scores: SetScores, as_json: bool) -> str:
    assumed = Counter(each.level.variant.described for each in levels if each.variant_assumed)
    if as_json:
        shares = {name.replace(" ", "_"): share for name, share in scores.shares.items()}
        return json.dumps(
            {"levels": len(levels), "shares": shares, "variants_assumed": assumed.total()}
        )
    absent = {"diversity": f"not compared above {MOST_COMPARED:,}", "controlability": "no targets"}
    listed = (
        f"{k} {f'({absent[k]})' if v is None else percent(v)}" for k, v in scores.shares.items()
    )
    line = f"Of {counted(len(levels), 'level')}, these shares pass: {', '.join(listed)}"
    if assumed:
        guesses = ", ".join(f"{name} for {counted(n, 'level')}" for name, n in assumed.items())
        line += f". The variant was assumed: {displayable(guesses)}; {_HOW_TO_CHOOSE}."
    return line


def table(rows: list[dict[str, Any]], scores: SetScores) -> bytes:
    stream = io.StringIO()
    writer = csv.writer(stream)
    writer.writerow(rows[0])
    for index, row in enumerate(rows):
        unique = None if scores.shares["diversity"] is None else 1.0
        diversity = scores.twins[index].score if index in scores.twins else unique
        values = (row | {"diversity": diversity}).values()
        writer.writerow(_as_text(v) if isinstance(v, str) else v for v in values)
    return stream.getvalue().encode("utf-8-sig")  # The mark tells Excel that it is UTF-8.


def _as_text(text: str) -> str:
    """An apostrophe keeps a spreadsheet from taking it for a formula, a number or a date."""
    text = displayable(text)
    wordy = (text[:1].isalpha() or text[:1] in "/_") and not _VALUE_IN_WORDS.fullmatch(text)
    return text if wordy else f"'{text}"


def check_replaceable(path: Path) -> None:
    """Before any work: a table takes the place only of an earlier one."""
    if os.path.isfile(path) and path.stat().st_size and not files.is_report(path):
        raise InputError(f"{path}: it is not an earlier table; choose another name")
