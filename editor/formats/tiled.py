"""Reads and writes Tiled's maps. A tile's id is its value, and no tile is solid.

A TMX file is first turned into the dictionary that a TMJ file is. Both are read here rather
than by a library, so that sizes are checked before anything is decompressed.
"""

import html
import json
import zlib
from string import Template
from typing import Any
from xml.etree import ElementTree

from editor.formats import level_file
from editor.formats.errors import SourceError
from editor.formats.format import Format
from editor.formats.loaded import Loaded, from_grids, is_benchmark_size
from editor.formats.source import Source
from editor.formats.tiled_layers import MOST_TILES, flattened
from editor.game.errors import InputError, quoted
from editor.game.grid import Grid, check_size
from editor.game.level import Level

TILESET_IMAGE = "minidungeons-tiles.png"
_PROPERTY = "minidungeons"
_MOST_ELEMENTS = 500_000
_LAYER_TAGS = ("layer", "group", "objectgroup", "imagelayer")
_HOLDS = "a Tiled map"
_STORAGE_KEYS = {"version", "tiledversion", "data", "encoding", "compression", "compressionlevel"}
_TMX_TEMPLATE = """<?xml version="1.0" encoding="UTF-8"?>
<map version="1.8" tiledversion="1.8.2" orientation="orthogonal" renderorder="right-down" \
width="$width" height="$height" tilewidth="16" tileheight="16" nextlayerid="2" nextobjectid="1" \
infinite="0">
 <properties>
  <property name="minidungeons" value="$details" />
 </properties>
 <tileset firstgid="1" name="minidungeons" tilewidth="16" tileheight="16" tilecount="8" columns="8">
  <image source="$image" width="128" height="16" />
 </tileset>
 <layer id="1" name="Level" width="$width" height="$height">
  <data encoding="csv">\n$gids\n</data>
 </layer>
</map>
"""
_TMJ_TEMPLATE = """{
  "type": "map", "version": "1.8", "tiledversion": "1.8.2", "orientation": "orthogonal",
  "renderorder": "right-down", "width": $width, "height": $height,
  "tilewidth": 16, "tileheight": 16, "nextlayerid": 2, "nextobjectid": 1, "infinite": false,
  "properties": [{"name": "minidungeons", "type": "string", "value": $details}],
  "tilesets": [{
    "firstgid": 1, "name": "minidungeons", "tilewidth": 16, "tileheight": 16,
    "tilecount": 8, "columns": 8,
    "image": "$image", "imagewidth": 128, "imageheight": 16, "margin": 0, "spacing": 0
  }],
  "layers": [{
    "id": 1, "name": "Level", "type": "tilelayer", "x": 0, "y": 0, "opacity": 1, "visible": true,
    "width": $width, "height": $height, "data": $gids
  }]
}"""


def _is_tmx(source: Source) -> bool:
    return source.opening.startswith("<") and (
        "<map" in source.opening or not source.is_mostly_rows
    )


def _is_tmj(source: Source) -> bool:
    return "layers" in source.json_object and "content" not in source.json_object


def read_tmx(text: str) -> Loaded:
    if "<!ENTITY" in text:
        raise InputError("the XML defines entities, which no Tiled map does")
    if text.count("<") + text.count("=") > _MOST_ELEMENTS:
        raise InputError("the XML has too many elements to be a level")
    try:
        root = ElementTree.fromstring(text.strip())
    except ElementTree.ParseError as error:
        raise SourceError(f"is not valid XML: {error}") from None
    if root.tag != "map":
        raise InputError(f"the XML holds a {quoted(root.tag)}, not a Tiled map")
    return read_tmj(root)


def _from_xml(element: ElementTree.Element) -> dict[str, Any]:
    def tiles(holder: ElementTree.Element, encoding: str | None) -> Any:
        if encoding == "csv":
            return (holder.text or "").replace(",", " ").split(None, MOST_TILES)
        return holder.text if encoding else [tile.get("gid", 0) for tile in holder.findall("tile")]

    converted: dict[str, Any] = {**element.attrib, "visible": element.get("visible") != "0"}
    converted["type"] = "tilelayer" if element.tag == "layer" else element.tag
    converted["layers"] = [_from_xml(each) for each in element if each.tag in _LAYER_TAGS]
    converted["tilesets"] = [each.attrib for each in element.findall("tileset")]
    converted["properties"] = [
        {"value": each.text, **each.attrib} for each in element.findall("properties/property")
    ]
    if (data := element.find("data")) is not None:
        converted |= data.attrib
        if chunks := data.findall("chunk"):
            converted["chunks"] = [
                {**each.attrib, "data": tiles(each, data.get("encoding"))} for each in chunks
            ]
        else:
            converted["data"] = tiles(data, data.get("encoding"))
    return converted


def read_tmj(source: dict[str, Any] | ElementTree.Element) -> Loaded:
    try:
        return _read(source if isinstance(source, dict) else _from_xml(source))
    except InputError:
        raise
    except RecursionError:
        raise InputError("the map's groups are nested too deeply") from None
    except KeyError as error:
        raise InputError(f"the Tiled map lacks its {error}") from None
    except (TypeError, ValueError, AttributeError, ArithmeticError, zlib.error) as error:
        raise InputError(f"the Tiled map is damaged: {error}") from None


def _read(data: dict[str, Any]) -> Loaded:
    if (orientation := data.get("orientation", "orthogonal")) != "orthogonal":
        raise InputError(f"it is not an orthogonal map: its orientation is {quoted(orientation)}")
    infinite = data.get("infinite") in (True, "1")
    size = int(data["width"]), int(data["height"])
    if not infinite:
        check_size(*size)
    gids, remarks = flattened(data, infinite)
    details = [each["value"] for each in data.get("properties", ()) if each["name"] == _PROPERTY]
    inside = all(0 <= x < size[0] and 0 <= y < size[1] for x, y in gids)
    left = top = 0
    if infinite and gids and not (inside and (details or is_benchmark_size(*size))):
        xs, ys = zip(*gids, strict=True)
        left, top = min(xs), min(ys)
        size = max(xs) - left + 1, max(ys) - top + 1
    check_size(*size)
    first_gid = _first_gid(data, set(gids.values()))
    rows = [
        [gids.get((left + x, top + y), first_gid) - first_gid for x in range(size[0])]
        for y in range(size[1])
    ]
    grid = Grid.from_rows(rows)
    if details:
        header = json.loads(details[0])
        if (variant := level_file.read_variant(header["variant"])).size != grid.size:
            resized = variant.changed(width=grid.width, height=grid.height)
            header |= {"variant": level_file.variant_data(resized), "locked": None}
            remarks.append("The map was resized, so its variant has changed and locks are gone.")
        levels = level_file.from_data({**header, "content": rows}).levels
        return Loaded(levels, variant_assumed=False, remark=" ".join(remarks), holds_more=_HOLDS)
    return from_grids([grid], " ".join(remarks), _HOLDS)


def _first_gid(data: dict[str, Any], used: set[int]) -> int:
    first_gids = [int(tileset["firstgid"]) for tileset in data.get("tilesets", ())][:1000]
    owners = {
        max((first_gid for first_gid in first_gids if first_gid <= gid), default=1) for gid in used
    }
    if len(owners) > 1:
        raise InputError(
            "the map uses several tilesets, so it is unclear which ids are tile values"
        )
    return owners.pop() if owners else 1


def outline(source: Source) -> object:
    """Returns all of a readable map but its tiles and what Tiled itself changes when it saves."""
    if not _is_tmx(source):
        text = json.dumps(source.json_object)
        kept = json.loads(text, object_hook=_without_storage)
        return kept, source.code == source.text
    elements = ElementTree.fromstring(source.text.strip()).iter()
    kept = [(each.tag, _without_storage(each.attrib)) for each in elements]
    return kept, "<!--" in source.text


def _without_storage(entries: dict[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in entries.items() if key not in _STORAGE_KEYS}


def write_tmj(level: Level) -> bytes:
    gids = [tile + 1 for tile in level.grid.tiles]
    text = _filled(_TMJ_TEMPLATE, level, json.dumps(_details(level)), str(gids))
    return (json.dumps(json.loads(text)) + "\n").encode()


def write_tmx(level: Level) -> bytes:
    gids = ",\n".join(",".join(str(tile + 1) for tile in row) for row in level.grid.rows())
    return _filled(_TMX_TEMPLATE, level, html.escape(_details(level)), gids).encode()


def _details(level: Level) -> str:
    """Returns all that the level holds besides its tiles, as JSON for one property of the map."""
    return json.dumps(
        {key: value for key, value in level_file.to_data(level).items() if key != "content"}
    )


def _filled(template: str, level: Level, details: str, gids: str) -> str:
    size = {"width": level.grid.width, "height": level.grid.height}
    return Template(template).substitute(size, image=TILESET_IMAGE, details=details, gids=gids)


TMX = Format(
    "Tiled map, XML",
    (".tmx",),
    recognises=_is_tmx,
    read=lambda source: read_tmx(source.text),
    write_one=write_tmx,
    companion=TILESET_IMAGE,
)
TMJ = Format(
    "Tiled map, JSON",
    (".tmj",),
    recognises=_is_tmj,
    read=lambda source: read_tmj(source.json_object),
    write_one=write_tmj,
    companion=TILESET_IMAGE,
)
