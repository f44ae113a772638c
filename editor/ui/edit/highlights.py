"""Sums up a level's two verdicts for a presentation."""

from functools import partial

from editor.analysis.benchmark_score import BenchmarkScore
from editor.analysis.design_rules import Verdict
from editor.analysis.rule_check import RuleCheck
from editor.game.words import score_text
from editor.ui.common.mode import Highlights
from editor.ui.edit.benchmark_panel import draw_parts
from editor.ui.edit.checklist import rules_passed


def verdict_highlights(
    rule_check: RuleCheck | None, score: BenchmarkScore | None, is_searching: bool = False
) -> Highlights:
    is_known = rule_check and not (is_searching and rule_check.passes is None)
    figures = {
        "Design rules": rules_passed(rule_check) if rule_check and is_known else "…",
        "Benchmark quality": score_text(score.quality) if score else "…",
    }
    decided = (Verdict.PASSED, Verdict.FAILED)
    findings = [x for x in rule_check.findings if x.verdict in decided] if rule_check else []
    checks: list[tuple[str, bool | None]]
    checks = [(each.text, each.verdict is Verdict.PASSED) for each in findings]
    checks += [(each.detail, None) for each in findings if each.detour]
    details = partial(draw_parts, score=score) if score and not score.passes else None
    return Highlights(figures=figures, checks=checks, details=details)
