import json
from xml.etree import ElementTree

import pytest

from editor.game.errors import InputError
from tests.corpus import drawn
from tests.formats.samples import read

SIZE = {"width": 3, "height": 2}
FLOOR = {"type": "tilelayer", "name": "floor", "data": [2] * 6, **SIZE}


def ogre(**attributes):
    return {**FLOOR, "name": "ogre", "data": [8, 0, 0, 0, 0, 0], **attributes}


def group(*layers, **attributes):
    return {"type": "group", "layers": layers, **attributes}


def chunked(layer):
    if "data" in layer:
        rest = {key: layer[key] for key in layer if key != "data"}
        return {**rest, "chunks": [{"x": 0, "y": 0, "data": layer["data"], **SIZE}]}
    return {**layer, "layers": list(map(chunked, layer.get("layers", ())))}


def as_xml(data):
    scalars = {k: v for k, v in data.items() if not isinstance(v, list | tuple)}
    kind = scalars.pop("type")
    element = ElementTree.Element(
        "layer" if kind == "tilelayer" else kind,
        {k: str(int(v) if isinstance(v, bool) else v) for k, v in scalars.items()},
    )
    element.extend(map(as_xml, data.get("layers", ())))
    if kind == "chunk":
        element.text = ",".join(map(str, data["data"]))
    elif kind == "tilelayer":
        holder = ElementTree.SubElement(element, "data", encoding="csv")
        holder.text = ",".join(map(str, data.get("data", ())))
        holder.extend(as_xml({"type": "chunk", **chunk}) for chunk in data.get("chunks", ()))
    return element


@pytest.fixture(params=["tmj", "tmx"])
def opened(request):
    def opened(*layers, infinite=False, **attributes):
        data = {"type": "map", "tilewidth": 16, "tileheight": 8, "infinite": infinite, **SIZE}
        data |= {"layers": list(map(chunked, layers)) if infinite else layers, **attributes}
        as_json = request.param == "tmj"
        return read(json.dumps(data) if as_json else ElementTree.tostring(as_xml(data)))

    return opened


@pytest.mark.parametrize("infinite", [False, True])
def test_the_offsets_of_groups_and_layers_add_up(opened, infinite):
    moved = group(group(ogre(offsetx=-8, offsety=8), offsetx=8.0), offsetx=32)
    assert opened(FLOOR, moved, infinite=infinite).level.grid == drawn("...", "..o")


def test_an_infinite_map_grows_with_an_offset(opened):
    assert opened(FLOOR, ogre(offsetx=-16), infinite=True).level.grid == drawn("o...", "#...")


@pytest.mark.parametrize("offset", [5, 16])
def test_an_offset_of_everything_changes_nothing(opened, offset):
    loaded = opened(group(FLOOR, ogre(), offsetx=offset))
    assert loaded.level.grid == drawn("o..", "...")
    assert "offset that all its tiles share" in loaded.remark


@pytest.mark.parametrize(
    ("layer", "said"),
    [
        (ogre(visible=False), "'ogre' (hidden)"),
        (group(group(ogre()), visible=False), "'ogre' (hidden)"),
        (ogre(opacity=0, offsetx=3), "'ogre' (transparent)"),
        (group(ogre(opacity=0.5), opacity=0.0), "'ogre' (transparent)"),
        (ogre(tintcolor="#00ffffff"), "'ogre' (transparent)"),
        ({"type": "objectgroup", "name": "spawns"}, "'spawns' (objects)"),
        ({"type": "imagelayer", "name": "sketch"}, "'sketch' (an image)"),
    ],
)
def test_a_layer_that_is_left_out_is_named(opened, layer, said):
    loaded = opened(FLOOR, layer)
    assert (loaded.level.grid, loaded.remark) == (drawn("...", "..."), f"Left out 1 layer: {said}.")


def test_a_faint_layer_counts(opened):
    assert opened(FLOOR, ogre(opacity=0.3, tintcolor="#00ff00")).level.grid == drawn("o..", "...")


@pytest.mark.parametrize(
    ("offset", "message"), [(8, "'ogre' is offset by 8, 0 pixels"), (48, "moves tiles off the map")]
)
def test_a_doubtful_offset_is_refused(opened, offset, message):
    with pytest.raises(InputError, match=message):
        opened(FLOOR, ogre(offsetx=offset))


@pytest.mark.parametrize("orientation", ["isometric", "staggered", "hexagonal"])
def test_only_orthogonal_maps_are_levels(opened, orientation):
    with pytest.raises(InputError, match=f"not an orthogonal map.*{orientation}"):
        opened(FLOOR, orientation=orientation)
