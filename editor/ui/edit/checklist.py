"""The design rules as a checklist."""

from pygame import Rect

from editor.analysis.design_rules import Verdict
from editor.analysis.rule_check import Finding, RuleCheck
from editor.drawing.theme import Type
from editor.game.grid import Cell
from editor.game.words import counted
from editor.ui.kit.column import Column
from editor.ui.kit.controls import Spot

_ICONS = {
    Verdict.PASSED: "tick",
    Verdict.FAILED: "cross",
    Verdict.UNDECIDED: "unknown",
    Verdict.MOOT: "minus",
}


def rules_passed(rule_check: RuleCheck) -> str:
    return f"{sum(each.verdict is Verdict.PASSED for each in rule_check.findings)} of 5"


def summary(rule_check: RuleCheck) -> str:
    """Says in one line what the folded checklist would."""
    route = rule_check.proof.shortest if rule_check.passes else None
    return rules_passed(rule_check) + (f", {counted(len(route), 'move')}" if route else "")


def needs_attention(rule_check: RuleCheck, searching: bool) -> bool:
    """Returns whether a rule fails. One still being searched doesn't count, to avoid flicker."""
    return any(
        finding.verdict is Verdict.FAILED
        or finding.detour
        or (finding.verdict is Verdict.UNDECIDED and not searching)
        for finding in rule_check.findings
    )


def draw_checklist(column: Column, rule_check: RuleCheck, searching: bool) -> tuple[Cell, ...]:
    """Draws a line for each design rule, with a Fix button where it fails.

    Returns the tiles of the finding that the pointer is on.
    """
    painter, theme = column.painter, column.theme
    colours = {Verdict.PASSED: theme.good, Verdict.FAILED: theme.bad}
    lit: tuple[Cell, ...] = ()
    for finding in rule_check.findings:
        top, verdict = column.y, finding.verdict
        undecided = verdict is Verdict.UNDECIDED
        icon = "waiting" if undecided and searching else _ICONS[verdict]
        painter.icon(icon, (column.left + 8, top + 9), colours.get(verdict, theme.muted), 14)
        style = Type.STRONG if verdict is Verdict.FAILED else Type.BODY
        spare = 46 if verdict is Verdict.FAILED else 0
        column.text(finding.text, style, None if verdict in colours else theme.muted, 24, spare)
        if (
            detail := "Not decided in the time allowed."
            if undecided and not searching
            else finding.detail
        ) and not finding.detour:
            column.text(detail, Type.SMALL, theme.muted, 24, spare)
        area = Rect(column.left, top, column.width, column.y - top)
        if column.controls.spot(Spot(f"rule.{finding.rule.value}", area)) and finding.cells:
            painter.box(Rect(area.left - 6, top, 2, area.height), theme.accent)
            lit = finding.cells
        if spare:
            column.controls.command(
                f"fix.{finding.rule.value}", Rect(area.right - 40, top, 40, 22), "Fix"
            )
            column.y = max(column.y, top + 22)
        column.gap(3)
        if finding.detour and _draw_detour(column, finding):
            lit = finding.detour
    return lit


def _draw_detour(column: Column, finding: Finding) -> bool:
    """Draws the warning of a detour, and returns whether the pointer is on it."""
    painter, colour, top = column.painter, column.theme.accent, column.y
    painter.icon("warning", (column.left + 8, top + 9), colour, 14)
    column.text(finding.detail, Type.BODY, colour, 24, 46)
    column.y = max(column.y, top + 22)
    area = Rect(column.left, top, column.width, column.y - top)
    if pointed := column.controls.spot(Spot("rule.detour", area)):
        painter.box(Rect(area.left - 6, top, 2, area.height), colour)
    column.controls.command("fix.detour", Rect(area.right - 40, top, 40, 22), "Fix")
    column.gap(3)
    return pointed
