"""Provides the command that generates levels, and shows them in a tab or the gallery."""

from functools import partial

from editor.features.design.generate import Generated, Order, growing_batch
from editor.features.design.ui.generate_dialog import GenerateDialog
from editor.formats.gathering import SourcedLevel
from editor.ui.common.context import Context
from editor.ui.common.plugin import Plugin
from editor.ui.common.waiting import wait_for
from editor.ui.kit.commands import Command
from editor.workspace.editing.document import Document
from editor.workspace.gallery.gallery import LevelSet


class Generating(Plugin):
    def __init__(self, context: Context) -> None:
        self._context = context

    def commands(self) -> list[Command]:
        context, show = self._context, self._context.shell.show
        return [
            Command(
                "level.generate",
                "Generate levels…",
                lambda: show(
                    GenerateDialog(context.document.level, context.chance, self._generate)
                ),
                ("Ctrl+G",),
            ),
        ]

    def _generate(self, order: Order) -> None:
        def progress(batch: tuple[Generated, ...]) -> tuple[str, float]:
            return f"{len(batch)} of {order.count} made and checked", len(batch) / order.count

        def begin() -> None:
            done = partial(self._show, order)
            wait_for(self._context, "Generating", done, growing_batch, order, progress=progress)

        # The question comes first, since afterwards either answer would lose one of two batches.
        if order.count > 1:
            self._context.navigator.confirm_leaving_set(begin)
        else:
            begin()

    def _show(self, order: Order, batch: tuple[Generated, ...]) -> None:
        if len(batch) == 1:
            document = Document(batch[0].level, remark=batch[0].miss)
            document.mark_unsaved()
            self._context.navigator.edit_new(document)
            return
        entries = tuple(SourcedLevel(each.level, remark=each.miss) for each in batch)
        facts = order.variant.name, order.difficulty, f"seed {order.seed}."
        remark = ", ".join(filter(None, facts))
        self._context.navigator.replace_level_set(
            LevelSet("Generated", entries, remark, fileless=True)
        )
