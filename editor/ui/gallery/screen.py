"""Shows Gallery mode, with a set of levels as cards between its filters and its figures."""

from collections import deque
from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial

from pygame import Rect

from editor.analysis.sets import METRICS
from editor.drawing.theme import Type
from editor.game.words import counted, score_text
from editor.resources import resource_folder
from editor.ui.common.context import Context
from editor.ui.common.miniatures import draw_thumbnail
from editor.ui.common.mode import Highlights
from editor.ui.common.screen import Screen
from editor.ui.gallery import cards
from editor.ui.gallery.picking import picking_commands
from editor.ui.gallery.saving import save_command
from editor.ui.gallery.scatter import ScatterPlot
from editor.ui.kit.column import ROW, Column, Scroller, cut_left, draw_left_edge, split
from editor.ui.kit.commands import Command
from editor.ui.kit.controls import Controls, Spot
from editor.ui.kit.layout import Layout
from editor.ui.kit.lists import draw_dropdown
from editor.ui.kit.progress import draw_progress
from editor.workspace.gallery.gallery import FILTERS, read_folder
from editor.workspace.gallery.set_export import SetExport, export_of_gallery

_CARD_WIDTH, _CARD_HEIGHT = 124, 204
_PLOT_HEIGHT = 190
_SOURCES = {
    "gallery.examples": "Examples",
    "file.folder": "A folder…",
    "file.open": "A file…",
    "level.generate": "Generate…",
}


class GalleryScreen(Screen):
    name = "gallery"
    about = "level set"
    shows_board = False
    wants_width = draws_regions = True

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._gallery = context.gallery
        self._scoring = self.new_job(), self.new_job()
        self._visit = self._gallery.visit
        self._last_offset = 0.0
        self._prepared: deque[int] = deque(maxlen=64)
        self._plot = ScatterPlot(self._gallery, self._pick)
        self._left, self._cards, self._right = (
            Scroller(f"gallery.{n}") for n in ("left", "grid", "right")
        )

    @property
    def level_set_export(self) -> Callable[[], SetExport] | None:
        gallery = self.context.gallery
        return partial(export_of_gallery, gallery) if gallery.shown_indices else None

    def commands(self) -> list[Command]:
        command = partial(Command, mode="gallery")
        return [
            save_command(self.context),
            command("gallery.examples", "Show the examples", self._show_examples),
            command(
                "gallery.open",
                "Open the level in a tab",
                self.context.navigator.open_selected,
                ("Enter",),
                enabled=lambda: self._gallery.shown_indices,
            ),
            command(
                "gallery.pack",
                "Make a pack of these",
                self._make_pack,
                enabled=lambda: self._gallery.shown_indices,
            ),
            *picking_commands(self._gallery, self._pick, lambda: self._across),
        ]

    @property
    def animating(self) -> bool:
        return not (self._gallery.finished or self._gallery.paused)

    @property
    def _across(self) -> int:
        return max(1, self._cards.width // _CARD_WIDTH)

    def status(self) -> str:
        return "Double-click or Enter opens a level in a tab."

    def _make_pack(self) -> None:
        gallery, navigator = self._gallery, self.context.navigator
        gallery.saved.update(gallery.shown_indices)  # From now on, the pack's tab guards them.
        entries = (gallery.level_set.entries[index] for index in gallery.shown_indices)
        assumed = frozenset(index for index, found in enumerate(entries) if found.variant_assumed)
        navigator.begin_pack(replace(navigator.pack_on_show(), name="", assumed=assumed))

    def _show_examples(self) -> None:
        self.context.navigator.show_level_set(
            replace(read_folder(resource_folder("levels")), title="Examples")
        )

    def _pick(self, index: int) -> None:
        self._gallery.picked = index
        if index in self._gallery.shown_indices:
            top = self._gallery.shown_indices.index(index) // self._across * _CARD_HEIGHT
            self._cards.reveal(top, top + _CARD_HEIGHT)

    def _open(self, index: int) -> None:
        self._pick(index)
        self.context.navigator.open_selected()

    def update(self, elapsed: float) -> None:
        if not self._gallery.level_set.entries:
            self._show_examples()
        if self._gallery.visit is not self._visit:
            self._visit, self._cards.offset = self._gallery.visit, 0
        self._gallery.follow_pack()
        self._gallery.work(self._scoring)
        # Redrawing the plot for new scores would make the scrolling stutter, so it waits.
        self._plot.update(elapsed if self._cards.offset == self._last_offset else 0)
        self._last_offset = self._cards.offset

    def draw(self, controls: Controls, layout: Layout) -> None:
        gallery = self._gallery
        chosen = gallery.filter, gallery.sort_by, gallery.descending, bool(gallery.shown_indices)
        state = chosen, gallery.level_set.fileless, self._left.offset
        controls.region(
            "gallery.left", layout.left, state, partial(self._draw_left, controls, layout.left)
        )
        self.draw_picture(controls, layout.centre)
        controls.paint_over(layout.right)
        draw_left_edge(controls, layout.right)
        with self._right.column(controls, layout.right) as column:
            self._draw_set(column)
            column.rule()
            self._draw_plot(column)
            column.rule()
            self._draw_picked(column)

    def _draw_left(self, controls: Controls, side: Rect) -> None:
        with self._left.column(controls, side) as column:
            self._draw_filters(column)

    def draw_picture(self, controls: Controls, area: Rect) -> Highlights:
        controls.painter.box(area, controls.theme.backdrop)
        with self._cards.column(controls, area) as column:
            self._draw_cards(column)
        return Highlights()

    def _draw_filters(self, column: Column) -> None:
        controls, gallery = column.controls, self._gallery
        column.heading("Show")
        for name, label in _SOURCES.items():
            controls.command(name, column.take(ROW, 4), label)
        column.gap()
        column.heading("Filter")
        for name, (title, _) in FILTERS.items():
            column.choice(
                f"filter.{name}",
                title,
                gallery.filter == name,
                partial(setattr, gallery, "filter", name),
            )
        column.gap()
        column.heading("Sort")
        orders = {"": "As found"} | METRICS

        def sort_by(name: str) -> None:
            gallery.sort_by = name or None

        draw_dropdown(controls, "sort", column.take(ROW, 4), orders, gallery.sort_by or "", sort_by)
        reverse = partial(setattr, gallery, "descending", not gallery.descending)
        column.choice("descending", "Highest first", gallery.descending, reverse, several=True)
        column.gap()
        controls.command("gallery.save", column.take(ROW, 4), "Save these…")
        controls.command("gallery.pack", column.take(ROW), "Make a pack of these")

    def _draw_cards(self, column: Column) -> None:
        gallery, theme, order = self._gallery, column.theme, self._gallery.shown_indices
        twins = gallery.scores.twins if gallery.scores else {}
        if not order:
            column.note("No level here fits the filter.")
        below: Iterable[tuple[int, Rect]] = ()
        for first in column.rows_in_sight(range(0, len(order), self._across), _CARD_HEIGHT):
            places = split(column.take(_CARD_HEIGHT - 6, 6), self._across, 6)
            below = zip(order[first + self._across :][: self._across], places, strict=False)
            for index, place in zip(order[first : first + self._across], places, strict=False):
                found, label = gallery.level_set.entries[index], gallery.labels[index]
                pick, show = partial(self._pick, index), partial(self._open, index)
                spot = Spot(f"level:{index}", place, pick, show, tip=found.place or label)
                hovered = column.controls.spot(spot)
                column.painter.box(
                    place,
                    theme.raised if hovered else theme.panel,
                    theme.accent if index == gallery.picked else None,
                    radius=8,
                )
                cards.draw_card(
                    column.painter,
                    place,
                    label,
                    found.level.grid,
                    gallery.summaries.get(index),
                    index in twins,
                )
        # The next row's pictures are made two a frame, since a whole row would drop that frame.
        due = [(index, place) for index, place in below if index not in self._prepared]
        for index, place in due[:2]:
            self._prepared.append(index)
            cards.prepare_picture(
                column.painter, place, gallery.level_set.entries[index].level.grid
            )

    def _draw_set(self, column: Column) -> None:
        gallery, level_set = self._gallery, self._gallery.level_set
        total, done = len(level_set.entries), len(gallery.summaries)
        column.painter.text(
            level_set.title, column.take(26).midleft, Type.TITLE, width=column.width
        )
        if level_set.remark:
            column.note(level_set.remark)
        if unsaved := len(gallery.unsaved):
            column.text(
                f"{counted(unsaved, 'level')} not saved yet", Type.SMALL, column.theme.accent
            )
        column.gap(4)
        pause = partial(setattr, gallery, "paused", not gallery.paused)
        if gallery.paused:
            column.controls.button(
                "gallery.resume", column.take(26, 4), pause, f"Go on scoring ({done:,} done)"
            )
        elif not gallery.finished:
            text = f"Scored {done:,} of {total:,}" if done < total else "Comparing every pair"
            draw_progress(column, "gallery.stop", text, done / max(1, total), pause)
        column.heading("Share that passes", counted(total, "level"))
        cards.draw_shares(column, gallery.scores, gallery.finished)
        if gallery.scores and gallery.scores.caveat:
            column.note(f"{gallery.scores.caveat}.")

    def _draw_plot(self, column: Column) -> None:
        gallery = self._gallery
        for axis, label in (1, "Up"), (0, "Across"):
            row = column.take(24, 4)
            column.painter.text(label, cut_left(row, 46).midleft, Type.SMALL, column.theme.muted)
            choose = partial(gallery.axes.__setitem__, axis)
            draw_dropdown(column.controls, f"axis.{axis}", row, METRICS, gallery.axes[axis], choose)
        self._plot.draw(column.controls, column.take(_PLOT_HEIGHT))

    def _draw_picked(self, column: Column) -> None:
        gallery, entries = self._gallery, self._gallery.level_set.entries
        if not entries:
            return
        column.text(gallery.labels[gallery.picked][:100], Type.STRONG)
        if twin := gallery.scores.twins.get(gallery.picked) if gallery.scores else None:
            column.note(
                f"Fails diversity: it is too like {gallery.labels[twin.other][:60]}. {twin.reason} "
                f"It scores {score_text(twin.score)}, and only 1.000 passes."
            )
            column.gap(4)
            for index, place in zip(
                (gallery.picked, twin.other), split(column.take(130, 4), 2), strict=True
            ):
                pick = partial(self._pick, index)
                column.controls.spot(Spot(f"twin:{index}", place, pick, tip=gallery.labels[index]))
                draw_thumbnail(column.painter, place, entries[index].level.grid)
        column.gap(4)
        column.controls.command("gallery.open", column.take(ROW, 6), "Open in a tab")
        for name, title in METRICS.items():
            value = gallery.metric(gallery.picked, name)
            shown = score_text if isinstance(value, float) else "{:,}".format
            column.pair(title, "–" if value is None else shown(value))
