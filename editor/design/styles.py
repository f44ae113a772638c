"""The looks that the generator can give a dungeon."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Style:
    description: str
    rooms: float
    """The chance that a corridor opens into a room."""
    room_sides: tuple[int, int]
    straightness: float
    features: tuple[str, ...]
    """What is added around the way out, in turn, by name in `features.FEATURES`."""


STYLES = {
    "keep": Style(
        "Square rooms, guarded doors and vaults",
        0.75,
        (2, 4),
        0.8,
        ("vault", "loop", "wrong turn", "vault", "annex", "pillar", "lurker", "vault"),
    ),
    "caves": Style(
        "Ragged caverns and narrow necks",
        0.55,
        (2, 3),
        0.35,
        ("vault", "erosion", "loop", "wrong turn", "erosion", "vault", "lurker", "erosion"),
    ),
    "crypt": Style(
        "Passages with loops, niches and dead ends",
        0.2,
        (2, 3),
        0.7,
        ("loop", "wrong turn", "vault", "loop", "annex", "wrong turn", "vault", "lurker"),
    ),
    "halls": Style(
        "A few great pillared halls",
        0.9,
        (3, 5),
        0.85,
        ("pillar", "vault", "pillar", "loop", "annex", "wrong turn", "lurker", "pillar"),
    ),
}
