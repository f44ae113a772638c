"""Checked levels as JSON, as text and as a table."""

import json
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from editor.analysis.asked import Asked
from editor.analysis.both_verdicts import BothVerdicts
from editor.analysis.explain import TARGET_TITLES, disagreement, passing_bands, why_no_route
from editor.analysis.rule_check import Finding, Verdict
from editor.analysis.sets import MOST_COMPARED, SetScores
from editor.cli import tables
from editor.formats.gathering import SourcedLevel, Unusable
from editor.game.grid import Cell, Grid
from editor.game.words import counted, displayable, percent, score_text

_VERDICTS = {True: "pass", False: "fail", None: "undecided; --seconds allows more time"}
_HOW_TO_CHOOSE = "change it with --variant or --enemies"
_COLUMNS = ("file", "index", "name", "variant", "quality", "controlability", "passes_rules")
_INFO_COLUMNS = ("regions", "enemies", "potions", "treasures", "solution_length", "col_treasures")
_PROOF_COLUMNS = ("winnable", "shortest_moves", "shortest_kills", "fewest_kills", "route")
_LAST_COLUMNS = ("diversity", "variant_assumed", "remark")
_ANALYSIS_COLUMNS = ("straight_walk_wins", "unobtainable_treasure", "needed", "difficulty")
_KEYS = (*_COLUMNS, "parameters", "variant_assumed", "content", "info", "proof", "remark")


@dataclass(frozen=True, slots=True)
class Refused:
    """What `--every-file` reports in the place of a level."""

    error: Unusable
    analyse: bool

    def record(self) -> dict[str, Any]:
        return dict.fromkeys([*_KEYS, "analysis"] if self.analyse else _KEYS) | self.row()

    def row(self) -> dict[str, Any]:
        error = self.error
        return {"file": error.file, "index": error.index, "passed": False, "reason": error.reason}

    def text(self) -> str:
        lines = f"{self.error.place}: UNUSABLE", f"  Reason: {self.error.reason}"
        return "\n".join(map(displayable, lines))


@dataclass(frozen=True, slots=True)
class Checked:
    found: SourcedLevel
    assessment: BothVerdicts
    required: str
    """`benchmark`, `rules` or `both`."""
    asked: Asked | None = None
    with_reason: bool = False
    lesson_problems: tuple[str, ...] = ()

    @property
    def _misses_rules(self) -> bool:
        return self.required != "benchmark" and self.assessment.rule_check.passes is not True

    @property
    def _misses_benchmark(self) -> bool:
        return self.required != "rules" and not self.assessment.score.passes

    @property
    def passed(self) -> bool:
        return not (self._misses_rules or self._misses_benchmark)

    @property
    def reason(self) -> str | None:
        """Why it fails what is required."""
        score, sentences = self.assessment.score, []
        if self._misses_rules:
            for finding in self.assessment.rule_check.findings:
                if finding.verdict is Verdict.FAILED:
                    sentences.append(_sentence(finding))
                elif finding.verdict is Verdict.UNDECIDED:
                    sentences.append(f"{finding.text} That is {_VERDICTS[None]}")
        if self._misses_benchmark:
            said = " ".join(sentences)  # The two verdicts share some of their demands.
            lacks = dict.fromkeys(each.text for part in score.parts for each in part.shortfalls)
            sentences.append(f"Benchmark quality is {score_text(score.quality)}")
            sentences += [lack for lack in lacks if lack not in said]
        return " ".join(f"{each.removesuffix('.')}." for each in sentences) or None

    def _mark(self) -> dict[str, Any]:
        return {"passed": self.passed, "reason": self.reason} if self.with_reason else {}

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
            **({"lesson_problems": self.lesson_problems} if level.lesson else {}),
            **self._mark(),
        }

    def row(self) -> dict[str, Any]:
        record = self.record()
        named = {key: record[key] for key in _COLUMNS}
        return {
            **named,
            **{key: record["info"].get(key) for key in _INFO_COLUMNS},
            **record["proof"],
            "variant_assumed": record["variant_assumed"],
            "remark": record["remark"],
            **record.get("analysis", {}),
            **self._mark(),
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
        if self.with_reason and not self.passed:
            lines.insert(1, f"  Reason: {self.reason}")
        if self.found.remark:
            lines.append(f"  Note: {self.found.remark}")
        lines += [f"  {problem}" for problem in self.lesson_problems]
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
            lines.append(f"    {finding.verdict.value:4}{_sentence(finding)}")
        if reason := disagreement(score, rule_check):
            lines.append(f"  {reason}")
        if self.asked:
            lines += _analysis(self.asked, level.grid, rule_check.proof.winnable)
        return "\n".join(displayable(line.rstrip()) for line in lines)


def _sentence(finding: Finding) -> str:
    return ". ".join(filter(None, (finding.text, finding.detail)))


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


def shares(scores: SetScores) -> dict[str, float | None]:
    return {name.replace(" ", "_"): share for name, share in scores.shares.items()}


def shares_text(levels: int, scores: SetScores) -> str:
    absent = {"diversity": f"not compared above {MOST_COMPARED:,}", "controlability": "no targets"}
    listed = (
        f"{k} {f'({absent[k]})' if v is None else percent(v)}" for k, v in scores.shares.items()
    )
    return f"Of {counted(levels, 'level')}, these shares pass: {', '.join(listed)}"


def assumptions(levels: Sequence[SourcedLevel]) -> str:
    """Empty if every level's variant is known."""
    assumed = Counter(each.level.variant.described for each in levels if each.variant_assumed)
    guesses = ", ".join(f"{name} for {counted(n, 'level')}" for name, n in assumed.items())
    return f"The variant was assumed: {displayable(guesses)}; {_HOW_TO_CHOOSE}." if assumed else ""


def summary(levels: Sequence[SourcedLevel], scores: SetScores, as_json: bool) -> str:
    if as_json:
        assumed = sum(each.variant_assumed for each in levels)
        return json.dumps(
            {"levels": len(levels), "shares": shares(scores), "variants_assumed": assumed}
        )
    return ". ".join(filter(None, (shares_text(len(levels), scores), assumptions(levels))))


def add_diversity(rows: Sequence[dict[str, Any]], scores: SetScores) -> None:
    """To the rows of a set's levels. It is known only once the whole set is."""
    unique = None if scores.shares["diversity"] is None else 1.0
    for index, row in enumerate(rows):
        row["diversity"] = scores.twins[index].score if index in scores.twins else unique


def table(rows: Sequence[dict[str, Any]], analyse: bool, with_reason: bool) -> bytes:
    columns = [*_COLUMNS, *_INFO_COLUMNS, *_PROOF_COLUMNS, *_LAST_COLUMNS]
    if analyse:
        columns += _ANALYSIS_COLUMNS
    if with_reason:
        columns += "passed", "reason"
    return tables.encoded(columns, rows)
