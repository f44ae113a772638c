"""Adds a lesson's faulty steps to what `check` reports."""

from editor.game.level import Level


def lesson_report(level: Level) -> dict[str, list[str]]:
    if not level.lesson:
        return {}
    # These are slow to import, and few levels have a lesson.
    from editor.drawing.overlays import OVERLAYS
    from editor.features.lessons.lessons import lesson_problems

    return {"lesson_problems": list(lesson_problems(level, OVERLAYS))}
