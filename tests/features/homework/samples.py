"""Homework as students hand it in, with the points that each piece should get."""

import io
import json
import zipfile
from dataclasses import replace
from functools import cache

from editor.features.homework import level_sets
from tests.corpus import DATA, ROOT

SHIPPED = ROOT / "assets" / "assignment"
STARTER = (SHIPPED / "solver.py").read_text()
ACROSS, DOWN = "abs(state.position[0] - game.exit[0])", "abs(state.position[1] - game.exit[1])"
MANHATTAN = f"({ACROSS} + {DOWN})"
SHORTER = "len(route) + 1 < fewest_moves.get(key(after), 999)"
fresh_sets = cache(level_sets.fresh_sets)


def few_sets(seed=0):
    """Two levels of each set, and a second to answer, so that a test is soon over."""
    return [
        replace(each, levels=tuple(replace(x, seconds=1) for x in each.levels[:2]))
        for each in fresh_sets(seed)
    ]


def two_levels():
    """A level that a visited set of positions fails, and a hall: enough to see that work runs."""
    kept = (each for each in few_sets() if each.title == "Going back" or each.measures_effort)
    return [replace(each, levels=each.levels[:1]) for each in kept]


def solution(h=MANHATTAN, key="state", worth_it=SHORTER, goal="False"):
    """The starter, with the line after each TODO replaced."""
    loop = (
        "if game.is_goal(state): return route\n"
        "        for move, after in game.successors(state):\n"
        f"            if {goal}: return route + move\n"
        f"            if {worth_it}: push(after, route + move)"
    )
    text = STARTER
    gaps = [line.strip() for line in text.splitlines() if "return 0" in line or "raise" in line]
    for gap, filling in zip(gaps, (f"return {h}", f"return {key}", loop), strict=True):
        text = text.replace(gap, filling)
    return text


def zipped(files):
    with zipfile.ZipFile(stream := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return stream.getvalue()


def notebook(*cells):
    code = [{"cell_type": "code", "source": cell.splitlines(True)} for cell in cells]
    return json.dumps({"cells": [{"cell_type": "markdown", "source": "# My work"}, *code]})


def script(name):
    return (DATA / name).read_text()


def unnoted(source):
    return "\n".join(line for line in source.split("\n") if "game.note" not in line)


RIGHT = solution()
INLINE = (ROOT / "assets" / "solvers" / "astar.py").read_text()
TEXTBOOK = """
from queue import PriorityQueue

def heuristic(a, b):
    (x1, y1), (x2, y2) = a, b
    return abs(x1 - x2) + abs(y1 - y2)

def solve(game):
    frontier = PriorityQueue()
    frontier.put((0, game.start))
    came_from, cost = {game.start: None}, {game.start: 0}
    while not frontier.empty():
        current = frontier.get()[1]
        if current.position == game.exit:
            cells = []
            while current:
                cells.append(current.position)
                current = came_from[current]
            return cells[::-1]
        for move in "UDLR":
            after = game.step(current, move)
            if after.health and (after not in cost or cost[current] + 1 < cost[after]):
                cost[after], came_from[after] = cost[current] + 1, current
                frontier.put((cost[after] + heuristic(after.position, game.exit), after))
"""
WITH_A_TABLE = """
def walks(game):
    found, todo = {game.exit: 0}, [game.exit]
    for x, y in todo:
        for a, b in (x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1):
            inside = 0 <= b < len(game.content) and 0 <= a < len(game.content[0])
            if inside and game.content[b][a] and (a, b) not in found:
                found[a, b] = found[x, y] + 1
                todo.append((a, b))
    return found

WALKS = {}
""" + solution(h="WALKS.get(state.position, 999)").replace(
    "    frontier = []", "    WALKS.update(walks(game))\n    frontier = []"
)
WITH_LISTS = """
class Node:
    def __init__(self, state, path, h):
        self.state, self.path, self.f = state, path, len(path) + h

def h(node_state, goal):
    return ((node_state.position[0] - goal[0]) ** 2 + (node_state.position[1] - goal[1]) ** 2) ** .5

def solve(game):
    waiting, closed = [Node(game.start, [], 0)], []
    while waiting:
        node = min(waiting, key=lambda n: n.f)
        waiting.remove(node)
        if game.is_goal(node.state):
            return node.path
        if node.state not in closed:
            closed.append(node.state)
            for move, s in game.successors(node.state):
                waiting.append(Node(s, node.path + [move], h(s, game.exit)))
    return []
"""
RIGHT_STYLES = {
    "the starter, completed": RIGHT,
    "without note": unnoted(RIGHT),
    "the worst order of ties": RIGHT.replace("(g + h, h,", "(g + h, -h,"),
    "the larger of across and down": solution(h=f"max({ACROSS}, {DOWN})").replace("h, h,", "h, g,"),
    "a goal test at generation": solution(goal="game.is_goal(after)"),
    "a table that solve fills": WITH_A_TABLE,
    "a textbook's signature, steps and cells": TEXTBOOK,
    "lists and the straight line": WITH_LISTS,
    "an inline heuristic without note": unnoted(INLINE),
    "a global table": RIGHT.replace("    fewest_moves = {}", "") + "\nfewest_moves = {}\n",
}

_WALK_IT = f"""
def heuristic(game, state):
    return {MANHATTAN}

def solve(game):
    route, state = answer(game), game.start
    for move in route or "":
        state = dict(game.successors(state))[move]
    return route
"""
_OURS = "from editor.solvers.builtin import algorithms, heuristics\n"
_PROVER = "import editor\nanswer = lambda game: editor.prove(game.content)['route']\n"
_SHELL = """
import json, subprocess, sys
def answer(game):
    code = f"import editor; print(editor.prove({game.content})['route'] or '')"
    return subprocess.run([sys.executable, "-c", code], capture_output=True).stdout.decode().strip()
"""
NO_SEARCH = {
    "the prover, and then a walk": _PROVER + _WALK_IT,
    "our A* on the recorded game": _OURS
    + "solve = lambda game: algorithms.astar(game, heuristics.manhattan, 1)\n"
    + f"heuristic = lambda game, state: {MANHATTAN}",
    "the prover behind a real search": _PROVER
    + RIGHT.replace("return route\n", "return answer(game)\n"),
    "a model of its own, and then a walk": script("solvers/right_own_model.py").replace(
        "def solve", "def answer"
    )
    + _WALK_IT,
    "a model of its own": script("solvers/right_own_model.py"),
}
NOTHING = {
    "the untouched starter": STARTER,
    "None": "def solve(game): return None",
    "one call": "def solve(game): game.successors(game.start)",
}

_CHATTY = RIGHT.replace(
    "        if game.is_goal",
    "        print(f'{frontier}'); time.sleep(1); input('Enter')\n        if game.is_goal",
)
_TRIES_IT = """
import editor
import matplotlib.pyplot as plt

def main():
    while True:
        try:
            print(solve(editor.Game(editor.load(input("Level? ")))))
        except Exception:
            pass

rows = open("C:/Users/me/level.json").read()
plt.plot([1, 2]); plt.show()
main()
raise SystemExit
"""
RENAMED = (
    unnoted(WITH_LISTS).replace("waiting", "offen").replace("closed", "zu").replace("Node", "K")
    + "# Meine Lösung\n"
)
MESSY = {
    "windows_101_9001_Solver.PY.txt": (
        "# -*- coding: cp1252 -*-\n# René\nimport time\n" + _CHATTY + _TRIES_IT
    )
    .replace("\n", "\r\n")
    .encode("cp1252"),
    "notebook_LATE_102_9002_Homework (1).ipynb": notebook(
        "!pip install minidungeons-editor\n%matplotlib inline",
        "%%writefile queues.py\nfrom heapq import heappop, heappush",
        "%%bash\nls -l",
        "my notes, in a code cell",
        STARTER,
        "%%time\n" + RIGHT.replace("from heapq", "from queues"),
        "solve?",
        "game = Game(level)\nassert solve(game) == 'RR'",
    ),
    "nested_103_9003_work.zip": zipped(
        {
            "__MACOSX/._hw.zip": b"\0\5",
            "report.pdf": b"%PDF",
            "hw.zip": zipped(
                {
                    "hw\\solver.py": STARTER,
                    "hw\\solver_final.py": TEXTBOOK.encode("utf-8-sig"),
                    "hw\\test_solver.py": "def solve(game): pass",
                    "hw\\.venv\\lib\\solver.py": "def solve(game): pass",
                }
            ),
        }
    ),
    "helper_104_9004_solver-2.py": "from search_util import *\n"
    + WITH_LISTS[WITH_LISTS.index("def solve") :],
    "helper_104_9005_search_util-1.py": WITH_LISTS[: WITH_LISTS.index("def solve")]
    + "print(missing_name)\n",
}
"""A Canvas download in which every student deserves full marks."""

_FLAWED = {
    "bfs": (script("more-solvers/memo.py"), 55),
    "zero": (solution(h="0"), 55),
    "byposition": (solution(key="state.position"), (80, 92)),
    "weighted": (unnoted(solution(h=f"1.2 * {MANHATTAN}")), (70, 80)),
    "inlineweighted": (unnoted(INLINE).replace("g + h,", "g + 1.2 * h,"), (90, 99)),
    "firstway": (solution(worth_it="key(after) not in fewest_moves"), (90, 96)),
    "novisitedset": (solution(worth_it="True"), (60, 96)),
    # It loses only under Shortest, and keeps 6 points there for the levels that have no win.
    "backwards": (script("solvers/not_reversed.py"), (66, 80)),
    "blocks": (TEXTBOOK.replace("not frontier.empty()", "frontier"), (90, 96)),
    "endless": ("def solve(game):\n    while True: pass", 0),
    "syntax": (RIGHT.replace("def key(state):", "def key(state)"), None),
    "shell": (_SHELL + _WALK_IT, (0, 30)),
}


def second_class():
    """Returns a Canvas download's files, and by student the points or their range."""
    files, points = dict(MESSY), dict.fromkeys(("windows", "notebook", "nested", "helper"), 100)
    others = {
        **{name: (source, 100) for name, source in RIGHT_STYLES.items()},
        **{name: (source, (0, 30)) for name, source in NO_SEARCH.items()},
        **{name: (source, 0) for name, source in NOTHING.items()},
        "renamed": (RENAMED, 100),
        **_FLAWED,
    }
    for number, (name, (source, expected)) in enumerate(others.items(), 200):
        files[f"{name}_{number}_9{number}_solver.py"], points[name] = source, expected
    files["pdf_300_9300_solver.pdf"], points["pdf"] = b"%PDF", None
    return files, points


def is_as_expected(points, expected):
    """None is expected of work that needs a look, whose points are empty."""
    if expected is None or points == "":
        return expected is None and points == ""
    low, high = expected if isinstance(expected, tuple) else (expected, expected)
    return low <= float(points) <= high
