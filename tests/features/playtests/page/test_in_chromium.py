"""The exported page, in real Chromium at the size of a phone."""

import json
import random
from dataclasses import replace
from pathlib import Path

from editor.features.playtests.attempt_merging import ResultsFile, without_repeats
from editor.features.playtests.attempts import replayed
from editor.features.playtests.formats import page, results, results_code
from editor.formats import files
from editor.formats.loaded import Pack
from editor.game.rules import replay
from editor.game.tiles import Tile
from editor.workspace.viewing.playtest import Playtest, way_to
from tests.corpus import DATA, LEVELS, drawn_level, grid_of, random_grid
from tests.features.playtests.live.hosting import hosting
from tests.features.playtests.test_page import MARKUP
from tests.features.playtests.test_results_code import played

_DRAWN = {"Hall": ["@.g$H"], "Ogres": ["@ooo.", "*###H"], "Walk": ["@..", "#.H"]}
PACK = Pack(tuple(replace(drawn_level(*_DRAWN[name]), name=name) for name in _DRAWN), "Three")


def exported(pack=PACK, name="game.html"):
    Path(name).write_bytes(page.write(pack))
    return Path(name).absolute().as_uri()


def decoded(code):
    [(_, found)] = results_code.read_chat(code).codes
    return found


def summary(found):
    return [(each.name, each.moves, each.outcome) for each in found.attempts]


def test_the_page_s_rules_agree_with_step(phone):
    chance = random.Random(0)
    cases = [
        (grid_of(entry), route)
        for entry in LEVELS.values()
        for route in (entry["route"], (entry["proof"] or {}).get("route"))
        if route
    ]
    grids = [grid_of(entry) for entry in LEVELS.values()]
    grids += [random_grid(chance, chance.randint(2, 6), chance.randint(1, 6)) for _ in range(200)]
    playable = [grid for grid in grids if grid.count(Tile.PLAYER) == 1]
    cases += [(grid, "".join(chance.choices("LRUD", k=40))) for grid in playable]
    phone.open(exported())
    theirs = phone.run(
        """return JSON.stringify(JSON.parse(arguments[0]).map(([rows, route]) => {
          let state = startState(rows), met;
          return [...route].map((move) => {
            [state, met] = step(rows, state, move);
            return [state.x, state.y, state.health, state.status, state.taken.size, met];
          });
        }))""",
        json.dumps([(grid.digit_rows(), route) for grid, route in cases]),
    )
    ends = set()
    for (grid, route), steps in zip(cases, json.loads(theirs), strict=True):
        run = replay(grid, route)
        ends.add(run.end.status)
        assert steps == [
            [*state.position, state.health, state.status, len(state.taken), met]
            for state, met in zip(run.states[1:], run.events, strict=True)
        ], (grid.digit_rows(), route)
    assert (len(cases) > 1000, len(ends)) == (True, 3)

    logs = [(grid, "".join(chance.choices("LRUDZ", k=40))) for grid in playable[-200:]]
    walks = [(grid, cell) for grid in playable[-40:] for cell in grid.cells()]
    wins, lengths = phone.run(
        """const [logs, walks] = JSON.parse(arguments[0]);
        return [logs.map(([rows, log]) => replay(rows, log).status === "win"),
                walks.map(([rows, cell]) => wayTo(rows, startState(rows), ...cell).length)]""",
        json.dumps([[(grid.digit_rows(), rest) for grid, rest in each] for each in (logs, walks)]),
    )
    assert wins == [replayed(*each).won for each in logs]
    assert lengths == [len(way_to(Playtest(grid).run, cell)) for grid, cell in walks]


def test_a_round_by_touch_and_keys_comes_back_in_the_code_and_outlives_a_new_draft(phone):
    phone.open(exported() + "?player=Ann")
    assert phone.run("return document.documentElement.scrollWidth") == 360
    phone.tap_cell(4, 0)
    assert "in the way" in phone.text("#toast")
    phone.tap_cell(2, 0)
    phone.swipe("URR")
    assert "No win is shorter" in phone.text("#summary")
    phone.tap("#summary-main")
    phone.type("ddd")
    assert "The ogre took" in phone.text("#summary")
    phone.type("zrs")
    phone.reload()
    assert (phone.text("#level-name"), phone.text("#moves")) == ("Ogres", "1 move")
    phone.type("ndsd\n")
    assert "1 level still to win" in phone.text("#ending")
    phone.tap("#ending-back")
    sent = decoded(phone.code())
    assert (sent.player, sent.attempts[1].grid) == ("Ann", PACK.levels[1].grid)
    assert summary(sent) == [
        ("Hall", "RRRR", "win"),
        ("Ogres", "RRRZ", "restart"),
        ("Ogres", "D", "left"),
        ("Walk", "RDR", "win"),
    ]

    redrawn = replace(drawn_level("@gH"), name="Hall")
    phone.open(exported(Pack((redrawn, *PACK.levels[1:]), "Second draft"), "second.html"))
    phone.tap("#show-levels")
    assert "1 of 3 won · 1 changed" in phone.text("#levels")
    assert "Changed" in phone.text("#level-list li")
    assert "Best 3" in phone.text("#level-list li:last-child")
    phone.open(exported() + "?player=Bo")
    assert phone.run("return game.unwon().length") == 3


def test_the_page_s_code_fits_a_message_and_needs_no_compression_to_be_read(phone):
    phone.open(exported())
    stored = replace(
        played("Zoë 🎲", size=(16, 24)), player_id="d8c48c7010550bda65a6042a", renames=3
    )
    player = {"name": stored.player, "id": stored.player_id, "renames": stored.renames}
    listed = [
        {key: getattr(each, key) for key in ("name", "moves", "seconds", "outcome", "id")}
        | {"rows": each.grid.digit_rows()}
        for each in stored.attempts
    ]
    write = "return resultsCode(...JSON.parse(arguments[0]))", json.dumps([player, listed])
    code = phone.run(*write)
    assert (decoded(code), len(code) <= 2000) == (stored, True)
    phone.run("delete window.CompressionStream")
    assert decoded(phone.run(*write)) == stored


def test_names_stay_text_and_a_frame_without_storage_still_plays(phone):
    name = MARKUP.split()[0] + "<img src=x>"
    exported(Pack((replace(drawn_level("@H"), name=name, notes=MARKUP),), name))
    frame = '<iframe sandbox=allow-scripts width=340 height=600 src="game.html?player=%3Cb%3E">'
    Path("host.html").write_text(f'<meta name=viewport content="width=device-width">{frame}')
    phone.open(Path("host.html").absolute().as_uri())
    phone.driver.switch_to.frame(0)
    assert "won't keep your progress" in phone.text("#toast")
    phone.run("passDeadlines()")
    assert phone.text("#toast") == ""
    phone.touch((100, 300), (150, 300))
    phone.until(lambda: phone.text("#summary"))
    phone.run("showLevels(game); return showResults(game)")
    sent = decoded(phone.text("#results-code"))
    assert (sent.player, summary(sent)) == ("<b>", [(name, "R", "win")])
    assert (phone.text("#level-name"), phone.run("return document.images.length")) == (name, 0)


def test_a_phone_plays_live_and_catches_up_after_losing_the_network(phone):
    def on_disk():
        return results.read(path.read_bytes())

    path = Path("class/player 1.json")
    with hosting(PACK) as invitation:
        phone.open(invitation.url)
        phone.shows("Live")
        phone.set_offline(True)
        phone.shows("Offline")
        phone.swipe("RRRR")
        phone.tap("#summary-main")
        phone.swipe("R")
        phone.tap("#player-name")
        phone.type("Ann\n")
        assert on_disk().attempts == ()
        phone.set_offline(False)
        phone.until(lambda: on_disk().player == "Ann")
    assert summary(on_disk()) == [("Hall", "RRRR", "win"), ("Ogres", "R", "playing")]
    both = [ResultsFile(path, each) for each in (on_disk(), decoded(phone.code()))]
    assert [summary(each.results) for each in without_repeats(both)[0]] == [summary(on_disk())]


def test_progress_stored_by_a_released_page_goes_on_in_a_new_export(phone):
    released = DATA / "released" / "3"
    address = exported(files.load(released / "game.html").pack)
    stored = json.loads((released / "browser-storage.json").read_bytes())
    phone.open(address)
    phone.run("localStorage.clear(); Object.assign(localStorage, arguments[0])", stored)
    phone.open(address)
    assert phone.text("#level-name") == "Café"
    now, then = decoded(phone.code()), decoded((released / "code.txt").read_text())
    assert (now.player, summary(now)) == ("Zoë", summary(then))
    assert [each.id for each in now.attempts] == [each.id for each in then.attempts]
