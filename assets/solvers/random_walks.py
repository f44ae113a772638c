"""Walk at random until a walk wins. It needs only `step`, and its walks are still recorded."""

from random import Random


def solve(game):
    chance = Random(0)
    while True:
        state, route = game.start, ""
        while state.status == "running" and len(route) < 200:
            move = chance.choice("LRUD")
            state, route = game.step(state, move), route + move
        if game.is_goal(state):
            return route
