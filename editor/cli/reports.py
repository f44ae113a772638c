"""A checked level as JSON, and as text."""

from dataclasses import dataclass
from typing import Any

from editor.analysis.assessment import Assessment
from editor.analysis.explain import TARGET_TITLES, disagreement, passing_bands, why_no_route
from editor.game.words import counted, displayable, score_text

_VERDICTS = {True: "pass", False: "fail", None: "undecided; --seconds allows more time"}


@dataclass(frozen=True, slots=True)
class Checked:
    file: str
    variant_assumed: bool
    assessment: Assessment
    passed: bool

    def record(self) -> dict[str, Any]:
        level, score, review = self.assessment.level, self.assessment.score, self.assessment.review
        return {
            "file": self.file,
            "variant": level.variant.name,
            "parameters": level.variant.parameters(),
            "variant_assumed": self.variant_assumed,
            "content": level.grid.rows(),
            "info": score.info,
            "quality": score.quality,
            "controlability": self.assessment.controlability,
            "proof": review.proof.fields(),
            "passes_rules": review.passes,
        }

    def text(self) -> str:
        level, score, review = self.assessment.level, self.assessment.score, self.assessment.review
        assumed = " (assumed; change it with --variant or --enemies)" * self.variant_assumed
        lines = [
            f"{self.file}: {'PASS' if self.passed else 'FAIL'}",
            f"  Variant: {level.variant.described}{assumed}",
            f"  Benchmark quality: {score_text(score.quality)}, {_VERDICTS[score.passes]}",
        ]
        for part in score.parts:
            lacks = "; ".join(lack.text for lack in part.lacks)
            lines.append(f"    {part.title:21}{score_text(part.score)}  {lacks}")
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
        lines.append(f"  Design rules: {_VERDICTS[review.passes]}")
        for finding in review.findings:
            sentence = ". ".join(filter(None, (finding.text, finding.detail)))
            lines.append(f"    {finding.verdict.value:4}{sentence}")
        if reason := disagreement(score, review):
            lines.append(f"  {reason}")
        return "\n".join(displayable(line.rstrip()) for line in lines)
