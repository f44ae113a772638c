"""Writes a pack as one web page that plays it, and reads the pack back out of such a page.

The page's parts are in `assets/page`. Reading takes one block of JSON and ignores the scripts.
"""

import base64
import json
import re
from collections.abc import Sequence
from dataclasses import replace
from string import Template
from typing import Any

from editor.analysis.par import Par, par
from editor.features.playtests.formats.results_code import holds_codes
from editor.formats import pack
from editor.formats.errors import SourceError
from editor.formats.format import Format
from editor.formats.loaded import Loaded, Pack
from editor.formats.routes.spelling import MOST_MOVES
from editor.formats.source import Source
from editor.game.level import Level
from editor.game.pulse import Pulse, keep_going
from editor.game.rules import MOVES, UNDO
from editor.game.tiles import HEALTH_CHANGE, ITEMS, MAX_HEALTH, Tile
from editor.resources import resource_folder
from editor.search.budget import Budget

MOST_NAME_LENGTH = 40
SECONDS_FOR_PAR = 30
"""Levels that aren't reached in this time get no par."""
_SCRIPTS = (
    "rules",
    "store",
    "code",
    "live",
    "sound",
    "board",
    "input",
    "sheets",
    "players",
    "game",
)
_SHEETS = (
    "sprites",
    *(f"terrain{look}-{size}" for look in ("", "-light") for size in (16, 18, 20)),
)
_PACK_BLOCK = re.compile(r"""<script[^<>]{0,99}\bid=["']?minidungeons-pack\b[^<>]{0,99}>([^<]*)""")


def for_players(contents: Pack) -> Pack:
    """Returns all that a page holds of a pack. Anything else might give a solution away."""
    levels = (Level(x.grid, x.variant, x.name, intro=x.intro) for x in contents.levels)
    return Pack(tuple(levels), contents.name)


def write(
    contents: Pack,
    pulse: Pulse = keep_going,
    live_limits: dict[str, int] | None = None,
    seconds: float = SECONDS_FOR_PAR,
) -> bytes:
    """Returns the page. With `live_limits`, it sends its attempts to the server that it is from."""
    assets, contents = resource_folder("assets"), for_players(contents)

    def part(name: str) -> str:
        return (assets / "page" / name).read_text("utf-8")

    game = {
        "title": contents.name,
        "rules": _rules(),
        "levels": _playable_levels(contents.levels, Budget(seconds), pulse),
        "mostNameLength": MOST_NAME_LENGTH,
        "live": live_limits,
        "sounds": json.loads((assets / "sounds.json").read_bytes()),
        "art": {
            name: base64.b64encode((assets / f"{name}.png").read_bytes()).decode()
            for name in _SHEETS
        },
    }
    page = Template(part("page.html")).substitute(
        connect="'self'" if live_limits else "'none'",
        style=f"<style>\n{part('page.css')}</style>",
        pack=_embedded(json.loads(pack.write(contents))),
        game=_embedded(game),
        scripts="\n".join(f"<script>\n{part(f'{name}.js')}</script>" for name in _SCRIPTS),
    )
    return page.encode()


def _embedded(value: object) -> str:
    """Returns JSON without a `<`, so that no name or intro can end its block or start a tag."""
    return json.dumps(value, separators=(",", ":")).replace("<", "\\u003c")


def _rules() -> dict[str, Any]:
    return {
        "tiles": {tile.label: tile for tile in Tile},
        "items": sorted(ITEMS),
        "healthChange": [HEALTH_CHANGE.get(tile, 0) for tile in Tile],
        "maxHealth": MAX_HEALTH,
        "moves": MOVES,
        "undo": UNDO,
        "mostMoves": MOST_MOVES,
    }


def _playable_levels(levels: Sequence[Level], budget: Budget, pulse: Pulse) -> list[dict[str, Any]]:
    listed = []
    for index, level in enumerate(levels):
        if level.grid.has_one_player:
            best = par(level.grid, pulse) if budget.seconds_left > 0 else Par()
            listed.append(
                {
                    "index": index,
                    "name": level_title(level, index),
                    "intro": level.intro,
                    "rows": level.grid.digit_rows(),
                    "parMoves": best.moves,
                    "parTreasures": best.treasures,
                }
            )
    return listed


def level_title(level: Level, index: int) -> str:
    return level.name or f"Level {index + 1}"


def _recognises(source: Source) -> bool:
    """Claims every web page, except a chat that was exported as one."""
    opening = source.text.lstrip()[:200].lower()
    is_page = opening.startswith(("<!doctype html", "<html", "<!-- saved"))
    return is_page and (bool(_PACK_BLOCK.search(source.text)) or not holds_codes(source.text))


def _read(source: Source) -> Loaded:
    if not (block := _PACK_BLOCK.search(source.text)):
        raise SourceError("is a web page that holds no pack")
    inner = Source(block[1].encode())
    if not pack.FORMAT.recognises(inner):
        raise SourceError("is a web page whose pack is damaged")
    loaded = pack.FORMAT.read(inner)
    return replace(loaded, own_format=False, holds_more=f"a web page with {loaded.holds_more}")


FORMAT = Format(
    "A game in a web page",
    (".html", ".htm"),
    _recognises,
    _read,
    write_many=lambda levels: write(Pack(tuple(levels))),
    write_pack=write,
    kept_of_pack=for_players,
    in_folders=False,
)
