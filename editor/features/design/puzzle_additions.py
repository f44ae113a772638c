"""These additions turn a linear level into a puzzle. Each is a try, which the caller checks."""

from collections.abc import Iterator

from editor.benchmark.diversity import LETTERS
from editor.features.design.additions import Changes, Draft, annex
from editor.features.design.events import CHANGES, healths, healths_needed
from editor.game.grid import Cell
from editor.game.rules import Run
from editor.game.tiles import ENEMIES, HEALTH_CHANGE, ITEMS, Tile
from editor.search.dungeon import HEALING

_LARGEST_STORE = 3
_SIDE_ROOMS = (
    (Tile.GOBLIN, [Tile.TREASURE]),
    (Tile.OGRE, [Tile.POTION]),
    (Tile.OGRE, [Tile.TREASURE, Tile.POTION]),
)
_FARTHEST_BACK = 10
"""A potion store's door may lie this many moves before the place where it is needed."""


def movable_potions(events: str, guards: range) -> Iterator[tuple[list[int], list[int]]]:
    """Yields the indices of fights in a row, and of needed potions that they could guard."""
    potions = [at for at, letter in enumerate(events) if letter == "p"]
    before, needed = list(healths(events)), healths_needed(events)
    for number, first in enumerate(potions):
        fights, damage = list[int](), 0
        for at in range(first - 1, -1, -1):
            if events[at] == "p" or (damage := damage - CHANGES[events[at]]) >= guards.stop:
                break
            if events[at] == "$":
                continue
            fights = [at, *fights]
            for size in range(damage // HEALING + 1, _LARGEST_STORE + 1):
                store = potions[number : number + size]
                if damage in guards and len(store) == size:
                    rest = (events[i] for i in range(first, store[-1]) if i not in store)
                    left = list(healths(rest, before[at]))
                    if not all(left) or left[-1] < needed[store[-1] + 1]:
                        yield fights, store


def store(draft: Draft, run: Run, guards: range, near_the_start: bool) -> Changes:
    """Moves needed potions off the path into a side room, with fights as their guards."""
    moves = [at for at, event in enumerate(run.events, 1) if event in ITEMS]
    events = "".join(LETTERS[run.events[at - 1]] for at in moves)
    if not (options := list(movable_potions(events, guards))):
        return {}
    fights, potions = ([moves[i] for i in part] for part in draft.chance.choice(options))
    blockers = (at for at in moves if at > fights[-1] and run.events[at - 1] in ENEMIES)
    passed = run.path[max(0, fights[0] - _FARTHEST_BACK) : next(blockers, len(run.moves))]
    vacated = dict.fromkeys((run.path[at] for at in fights + potions), Tile.EMPTY)
    foes = [run.events[at - 1] for at in fights]
    # A store that opens off the hero's own room gives a first choice, but a long walk back.
    is_early = near_the_start and passed[0] in draft.first_room
    early = draft.mouths(beside=draft.first_room) if is_early else []
    for mouth in early + draft.mouths(beside=passed):
        if dug := _chamber(draft, mouth, foes, [Tile.POTION] * len(potions)):
            return vacated | dug
    return {}


def decoy(draft: Draft) -> Changes:
    """Digs a false potion store, whose guards cost at least what its potion heals."""
    foes = draft.chance.choice(
        ([Tile.OGRE], [Tile.GOBLIN, Tile.OGRE], [Tile.OGRE, Tile.GOBLIN], [Tile.GOBLIN] * 2)
    )
    chambers = (_chamber(draft, mouth, foes, [Tile.POTION]) for mouth in draft.mouths())
    return next(filter(None, chambers), {})


def paid_vault(draft: Draft) -> Changes:
    """Digs a room with guarded treasure, and a potion to make up for the fight."""
    hoard = [Tile.TREASURE] * draft.chance.randint(1, 2) + [Tile.POTION]
    chambers = (_chamber(draft, mouth, [Tile.OGRE], hoard) for mouth in draft.mouths())
    return next(filter(None, chambers), {})


def first_choice(draft: Draft) -> Changes:
    """Returns a guarded side room that opens off the hero's own, with treasure or a potion."""
    foe, hoard = draft.chance.choice(_SIDE_ROOMS)
    mouths = draft.mouths(beside=draft.first_room)
    return next(filter(None, (_chamber(draft, mouth, [foe], hoard) for mouth in mouths)), {})


def empty_annex(draft: Draft) -> Changes:
    return dict.fromkeys(annex(draft), Tile.EMPTY)


def shortcut(draft: Draft, run: Run) -> Changes:
    """Digs a shorter way with no potion on it, and more fights than the hero can survive."""
    health = {state.position: state.health for state in run.states}
    for mouth in draft.mouths():
        entrance = draft.open_around(mouth)[0]
        for way, end in draft.tunnels_through(mouth):
            if draft.depth(end) - draft.depth(entrance) <= len(way) + 1 or entrance not in health:
                continue
            damage, foes = health[entrance] + draft.chance.randrange(3), list[Tile]()
            while damage > 0:
                roomy = damage < 2 * (len(way) - len(foes))
                foes.append(Tile.GOBLIN if roomy and draft.chance.random() < 0.5 else Tile.OGRE)
                damage += HEALTH_CHANGE[foes[-1]]
            if len(foes) <= len(way):
                posts = draft.chance.sample(way, len(foes))
                return dict.fromkeys(way, Tile.EMPTY) | dict(zip(posts, foes, strict=True))
    return {}


def _chamber(draft: Draft, mouth: Cell, foes: list[Tile], hoard: list[Tile]) -> Changes:
    """Digs a passage past `foes` to a room with `hoard`, or to a dead end if no room fits."""
    board, chance = draft.board, draft.chance
    way = draft.tunnel(mouth, lambda _: chance.random())
    if len(way) <= len(foes):
        return {}
    neck, (x, y) = way[: len(foes)], way[len(foes)]
    free = draft.rock & ~board.grown(sum(map(board.bit, neck[:-1]))) & ~board.bit(neck[-1])
    inside = way[len(foes) : len(foes) + len(hoard)]
    for _ in range(12):
        width, height = (chance.randint(1, draft.reach // 2) for _ in "xy")
        room = board.block(x - chance.randrange(width), y - chance.randrange(height), width, height)
        if not room & ~free and room.bit_count() > len(inside) and min(width, height) > 1:
            inside = sorted(board.cells(room), key=lambda c: abs(c[0] - x) + abs(c[1] - y))
    if len(inside) < len(hoard):
        return {}
    guarded = dict(zip(neck, foes, strict=True))
    return (
        dict.fromkeys(inside, Tile.EMPTY) | guarded | dict(zip(inside[::-1], hoard, strict=False))
    )
