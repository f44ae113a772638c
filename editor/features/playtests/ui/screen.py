"""Shows where players walked, died and made a losing move on the current tab's level."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from pygame import Rect

from editor.analysis.par import Par, par
from editor.drawing import board, marks
from editor.drawing.heat import draw_counts
from editor.drawing.legend import Key, draw_legend
from editor.features.playtests.live.invitation import Invitation
from editor.features.playtests.results_loader import LoadedResults
from editor.features.playtests.results_tabs import LevelMatch
from editor.features.playtests.ui import panels
from editor.features.playtests.ui.browsing import Browsing
from editor.features.playtests.ui.heats import HEATS
from editor.features.playtests.ui.invitation_card import draw_invitation
from editor.features.playtests.ui.inviting import offer_invitation
from editor.features.playtests.ui.scores import draw_scores
from editor.features.playtests.ui.state import ResultsState
from editor.features.playtests.ui.watching import watch_attempt
from editor.game.grid import Cell, Grid
from editor.game.words import counted
from editor.ui.common.context import Context
from editor.ui.common.folds import fold
from editor.ui.common.mode import Highlights
from editor.ui.common.notices import draw_notice
from editor.ui.common.screen import Screen
from editor.ui.kit.clipboard import clipboard
from editor.ui.kit.column import PAD, ROW, Column, Scroller, draw_left_edge, split
from editor.ui.kit.commands import Command
from editor.ui.kit.controls import Controls
from editor.ui.kit.keys import shown
from editor.ui.kit.layout import Layout
from editor.ui.kit.message import MessageDialog
from editor.workspace.jobs.job import Job
from editor.workspace.viewing.viewing import Viewing

_FOOTER = ROW + 2 * PAD


class ResultsScreen(Screen):
    name = "results"
    draws_regions = True

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._state = context.shared(ResultsState)
        self._loader = self._state.loader
        self._browsing = Browsing(context)
        self._announced: Invitation | None = None
        self._pointed: Cell | None = None
        self._keys: Sequence[Key] = ()
        self._listed: Grid | None = None
        self._par: Job[Par] = context.scheduler.new_job()
        self._left, self._right = self._browsing.levels, Scroller("results.right")

    @property
    def _grid(self) -> Grid:
        return self.context.document.grid

    @property
    def _matches(self) -> dict[Grid, LevelMatch]:
        return self._browsing.matches

    @property
    def _map(self) -> str:
        return self._state.map

    @property
    def _par_moves(self) -> int | None:
        return self._par.value.moves if self._par.value else None

    @property
    def shows_board(self) -> bool:
        return self._map != "invitation"

    @property
    def animating(self) -> bool:
        return bool(self._loader.listening and not self._loader.listening.url)

    def view_settings(self) -> dict[str, Any]:
        return {"map": self._map}

    def commands(self) -> list[Command]:
        command = partial(Command, mode=self.name)

        def on_show(name: str) -> bool:
            return self._map == name

        def choice(name: str, title: str, key: str) -> Command:
            choose = partial(setattr, self._state, "map", name)
            return command(f"results.{name}", title, choose, (key,), checked=partial(on_show, name))

        def remote(name: str, title: str, by: int, *keys: str) -> Command:
            turn, enabled = partial(self._browsing.turn, by), partial(self._browsing.can_turn, by)
            return command(f"results.{name}", title, turn, keys, enabled=enabled, priority=-1)

        def toggle_names() -> None:
            self._state.presents_names = not self._state.presents_names

        def solve(solver: str, view: str) -> None:
            viewing, usual = self.context.viewing, Viewing()
            viewing.solver, viewing.view, viewing.compared = solver, view, None
            viewing.heuristic, viewing.weight = usual.heuristic, usual.weight
            viewing.cued_pause = "never"
            self.context.shell.switch("solve")

        return [
            choice("invitation", "Show the invitation", "I"),
            choice("hidden", "Hide the maps", "H"),
            *(choice(name, f"Show {x.title.lower()}", x.key) for name, x in HEATS.items()),
            command("results.route", "Shortest win", partial(solve, "shortest", "route"), ("R",)),
            command(
                "results.search", "Watch A*", partial(solve, "textbook-astar", "search"), ("S",)
            ),
            command(
                "results.copy",
                "Copy the address",
                self._copy_address,
                ("Ctrl+C",),
                enabled=lambda: self._loader.listening,
            ),
            command("results.next", "Next level", partial(self._browsing.step, 1), ("Down",)),
            command(
                "results.previous", "Previous level", partial(self._browsing.step, -1), ("Up",)
            ),
            remote("on", "Next map", 1, "PageDown", "Enter"),
            remote("back", "Previous map", -1, "PageUp", "Shift+Enter"),
            command(
                "results.names",
                "Show names when presenting",
                toggle_names,
                ("N",),
                checked=lambda: self._state.presents_names,
            ),
            command("results.forget", "Forget the results", self._forget),
        ]

    def _copy_address(self) -> None:
        if invitation := self._loader.listening:
            clipboard.put(invitation.url)
            self.context.shell.notify(f"Copied {invitation.url}")

    def status(self) -> str:
        total, cell = self._loader.loaded.tallies.get(self._grid), self.context.board.hovered
        if self._map not in HEATS:
            advice = "Maps stay hidden until you choose one. F5 presents."
            if not (invitation := self._loader.listening):
                return advice
            if invitation.problem:
                return f"A player was turned away. {invitation.problem}"
            return f"{advice} {shown('Ctrl+C')} copies the address."
        if total and cell and total.trodden[cell]:
            return (
                f"{counted(total.trodden[cell], 'attempt')} came here, "
                f"with {counted(total.died[cell], 'death')} "
                f"and {counted(total.lost[cell], 'losing move')}."
            )
        return "Click an attempt to watch it in Solve. Drop more results files to add them."

    def leave(self) -> None:
        if self.context.shell.mode == "edit":
            self._browsing.tabs.keep_current()

    def update(self, elapsed: float) -> None:
        arrived = self._loader.collect()
        self._browsing.matches = self._browsing.tabs.matches(self._loader.loaded)
        # Results that come back from the last run mustn't change what a class is looking at.
        is_for_a_class = self._state.is_shown_by_a_step or self._loader.invitation
        if arrived and not (self._loader.only_restored and is_for_a_class):
            self._announce(self._loader.loaded)
        self._follow_invitation()
        if self._grid in self._matches:
            self._par.want(par, self._grid)
        else:
            self._par.drop()
        if self._listed != self._grid:
            self._listed, self._right.offset = self._grid, 0

    def _follow_invitation(self) -> None:
        """Offers the invitation that a lesson asks for, and shows a new one's first level."""
        invitation = self._loader.listening
        served = [level.grid for level in invitation.pack.levels] if invitation else []
        if self._state.cued_invitation:
            self._state.cued_invitation = False
            if self._grid not in served:
                offer_invitation(self.context)
        if invitation is not self._announced and served and served[0] in self._matches:
            self._announced = invitation
            if not self._state.is_shown_by_a_step:
                self._browsing.pick(self._grid if self._grid in served else served[0])

    def _announce(self, loaded: LoadedResults) -> None:
        shell, levels = self.context.shell, loaded.levels
        if problems := loaded.problems:
            title = f"Can't read {counted(len(problems), 'results file')}"
            rest = ["", "The other files count."] if levels else []
            shell.show(MessageDialog(title, "\n".join([*problems, *rest])))
        if not levels:
            if not problems:
                shell.notify("These results hold no attempts yet.")
            if not self._loader.invitation:
                shell.defer(self._forget)
            return
        if not self._loader.listening and self._map == "invitation":
            self._state.map = "lost"
        attempts = counted(sum(len(level.attempts) for level in levels.values()), "attempt")
        repeats = " Those that were given twice count once." if loaded.repeats else ""
        shell.notify(f"Results now holds {attempts}.{repeats}")
        name = self.context.document.level.name
        drafts = (grid for grid, level in levels.items() if name in level.names)
        self._browsing.pick(
            self._grid if self._grid in levels else next(drafts, next(iter(levels)))
        )

    def _forget(self) -> None:
        shell, back = self.context.shell, self._loader.came_from
        self._loader.forget()
        self._state.map = "lost"
        self._browsing.tabs.close_temporary()
        self._browsing.matches = {}
        shell.switch(back if back not in ("", self.name) else shell.modes[0])

    def draw(self, controls: Controls, layout: Layout) -> None:
        area, stops, strip = layout.board_stops_and_strip()
        if self.shows_board:  # The board stays where it is in the other modes.
            controls.painter.box(stops, controls.theme.backdrop)
        else:
            area.union_ip(stops)
        loader, board_view, region = self._loader, self.context.board, controls.region
        state = loader.revision, self._grid, self._map
        listed = state, tuple(self._matches.values())
        draw_left = partial(self._draw_levels, controls, layout.left)
        region("results.left", layout.left, (listed, self._left.offset), draw_left)
        # Who has joined is known sooner than the maps, but is shown only while they are hidden.
        joined = None if self._map in HEATS else loader.arrivals
        folds = tuple(self.context.settings.toggled_sections)
        draw_right = partial(self._draw_level, controls, layout.right)
        self._pointed = region(
            "results.right",
            layout.right,
            (listed, joined, self._par_moves, folds, self._right.offset),
            draw_right,
        )
        board_view.area = controls.painter.pixels(area)
        serving = loader.invitation and (loader.invitation.url, loader.invitation.running)
        picture = state, serving, board_view.view, self._pointed, self.context.document.pointed
        if drawn := region(
            "results.board", area, picture, partial(self.draw_picture, controls, area)
        ):
            self._keys = drawn.keys
        draw_strip = partial(self._draw_strip, controls, strip)
        region("results.strip", strip, (listed, loader.waiting, serving, self._keys), draw_strip)

    def _draw_strip(self, controls: Controls, strip: Rect) -> None:
        if self._loader.waiting:
            files = counted(len(self._loader.waiting), "file")
            draw_notice(controls, strip, "Replaying the attempts…", f"Reading {files}.")
        elif self._grid not in self._matches and not self._loader.invitation:
            advice = "Choose a level on the left." if self._matches else "Drop results files here."
            draw_notice(controls, strip, "No attempts on exactly these tiles", advice)
        else:
            column = Column(controls, strip.inflate(-2 * PAD, -12))
            titles = (
                {"invitation": "Invitation", "hidden": "No map"} if self._loader.invitation else {}
            )
            titles |= {name: heat.title for name, heat in HEATS.items()}
            boxes = split(column.take(ROW, 2), len(titles))
            for (name, title), box in zip(titles.items(), boxes, strict=True):
                controls.command(f"results.{name}", box, title)
            draw_legend(controls.painter, column.take(24), self._keys)

    def _draw_levels(self, controls: Controls, side: Rect) -> None:
        listed = Rect(side.topleft, (side.width, side.height - _FOOTER))
        with self._left.column(controls, listed) as column:
            panels.draw_levels(
                column, self._loader.loaded, self._matches, self._grid, self._browsing.pick
            )
        footer = Rect(listed.bottomleft, (side.width, _FOOTER)).inflate(-2 * PAD, -2 * PAD)
        controls.command("results.forget", footer, "Forget the results")

    def _draw_level(self, controls: Controls, side: Rect) -> Cell | None:
        grid, loaded = self._grid, self._loader.loaded
        draw_left_edge(controls, side)
        if grid not in self._matches:
            return None
        level, total = loaded.levels[grid], loaded.tallies[grid]
        with self._right.column(controls, side) as column:
            panels.draw_statistics(column, loaded, self._matches, grid, self._browsing.pick)
            column.gap(6)
            route, search = split(column.take(ROW), 2)
            controls.command("results.route", route, "Shortest win")
            controls.command("results.search", search, "Watch A*")
            column.rule()
            if self._map in HEATS or not self._loader.invitation:
                if fold(column, self.context.settings, "Who played", str(len(loaded.players))):
                    panels.draw_turnouts(column, loaded.players)
                column.rule()
            if self._map not in HEATS:
                if invitation := self._loader.invitation:
                    column.heading("Joined", str(len(invitation.players)))
                    panels.draw_players(column, invitation, grid)
                return None
            pointed = panels.draw_losses(column, grid, total)
            column.rule()
            column.heading("Watch an attempt", f"par {self._par_moves}" if self._par_moves else "")
            watch = partial(watch_attempt, self.context, controls.commands)
            panels.draw_attempts(column, level, total, self._par_moves, watch)
        return pointed

    def draw_picture(self, controls: Controls, area: Rect) -> Highlights:
        grid, loaded, invitation = self._grid, self._loader.loaded, self._loader.invitation
        total, heat = loaded.tallies.get(grid), HEATS.get(self._map)
        keys: Sequence[Key] = ()
        if not self.shows_board:
            draw_invitation(controls.painter, area, invitation)
        else:
            with self.context.board.drawing(controls.painter, area, grid) as (painter, view):
                if total and heat:
                    rare = self._map != "paths"
                    keys = draw_counts(painter, view, grid, heat.counts(total), heat.legend, rare)
                else:
                    board.draw_sprites(painter.surface, view, grid)
                if self._pointed:
                    marks.hatch(painter, view, [self._pointed], painter.theme.second)
        figures = {"Joined": str(len(invitation.players))} if invitation else {}
        if total:
            winners, players = len(loaded.by_player[grid].winners), loaded.levels[grid].players
            figures |= {"Players won": f"{winners} of {players}", "Attempts": f"{total.attempts:,}"}
        if self._par_moves:
            figures["Par"] = counted(self._par_moves, "move")
        return Highlights(
            figures=figures,
            keys=keys,
            details=self._draw_presented_list,
            scroller=self._browsing.scores,
        )

    def _draw_presented_list(self, column: Column) -> None:
        grid, loaded, invitation = self._grid, self._loader.loaded, self._loader.invitation
        named = self._state.presents_names
        if named and invitation and not self.shows_board:
            panels.draw_players(column, invitation, grid)
        elif total := loaded.tallies.get(grid):
            draw_scores(column, loaded.levels[grid], total, self._par_moves, named)
