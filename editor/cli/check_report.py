"""Checks a level for `check`, and reports on it as JSON, as text and as a row of a table."""

import json
from collections import ChainMap, Counter
from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
from pkgutil import resolve_name
from typing import Any

from editor import feature_table
from editor.analysis.both_verdicts import BothVerdicts, assess
from editor.analysis.budget_needed import BudgetNeeded, Reading
from editor.analysis.design_rules import Verdict
from editor.analysis.difficulty import in_words
from editor.analysis.explain import TARGET_TITLES, disagreement, passing_bands, why_no_route
from editor.analysis.intentions import Checked, check_intentions
from editor.analysis.requirements import Requirements, requirements_of
from editor.analysis.rule_check import Finding
from editor.analysis.sets import MOST_COMPARED, LevelSummary, SetScores
from editor.cli.common import FAILED, PASSED, UNUSABLE
from editor.formats.gathering import SourcedLevel, Unusable
from editor.game.grid import Cell, Grid
from editor.game.intentions import item_at
from editor.game.level import Level
from editor.game.words import counted, percent, score_text
from editor.search.budget import Budget

_VERDICTS = {True: "pass", False: "fail", None: "undecided; --seconds allows more time"}
_HOW_TO_CHOOSE = "change it with --variant or --enemies"
_COLUMNS = ("file", "index", "name", "variant", "quality", "controlability", "passes_rules")
_INFO_COLUMNS = ("regions", "enemies", "potions", "treasures", "solution_length", "col_treasures")
_PROOF_COLUMNS = ("winnable", "shortest_moves", "shortest_kills", "fewest_kills", "route")
_LAST_COLUMNS = ("diversity", "variant_assumed", "remark")
_ANALYSIS_COLUMNS = (
    "straight_walk_wins",
    "unobtainable_treasure",
    "needed",
    "traps",
    "order",
    "difficulty",
    "budget_needed",
)
_KEYS = (
    *_COLUMNS,
    "parameters",
    "variant_assumed",
    "content",
    "info",
    "proof",
    "intentions",
    "remark",
)


@dataclass(frozen=True, slots=True)
class LevelReport:
    status: int
    record: dict[str, Any]
    row: dict[str, Any]
    lines: list[str]
    summary: LevelSummary | None = None
    """This is None for an unusable file."""


@dataclass(frozen=True, slots=True)
class Copy:
    of: str
    ours: bool
    relation: str


def with_copies(report: LevelReport, copies: Sequence[Copy]) -> LevelReport:
    """Adds the levels that this one repeats. They don't change whether it passes."""
    text = "; ".join(f"a {x.relation} of {'our ' if x.ours else ''}{x.of}" for x in copies)
    head, *rest = report.lines
    return replace(
        report,
        record={**report.record, "copies": list(map(asdict, copies))},
        row={**report.row, "copies": text or None},
        lines=[head, *([f"  Same tiles: {text}"] if text else []), *rest],
    )


@dataclass(frozen=True, slots=True)
class Checks:
    """Holds the options of `check` that a worker process needs."""

    seconds: float
    require: str
    analyse: bool
    every_file: bool

    def report(self, item: SourcedLevel | Unusable) -> LevelReport:
        if isinstance(item, Unusable):
            record: dict[str, Any] = dict.fromkeys([*_KEYS, "analysis"] if self.analyse else _KEYS)
            record.update(file=item.file, index=item.index, passed=False, reason=item.reason)
            lines = [f"{item.place}: UNUSABLE", f"  Reason: {item.reason}"]
            return LevelReport(UNUSABLE, record, self._row(record), lines)
        level, result = item.level, assess(item.level, self.seconds)
        intentions = check_intentions(level.grid, level.intentions, Budget(self.seconds))
        reason, added = self._why_it_fails(result, intentions), _added_by_features(level)
        problems = [sentence for sentences in added.values() for sentence in sentences]
        record, lines = _record(item, result), _lines(item, result, problems)
        lines.insert(0, f"{item.place}: {self._headline(result, intentions)}")
        record["intentions"] = [each.fields() for each in intentions]
        lines += _intentions(intentions, level.grid)
        if self.analyse:
            requirements = requirements_of(level.grid, self.seconds)
            record["analysis"] = requirements.fields()
            lines += _analysis(requirements, level, result.rule_check.proof.winnable)
        record |= added
        if self.every_file:
            record.update(passed=not reason, reason=reason)
            if reason:
                lines.insert(1, f"  Reason: {reason}")
        status = FAILED if reason else PASSED
        return LevelReport(status, record, self._row(record), lines, LevelSummary.of(result))

    def _headline(self, result: BothVerdicts, intentions: Sequence[Checked]) -> str:
        verdicts = {"benchmark": result.score.passes, "rules": result.rule_check.passes}
        required = [each for name, each in verdicts.items() if self.require in (name, "both")]
        required += [each.holds for each in intentions]
        return "FAIL" if False in required else "UNDECIDED" if None in required else "PASS"

    def _why_it_fails(self, result: BothVerdicts, intentions: Sequence[Checked]) -> str | None:
        """Returns why the level fails the required verdicts or its intentions, or else None."""
        score, sentences = result.score, []
        if self.require != "benchmark" and not result.rule_check.passes:
            for finding in result.rule_check.findings:
                if finding.verdict is Verdict.FAILED:
                    sentences.append(_sentence(finding))
                elif finding.verdict is Verdict.UNDECIDED:
                    sentences.append(f"{finding.text} That is {_VERDICTS[None]}")
        if self.require != "rules" and not score.passes:
            said = " ".join(sentences)  # The two verdicts share some of their demands.
            texts = dict.fromkeys(each.text for part in score.parts for each in part.shortfalls)
            sentences.append(f"Benchmark quality is {score_text(score.quality)}")
            sentences += [text for text in texts if text not in said]
        for checked in intentions:
            if not checked.holds:
                fate = "undecided" if checked.holds is None else "broken"
                intended = checked.intention.described(score.grid)
                sentences.append(f"The intention “{intended}” is {fate}")
        return " ".join(f"{each.removesuffix('.')}." for each in sentences) or None

    def _row(self, record: dict[str, Any]) -> dict[str, Any]:
        columns = [*_COLUMNS, *_INFO_COLUMNS, *_PROOF_COLUMNS, *_LAST_COLUMNS]
        if self.analyse:
            columns += _ANALYSIS_COLUMNS
        if self.every_file:
            columns += "passed", "reason"
        flat = ChainMap(record, *(record.get(key) or {} for key in ("info", "proof", "analysis")))
        return {column: flat.get(column) for column in columns}


def _added_by_features(level: Level) -> dict[str, list[str]]:
    reports = (resolve_name(each)(level) for each in feature_table.extensions("check"))
    return {key: sentences for report in reports for key, sentences in report.items()}


def _record(found: SourcedLevel, result: BothVerdicts) -> dict[str, Any]:
    return {
        "file": found.file,
        "index": found.index,
        "name": found.level.name,
        "variant": found.level.variant.name,
        "parameters": found.level.variant.parameters(),
        "variant_assumed": found.variant_assumed,
        "content": found.level.grid.rows(),
        "info": result.score.info,
        "quality": result.score.quality,
        "controlability": result.controlability,
        "proof": result.rule_check.proof.fields(),
        "passes_rules": result.rule_check.passes,
        "remark": found.remark or None,
    }


def _lines(found: SourcedLevel, result: BothVerdicts, problems: list[str]) -> list[str]:
    level, score, rule_check = found.level, result.score, result.rule_check
    assumed = f" (assumed; {_HOW_TO_CHOOSE})" if found.variant_assumed else ""
    lines = [f"Variant: {level.variant.described}{assumed}"]
    if found.remark:
        lines.append(f"Note: {found.remark}")
    lines += problems
    lines.append(f"Benchmark quality: {score_text(score.quality)}, {_VERDICTS[score.passes]}")
    for part in score.parts:
        remarks = filter(None, [*(shortfall.text for shortfall in part.shortfalls), part.caveat])
        lines.append(f"  {part.title:21}{score_text(part.score)}  {'; '.join(remarks)}")
    if score.route:
        moves, kills = counted(len(score.route), "move"), counted(score.info["col_enemies"], "kill")
        treasure = score.info["col_treasures"]
        lines.append(f"  Its solver's route: {moves}, {kills}, {treasure} treasure")
    else:
        lines.append(f"  {why_no_route(score)}")
    if level.targets:
        lines.append(f"Controlability: {score_text(score.controlability(level.targets))}")
        for key, passing in passing_bands(level.targets, level.variant).items():
            lines.append(f"  {TARGET_TITLES[key]:21}{score.info.get(key, 0)}; {passing} pass")
    lines.append(f"Design rules: {_VERDICTS[rule_check.passes]}")
    lines += [f"  {finding.verdict.value:4}{_sentence(finding)}" for finding in rule_check.findings]
    if reason := disagreement(score, rule_check):
        lines.append(reason)
    return [f"  {line}".rstrip() for line in lines]


def _sentence(finding: Finding) -> str:
    return ". ".join(filter(None, (finding.text, finding.detail)))


def _intentions(intentions: Sequence[Checked], grid: Grid) -> list[str]:
    marks = {True: Verdict.PASSED, False: Verdict.FAILED, None: Verdict.UNDECIDED}
    lines = ["  Intentions:"] if intentions else []
    for each in intentions:
        remark = _VERDICTS[None] if each.holds is None else each.why
        said = ": ".join(filter(None, (each.intention.described(grid), remark, each.route)))
        lines.append(f"    {marks[each.holds].value:4}{said}")
    return lines


def _need(need: BudgetNeeded, solver: int) -> str:
    words = need.in_words(solver)
    if need.exact:
        return f"{words}: {counted(need.exact, 'try')}"
    return f"{words}; --seconds allows more time" if need.reading is Reading.UNDECIDED else words


def _analysis(requirements: Requirements, level: Level, winnable: bool | None) -> list[str]:
    grid = level.grid
    if not grid.has_ends:
        return ["  Analysis: it needs one player and one exit"]
    if winnable is False:
        return ["  Analysis: there is no win to analyse"]

    def listed(cells: tuple[Cell, ...] | None) -> str:
        if cells is None:
            return _VERDICTS[None]
        return "; ".join(f"{grid[x, y].label} at {x}, {y}" for x, y in cells) or "none"

    order = _VERDICTS[None]
    if requirements.order is not None:
        pairs = (" before ".join(item_at(grid, x) for x in pair) for pair in requirements.order)
        order = "; ".join(pairs) or "any"
    estimate = "undecided"
    if requirements.difficulty is not None:
        estimate = f"{in_words(requirements.difficulty)} (an estimate, from 0 to 1)"
    parts = {
        "Difficulty": estimate,
        "A straight walk": "wins" if requirements.straight_walk_wins else "dies",
        "Every win takes": listed(requirements.needed),
        "In this order": order,
        "Traps": listed(requirements.traps),
        "Treasure no win gets": listed(requirements.unobtainable_treasure),
        "Benchmark's solver": _need(requirements.budget_needed, level.variant.solver),
    }
    return ["  Analysis:", *(f"    {title:21}{text}" for title, text in parts.items())]


def shares(scores: SetScores) -> dict[str, float | None]:
    return {name.replace(" ", "_"): share for name, share in scores.shares.items()}


def shares_text(levels: int, scores: SetScores) -> str:
    absent = {"diversity": f"not compared above {MOST_COMPARED:,}", "controlability": "no targets"}
    listed = (
        f"{k} {f'({absent[k]})' if v is None else percent(v)}" for k, v in scores.shares.items()
    )
    passing = f"Of {counted(levels, 'level')}, these shares pass: {', '.join(listed)}"
    return ". ".join(filter(None, (passing, scores.caveat)))


def assumptions(levels: Sequence[SourcedLevel]) -> str:
    """Returns a sentence that names the assumed variants, or "" if none was assumed."""
    assumed = Counter(each.level.variant.described for each in levels if each.variant_assumed)
    guesses = ", ".join(f"{name} for {counted(n, 'level')}" for name, n in assumed.items())
    return f"The variant was assumed: {guesses}; {_HOW_TO_CHOOSE}." if assumed else ""


def summary(levels: Sequence[SourcedLevel], scores: SetScores, as_json: bool) -> str:
    if as_json:
        assumed = sum(each.variant_assumed for each in levels)
        return json.dumps(
            {"levels": len(levels), "shares": shares(scores), "variants_assumed": assumed}
        )
    return ". ".join(filter(None, (shares_text(len(levels), scores), assumptions(levels))))


def add_diversity(rows: Sequence[dict[str, Any]], scores: SetScores) -> None:
    """Fills in each row's diversity, which is known only once the whole set is."""
    unique = None if scores.shares["diversity"] is None else 1.0
    for index, row in enumerate(rows):
        row["diversity"] = scores.twins[index].score if index in scores.twins else unique
