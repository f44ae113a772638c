"""Renders the board as a picture or an animation outside the window."""

import io
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

import pygame
from PIL import Image
from pygame import Rect, Surface

from editor.analysis.both_verdicts import assess
from editor.analysis.depth import depths
from editor.analysis.route_review import RouteReview
from editor.drawing import board, sprites
from editor.drawing.axes import draw_axes
from editor.drawing.camera import View
from editor.drawing.legend import ROW_HEIGHT, Key, draw_legend, legend_rows, route_key, told_route
from editor.drawing.overlays import OVERLAYS
from editor.drawing.overlays.overlay import BoardFacts, OverlayInputs
from editor.drawing.painter import Painter
from editor.drawing.race import LABEL_HEIGHT, draw_race
from editor.drawing.scene import HEARTS_WIDTH, draw_hearts, draw_run
from editor.drawing.search import draw_heat, draw_state
from editor.drawing.slips import draw_slips
from editor.drawing.strip import draw_wrapped, wrapped_height
from editor.drawing.theme import DARK, Theme, Type
from editor.game.errors import InputError
from editor.game.grid import Grid
from editor.game.level import Level
from editor.game.pulse import Pulse, keep_going
from editor.game.rules import replay
from editor.game.tiles import Tile
from editor.game.variants import number
from editor.game.words import counted
from editor.search.budget import Budget
from editor.solvers.diagnosis.examination import examine_route
from editor.solvers.race import run_race
from editor.solvers.solver import NOT_RECORDED, Answer, Broken, Question, Solver, best_answer
from editor.solvers.traces.snapshots import Chapter, Snapshot, Timeline
from editor.workspace.jobs.worker import perform

_USUAL_SIDE, LARGEST_SIDE = 800, 4200
_CAPTION_HEIGHT = 28
_NARROWEST = 300
_MOST_FRAMES, _MOST_GIF_PIXELS = 150, 150_000_000
_LAST_FRAME_MS = 1800
_SECONDS_FOR_DEPTH = 2


@dataclass(frozen=True, slots=True)
class Shot:
    """Says which level to draw, how large, and how its searches are to run."""

    level: Level
    tile: int | None = None
    seconds: float = 10
    heuristic: str = "manhattan"
    weight: float = 1
    painting: Tile = Tile.SOLID

    @property
    def question(self) -> Question:
        grid, variant = self.level.grid, self.level.variant
        return Question(grid, variant, self.seconds, heuristic=self.heuristic, weight=self.weight)

    @property
    def view(self) -> View:
        side = max(self.level.grid.size) + 2
        tile = sprites.size_within(self.tile or min(48, _USUAL_SIDE / side))
        if tile * side > LARGEST_SIDE:
            raise InputError(
                f"the picture would be over {LARGEST_SIDE:,} pixels; use smaller tiles"
            )
        return View((tile, tile), tile)


def to_pillow(surface: Surface) -> Image.Image:
    return Image.frombytes("RGB", surface.get_size(), pygame.image.tobytes(surface, "RGB"))


def level_image(grid: Grid) -> Image.Image:
    """Returns a picture in the size and mode of the benchmark's own rendering."""
    return to_pillow(board.board_image(grid, 16)).convert("RGBA")


def _terrain(shot: Shot, theme: Theme = DARK) -> Painter:
    painter = Painter(Surface(shot.view.board(shot.level.grid).size, 0, 32), theme)
    board.draw_terrain(painter.surface, shot.view, shot.level.grid, theme)
    return painter


def _captioned(
    picture: Painter, keys: Sequence[Key], caption: str = "", health: int | None = None
) -> Surface:
    width = max(picture.area.width, _NARROWEST)
    legend = len(legend_rows(picture, keys, width - 16)) * ROW_HEIGHT + 10 if keys else 0
    route = told_route(keys)
    strip = Rect(8, picture.area.height, width - 16, 0)
    if route and route.run:
        strip.update(8, strip.top + 8, strip.width, wrapped_height(route.run, strip.width))
    row = Rect(8, strip.bottom, width - 16, _CAPTION_HEIGHT if caption else 0)
    painter = Painter(Surface((width, row.bottom + legend), 0, 32), DARK)
    painter.surface.fill(DARK.panel)
    painter.image(picture.surface, (width // 2, 0), "midtop")
    if route and route.run:
        draw_wrapped(painter, strip, route.run, route.colour)
    painter.text(caption, row.midleft, Type.STRONG, width=row.width - HEARTS_WIDTH - 6)
    if health is not None:
        draw_hearts(painter, (row.right - HEARTS_WIDTH, row.centery), health)
    draw_legend(painter, Rect(row.bottomleft, (row.width, legend)), keys)
    return painter.surface


def overlaid(
    shot: Shot, overlay: str, pulse: Pulse, theme: Theme = DARK
) -> tuple[Painter, list[Key]]:
    """Draws the board with an overlay, and returns its painter and its legend."""
    grid, facts = shot.level.grid, BoardFacts(shot.level.grid)
    if overlay != "none":
        budget, search, searched = Budget(shot.seconds), OVERLAYS[overlay].search, None
        result = assess(shot.level, shot.seconds * (0.3 if search else 0.8), pulse)
        run = replay(grid, result.score.route) if result.score.route else None
        probe = OverlayInputs(
            grid,
            shot.level.variant.enemies,
            shot.painting,
            0.8 * budget.seconds_left,
            shot.level.intentions,
        )
        for reply in perform(search(probe), pulse) if search else ():
            searched = searched if reply.value is None else reply.value
        *_, depth = depths(grid, min(budget.seconds_left, _SECONDS_FOR_DEPTH), pulse)
        facts = BoardFacts(grid, run, result.rule_check, searched, depth=depth)
    painter = _terrain(shot, theme)
    return painter, OVERLAYS[overlay].draw(painter, shot.view, facts)


def png(shot: Shot, overlay: str, pulse: Pulse = keep_going) -> bytes:
    painter, keys = overlaid(shot, overlay, pulse)
    return as_png(to_pillow(_captioned(painter, keys) if keys else painter.surface))


def as_png(image: Image.Image) -> bytes:
    stream = io.BytesIO()
    image.save(stream, "PNG")
    return stream.getvalue()


def route_image(
    shot: Shot, review: RouteReview | None, slips: bool = True, caption: str = ""
) -> Image.Image:
    """Draws the level with a route, if there is one. The caption says how it ends, unless given."""
    painter, view = _terrain(shot), shot.view
    draw_axes(painter, view, shot.level.grid)
    if not review:
        board.draw_sprites(painter.surface, view, shot.level.grid)
        return to_pillow(painter.surface)
    run = review.run
    keys = [route_key(run, painter.theme.route, "route"), *draw_run(painter, view, run)]
    keys += draw_slips(painter, view, review) if slips else []
    caption = caption or f"{'Wins' if run.won else 'No win'} in {counted(run.moves_played, 'move')}"
    return to_pillow(_captioned(painter, keys, caption, run.end.health))


def _nothing_to_draw(answer: Answer, missing: str) -> InputError:
    if isinstance(answer.outcome, Broken):
        return InputError(answer.remark)
    return InputError(f"there is no {missing}. {answer.remark.rstrip('.')}")


def _reviewed(shot: Shot, solver: Solver, pulse: Pulse) -> tuple[RouteReview, bool]:
    """Returns the review of the solver's route, and whether its slips are worth marking."""
    *_, last = examine_route(solver, shot.question, pulse)
    if not (last.review and last.answer.route):
        raise _nothing_to_draw(last.answer, "route to draw")
    return last.review, not last.answer.proven_best


def route_png(shot: Shot, solver: Solver, pulse: Pulse = keep_going) -> bytes:
    return as_png(route_image(shot, *_reviewed(shot, solver, pulse)))


def gif(frames: Iterable[Surface], milliseconds: int, pulse: Pulse = keep_going) -> bytes:
    images = []
    for frame in frames:
        pulse()
        images.append(to_pillow(frame).quantize(255, Image.Quantize.FASTOCTREE))
    durations = [milliseconds] * (len(images) - 1) + [_LAST_FRAME_MS]
    stream = io.BytesIO()
    images[0].save(
        stream, "GIF", save_all=True, append_images=images[1:], duration=durations, loop=0
    )
    return stream.getvalue()


def _gif_steps(last: int, size: tuple[int, int]) -> list[int]:
    """Returns the steps from 0 to `last`, evenly thinned if the GIF would be too large."""
    count = max(1, min(last, _MOST_FRAMES, _MOST_GIF_PIXELS // (size[0] * size[1])))
    return sorted({last * index // count for index in range(count + 1)})


def route_gif(shot: Shot, solver: Solver, pulse: Pulse = keep_going) -> bytes:
    review, slips = _reviewed(shot, solver, pulse)
    run, view = review.run, shot.view

    def frames() -> Iterator[Surface]:
        for done in _gif_steps(len(run.moves), view.board(run.grid).size):
            painter = _terrain(shot)
            draw_run(painter, view, run, moment=done)
            keys = [route_key(run, painter.theme.route, "route")]
            keys += draw_slips(painter, view, review) if slips else []
            caption = f"Move {done} of {len(run.moves)}"
            yield _captioned(painter, keys, caption, run.states[done].health)

    return gif(frames(), 160, pulse)


def _search_timeline(shot: Shot, solver: Solver, pulse: Pulse) -> Timeline:
    if not solver.leaves_trace:
        raise InputError(f"{solver.title} doesn't search tile by tile, so it can't be watched")
    answer = best_answer(solver, replace(shot.question, traced=True), pulse)
    if answer.is_unrecorded:
        raise InputError(NOT_RECORDED.rstrip("."))
    if not answer.traces or isinstance(answer.outcome, Broken):
        raise _nothing_to_draw(answer, "search to draw")
    return Timeline(tuple(map(Chapter, answer.traces)))


def _search_frame(shot: Shot, snapshot: Snapshot) -> Surface:
    painter, view, trace = _terrain(shot), shot.view, snapshot.trace
    draw_axes(painter, view, trace.grid)
    keys = [
        draw_heat(painter, view, snapshot.heat),
        *draw_state(painter, view, trace, snapshot.node),
    ]
    caption = f"{trace.title}, expansion {snapshot.expansions:,}"
    return _captioned(painter, keys, caption, int(trace.health[snapshot.node]))


def search_image(shot: Shot, solver: Solver, step: int | None) -> Image.Image:
    """Draws the search after a step, counted from 1 as in the debugger, or else at its end."""
    timeline = _search_timeline(shot, solver, keep_going)
    step = timeline.length if step is None else int(number("step", step, 1, timeline.length, True))
    return to_pillow(_search_frame(shot, timeline.at(step - 1)))


def search_gif(shot: Shot, solver: Solver, pulse: Pulse = keep_going) -> bytes:
    timeline = _search_timeline(shot, solver, pulse)
    indexes = _gif_steps(timeline.length - 1, shot.view.board(shot.level.grid).size)
    return gif((_search_frame(shot, timeline.at(index)) for index in indexes), 100, pulse)


def race_gif(shot: Shot, solvers: tuple[Solver, ...], pulse: Pulse = keep_going) -> bytes:
    grid = shot.level.grid
    race = run_race(solvers, shot.question, pulse)
    tile = sprites.size_within(
        shot.tile or min(32, _USUAL_SIDE * 1.5 / len(solvers) / (max(grid.size) + 2))
    )
    lane = Shot(shot.level, tile).view.board(grid).inflate(16, 16)
    area = Rect(0, 0, max(160, lane.width) * len(solvers), lane.height + LABEL_HEIGHT + 4)

    def frames() -> Iterator[Surface]:
        # The race speeds up, so that an early finish can be followed as well as a late one.
        last, ends = race.length, set(map(len, race.tiles))
        for pops in sorted({step**2 // last for step in _gif_steps(last, area.size)} | ends):
            painter = Painter(Surface(area.size, 0, 32), DARK)
            draw_race(painter, area, race, pops)
            yield painter.surface

    return gif(frames(), 80, pulse)
