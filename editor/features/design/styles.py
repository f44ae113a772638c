"""The looks that the generator can give a dungeon."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Style:
    description: str
    room_chance: float
    """The chance that a corridor opens into a room, at each step."""
    first_rooms: tuple[tuple[int, int], ...]
    """The sizes that the hero's room may have, either way round."""
    rooms: tuple[tuple[int, int], ...]
    straightness: float
    """How much a corridor prefers to go straight on. At 0 it has no preference."""
    additions: tuple[str, ...]
    """What is added beside the main path, in turn, by name in `additions.ADDITIONS`."""
    masonry: tuple[str, ...]
    """What shapes the walls at the end, by name in `masonry.MASONRY`."""


STYLES = {
    "keep": Style(
        "Square rooms, guarded doors and vaults",
        0.95,
        ((3, 3), (3, 2)),
        ((2, 2), (2, 2), (3, 2), (3, 3)),
        1.5,
        ("vault", "loop", "annex", "wrong turn", "vault", "stray enemy"),
        ("chambers",),
    ),
    "caves": Style(
        "Ragged caverns and narrow necks",
        0.6,
        ((3, 3), (3, 2)),
        ((2, 2), (3, 2), (3, 3)),
        0,
        ("vault", "wrong turn", "loop", "dead end", "stray enemy"),
        ("erode", "erode", "erode", "round off"),
    ),
    "crypt": Style(
        "Long passages lined with niches",
        0.03,
        ((3, 2), (2, 2)),
        ((2, 2),),
        1.2,
        ("loop", "wrong turn", "vault", "dead end", "loop", "dead end"),
        ("niches",),
    ),
    "halls": Style(
        "A few great pillared halls",
        0.8,
        ((5, 3), (5, 3), (5, 5), (7, 3)),
        ((5, 3), (3, 3), (3, 3), (2, 2)),
        0.85,
        ("vault", "loop", "annex", "stray enemy"),
        ("square off", "square off", "pillars"),
    ),
}
