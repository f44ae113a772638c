"""Remake the sprite sheets: python assets/source/build.py. See assets/README.md for layouts."""

import random
from itertools import product
from pathlib import Path

from PIL import Image, ImageColor

HERE = Path(__file__).parent
SPRITE = 16
LARGER_SPRITES = (24, 28)
TERRAIN_SIZES = (16, 18, 20, 22, 24, 26, 28, 30)
OUTLINE = (17, 15, 26, 255)
INKS = {
    "k": "#11101a", "W": "#f7f5ee", "S": "#c3cadb", "s": "#7d86a1", "f": "#f5c9a0",
    "B": "#7cc0ff", "b": "#3f86e8", "r": "#ef5b57", "R": "#b02a4c", "P": "#f0476b",
    "p": "#ff94a8", "Y": "#ffdc5e", "y": "#d99a26", "N": "#b5773f", "n": "#7d4c2a",
    "m": "#4a2b1c", "G": "#8fdc54", "g": "#4c9c3c", "O": "#c98ae6", "o": "#8e54b8",
    "C": "#b8fbf0", "c": "#5fe0d0", "t": "#249c9c", "T": "#166070",
}  # fmt: skip
FLOOR, FLOOR_SEAM, FLOOR_LIGHT = "#2e2c3b", "#262431", "#373446"
TOP, TOP_RIM, TOP_DARK, TOP_LIGHT = "#666c8a", "#8d95b5", "#5d6380", "#6f7695"
FACE, FACE_LIGHT, MORTAR = "#454862", "#515572", "#2f3045"
BY_DAY = {
    FLOOR: "#f6f2e8", FLOOR_SEAM: "#ddd7c8", FLOOR_LIGHT: "#e9e3d5",
    TOP: "#8f96b0", TOP_RIM: "#555b78", TOP_DARK: "#858ca8", TOP_LIGHT: "#99a0b9",
    FACE: "#666c8a", FACE_LIGHT: "#737996", MORTAR: "#4b506b",
}  # fmt: skip
AROUND = [(dx, dy) for dy in (-1, 0, 1) for dx in (-1, 0, 1) if dx or dy]


def enlarged(rows: list[str], size: int) -> list[str]:
    """Repeats some rows and columns, the same on both sides so that a sprite stays symmetric."""
    half = [(index * SPRITE + SPRITE // 2 - 1) // size for index in range(size // 2)]
    sources = half + [SPRITE - 1 - source for source in reversed(half)]
    return ["".join(rows[y][x] for x in sources) for y in sources]


def sprite(rows: list[str]) -> Image.Image:
    image = Image.new("RGBA", (len(rows), len(rows)))
    inked = {(x, y): ink for y, row in enumerate(rows) for x, ink in enumerate(row) if ink != "."}
    for x, y in product(range(len(rows)), repeat=2):
        if (x, y) in inked:
            image.putpixel((x, y), ImageColor.getrgb(INKS[inked[x, y]]))
        elif {(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)} & inked.keys():
            image.putpixel((x, y), OUTLINE)
    return image


def shade(colour: str, light: bool) -> str:
    return BY_DAY[colour] if light else colour


def wall(size: int, solid_around: int, light: bool = False) -> Image.Image:
    """A wall seen from above and in front. Bit i says whether AROUND[i] is a wall too."""
    solid = {(0, 0)} | {side for bit, side in enumerate(AROUND) if solid_around >> bit & 1}
    face_height = size * 3 // 8
    course, brick = face_height // 2, size // 2

    def on_top(x: int, y: int) -> bool:
        return {(x // size, y // size), (x // size, (y + face_height) // size)} <= solid

    def colour(x: int, y: int) -> str:
        if not on_top(x, y):
            row, depth = divmod(size - 1 - y, course)
            if depth == 0 or (x + row * brick // 2) % brick == 0:
                return MORTAR
            return FACE_LIGHT if depth == course - 1 else FACE
        if not all(on_top(x + dx, y + dy) for dx, dy in AROUND):
            return TOP_RIM
        row, depth = divmod(y, brick)
        if depth == brick // 2 or (x + (row + (depth > brick // 2)) * brick + 3) % size == 0:
            return TOP_DARK
        return TOP_LIGHT if depth == brick // 2 + 1 else TOP

    image = Image.new("RGBA", (size, size))
    for y in range(size):
        for x in range(size):
            image.putpixel((x, y), ImageColor.getrgb(shade(colour(x, y), light)))
    return image


def floor(
    size: int, kind: int, wall_above: bool, wall_left: bool, light: bool = False
) -> Image.Image:
    ground, seam, speck = (shade(each, light) for each in (FLOOR, FLOOR_SEAM, FLOOR_LIGHT))
    dusk = (8, 6, 16, 36 if light else 90)
    image = Image.new("RGBA", (size, size), seam)
    image.paste(ground, (0, 0, size - 1, size - 1))
    chance = random.Random(kind)
    for _ in range(kind + 1):
        x, y = chance.randrange(2, size - 5), chance.randrange(3, size - 3)
        image.paste(speck, (x, y, x + chance.choice((1, 2, 3)), y + 1))
        if kind == 3:
            image.paste(seam, (x + 1, y + 1, x + 3, y + 2))
    shadow = Image.new("RGBA", (size, size))
    shadow.paste(dusk, (0, 0, size, size // 6 if wall_above else 0))
    shadow.paste(dusk, (0, 0, size // 8 if wall_left else 0, size))
    return Image.alpha_composite(image, shadow)


def save_sheet(name: str, sprites: list[Image.Image]) -> None:
    size, columns = sprites[0].width, min(16, len(sprites))
    sheet = Image.new("RGBA", (columns * size, len(sprites) // columns * size))
    for index, sprite in enumerate(sprites):
        sheet.paste(sprite, (index % columns * size, index // columns * size))
    sheet.save(HERE.parent / name, optimize=True)


def main() -> None:
    blocks = (HERE / "sprites.txt").read_text().strip().split("\n\n")
    drawings = [block.splitlines()[1:] for block in blocks]
    sprites = [sprite(rows) for rows in drawings]
    save_sheet("sprites.png", sprites)
    for size in LARGER_SPRITES:
        save_sheet(f"sprites-{size}.png", [sprite(enlarged(rows, size)) for rows in drawings])
    ground = floor(SPRITE, 0, False, False)
    standing = [Image.alpha_composite(ground, each) for each in sprites[:6]]
    save_sheet("minidungeons-tiles.png", [wall(SPRITE, 0), ground, *standing])
    for size, light in product(TERRAIN_SIZES, (False, True)):
        walls = [wall(size, solid_around, light) for solid_around in range(256)]
        floors = [floor(size, i % 4, bool(i & 4), bool(i & 8), light) for i in range(16)]
        save_sheet(f"terrain{'-light' if light else ''}-{size}.png", walls + floors)


if __name__ == "__main__":
    main()
