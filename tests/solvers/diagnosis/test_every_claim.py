"""Every sentence of a diagnosis is checked against a separate record of the script's calls."""

# ruff: noqa: E501

import random
import re
from collections import Counter

import editor
from tests.corpus import DATA, random_grid
from tests.solvers.samples import function_in

NUMBER, CELL = r"([\d,]+)", r"(\d+), (\d+)"


class Witness:
    """Stands between a script and its game, and keeps the way to each state that it hands out."""

    def __init__(self, game):
        self.game, self.start, self.exit, self.content = game, game.start, game.exit, game.content
        self.generated, self.expanded, self.noted, self.goals = [(game.start, "")], [], {}, []
        self.routes, self.expansions, self.steps = {id(game.start): ""}, 0, 0

    def _keep(self, state, move, after):
        self.routes[id(after)] = self.routes[id(state)] + move
        self.generated.append((after, self.routes[id(after)]))

    def successors(self, state):
        self.expansions += 1
        self.expanded.append((state, self.routes[id(state)]))
        for move, after in (children := self.game.successors(state)):
            self._keep(state, move, after)
        return children

    def step(self, state, move):
        if (after := self.game.step(state, move)) is not state:
            self.steps += 1
            self.expanded.append((state, self.routes[id(state)]))
            self._keep(state, move, after)
        return after

    def is_goal(self, state):
        self.goals += [self.routes[id(state)]] * (state.status == "win")
        return self.game.is_goal(state)

    def note(self, state, **figures):
        self.noted.setdefault(state, []).append(figures)
        self.game.note(state, **figures)


def moves_left(content):
    game = editor.Game(content)
    children, states = {}, [game.start]
    for state in states:
        if state not in children:
            children[state] = [after for _, after in game.successors(state)]
            states += children[state]
    left = {state: 0 for state in children if state.status == "win"}
    for moves in range(1, len(children)):
        nearer = [s for s in children if s not in left and any(c in left for c in children[s])]
        if not nearer:
            break
        left |= dict.fromkeys(nearer, moves)
    return left


def checks(seen, left, result):
    """Maps a pattern for each kind of sentence to a test of its figures."""
    best, route = left.get(seen.start), result["route"]
    on_best = lambda state, way: state in left and len(way) + left[state] == best  # noqa: E731
    followed = max((len(way) for state, way in seen.expanded if on_best(state, way)), default=0)
    wins = [len(way) for state, way in seen.generated if state.status == "win"]
    f_values = {each.get("f") for notes in seen.noted.values() for each in notes}
    expanded = Counter(state for state, _ in seen.expanded)

    def ways(among, x, y):
        """The lengths of the ways to each state on this tile that a shortest win needs next."""
        needed = {s for s in left if s.position == (x, y) and left[s] == best - followed - 1}
        return [[len(way) for state, way in among if state == each] for each in needed]

    return {
        rf"It finds a shortest win, of {NUMBER} moves?, in (?:{NUMBER} expansions?|.*steps?)": lambda n, e: (
            n == best == result["moves"] and (e or 0) == seen.expansions
        ),
        rf"It wins in {NUMBER} moves, but the shortest win takes {NUMBER} moves?": lambda n, m: (
            (n, m) == (result["moves"], best)
        ),
        rf"The search took {NUMBER} (expansion|step)s?": lambda n, unit: (
            n == getattr(seen, f"{unit}s")
        ),
        rf"It ends after {NUMBER} (expansion|step)s? without a win, and none is possible": lambda n, unit: (
            n == getattr(seen, f"{unit}s") and best is None
        ),
        r"It finds no route, but the level can be won": lambda: not route and best,
        rf"(?:It ends|The hero falls to the \w+) at {CELL}.*": lambda x, y: (
            result["status"] != "win"
        ),
        r"It follows no shortest win past the start": lambda: followed == 0 and best,
        rf"It follows no shortest win past move {NUMBER} of {NUMBER}": lambda n, m: (
            (n, m) == (followed, best)
        ),
        rf"The next state, at {CELL}, was never generated": lambda x, y: (
            [] in ways(seen.generated, x, y)
        ),
        rf"The next state, at {CELL}, was generated and never expanded": lambda x, y: any(
            made and not taken
            for made, taken in zip(
                ways(seen.generated, x, y), ways(seen.expanded, x, y), strict=True
            )
        ),
        rf"The next state, at {CELL}, was (\w+) only by a longer way, of {NUMBER} moves or more": lambda x, y, how, n: (
            n > followed + 1
            and n in [min(each, default=0) for each in ways(getattr(seen, how), x, y)]
        ),
        rf"The last move of a shortest win, move {NUMBER}, was among its successors, but it didn't return that route": lambda n: (
            n == best in wins and result["moves"] != best
        ),
        rf"A win of {NUMBER} moves? was among its successors, but it returned (no|a different) route": lambda n, what: (
            n in wins and bool(route) == (what != "no")
        ),
        rf"It reached the exit in {NUMBER} moves?, but returned (no route|a different route|that route backwards)": lambda n, what: (
            len(seen.goals[-1]) == n
            and bool(route) == (what != "no route")
            and ("backwards" in what) == (route == seen.goals[-1][::-1])
        ),
        rf"It reached the exit in {NUMBER} moves?, and went on as from any other state": lambda n: (
            any(state.status == "win" and len(way) == n for state, way in seen.expanded)
        ),
        rf"Its f was {NUMBER}, and the longer win's was {NUMBER}": lambda a, b: {a, b} <= f_values,
        rf"It took a state of f {NUMBER} while one of f {NUMBER} waited": lambda a, b: (
            a > b and {a, b} <= f_values
        ),
        r"It takes the highest f first": lambda: result["solver"] == "max_heap",
        rf"The heuristic overestimates at {CELL}: h is {NUMBER}, and a win is only {NUMBER} moves? away": lambda x, y, h, n: (
            h > n
            and any(
                s.position == (x, y) and left.get(s) == n and notes[0]["h"] == h
                for s, notes in seen.noted.items()
            )
        ),
        rf"The same state is (?:expanded|tried) twice.* first at {CELL}": lambda x, y: any(
            s.position == (x, y) and times > 1 for s, times in expanded.items()
        ),
        rf"Repeats make up {NUMBER} of the {NUMBER} expansions recorded": lambda n, m: (
            (n, m) == (seen.expansions - len(expanded), seen.expansions)
        ),
        rf"Repeats make up {NUMBER} of the {NUMBER} steps recorded": lambda n, m: (
            n < m == seen.steps
        ),
        r"Some searches, such as IDA\* and rollouts, repeat on purpose": lambda: (
            result["moves"] != best or not best
        ),
        r"Its search is not recorded.*|Get its next states.*": lambda: (
            not seen.expanded and result["expansions"] is None
        ),
    }


def test_on_random_levels():
    chance, used = random.Random(19), set()
    for path in sorted((DATA / "solvers").glob("*.py")):
        script = function_in(path)
        for _ in range(0 if path.stem == "cells_backwards" else 25):
            content = random_grid(chance, chance.randint(3, 5), 2, (1, 3, 0, 0, 1, 1, 1, 2)).rows()
            witnesses = []

            def solve(game, script=script, witnesses=witnesses):
                witnesses.append(Witness(game))
                return script(witnesses[0])

            result = editor.solve(content, solve, seconds=600) | {"solver": path.stem}
            table = checks(witnesses[0], moves_left(content), result)
            for sentence in (result["diagnosis"] or "").rstrip(".").split(". "):
                (pattern,) = (each for each in table if re.fullmatch(each, sentence))
                groups = re.fullmatch(pattern, sentence).groups()
                figures = [int(g.replace(",", "")) if g and g[0].isdigit() else g for g in groups]
                assert table[pattern](*figures), (path.name, content, sentence)
                used.add(pattern)
    assert len(used) >= 18
