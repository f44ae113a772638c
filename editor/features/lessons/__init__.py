"""Steps through a level's lesson, presents it, writes it, and prints it as slides."""

from editor.feature_table import Feature

FEATURE = Feature(
    menus={
        "Teach": "present - lessons.* - lesson.start step.*",
        "Help": "tour",
        "Export": "export.slides",
    },
    extends={
        "window": "ui.plugin:Lessons",
        "check": "checking:lesson_report",
        "render": "ui.slides:slides_pdf",
    },
)
