"""A classroom's accidents with names, tabs and a shared browser, in real Chromium."""

import json
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from editor.features.playtests.formats import results, results_code
from editor.formats import files
from tests.corpus import DATA
from tests.features.playtests.live.hosting import hosting
from tests.features.playtests.page.test_in_chromium import PACK, decoded, exported, summary

WIN = ("Hall", "RRRR", "win")
ESCAPE = "\ue00c"  # This is WebDriver's code for the key.


def type_name(phone, name, field="#player-name", end="\n"):
    phone.tap(field)
    phone.run("document.activeElement.select()")
    phone.type(name + end)


def choose(phone, words):
    rows = phone.run("return [...openSheet().querySelectorAll('li')].map((row) => row.innerText)")
    [number] = [n for n, row in enumerate(rows, 1) if row.startswith(words)]
    phone.tap(f".sheet:not([hidden]) li:nth-child({number}) button")


def list_players(phone):
    phone.tap("#show-levels")
    phone.tap("#show-players")


def playing(phone):
    """Returns the name on show, and how many levels that player has won."""
    return phone.text("#player-name"), phone.run("return GAME.levels.length - game.unwon().length")


def codes(phone):
    found = [each for _, each in results_code.read_chat(phone.code()).codes]
    phone.tap("#results .close")
    return found


def at_the_host():
    found = (results.read(path.read_bytes()) for path in Path("class").glob("player*.json"))
    return {each.player: summary(each) for each in found}


@contextmanager
def duplicated_tab(phone, url=None):
    """Works in a new tab, which starts with a copy of this one's session, and then closes it."""
    driver, first = phone.driver, phone.driver.current_window_handle
    phone.run("window.open(arguments[0] ?? location.href)", url)
    driver.switch_to.window(phone.until(lambda: {*driver.window_handles} - {first}).pop())
    try:
        phone.until(lambda: phone.run("return document.querySelector('#level-name')?.innerText"))
        phone.wait_for_paint()
        yield
    finally:
        driver.close()
        driver.switch_to.window(first)


def test_two_pupils_take_turns_and_both_are_in_the_code(phone):
    phone.open(exported() + "?player=Ann")
    phone.type("dddd\ns")
    type_name(phone, "Bo", end="")
    phone.swipe("R")  # It only ends the typing.
    choose(phone, "Someone else")
    phone.reload()
    assert playing(phone) == ("Bo", 0)
    phone.type("d")
    list_players(phone)
    assert "Ann\n1 of 3 won · 2 attempts" in phone.text("#player-list")
    choose(phone, "Ann")
    assert (playing(phone), phone.text("#moves")) == (("Ann", 1), "1 move")
    ann, bo = codes(phone)
    assert (ann.player, summary(ann)) == ("Ann", [WIN, ("Ogres", "D", "playing")])
    assert (bo.player, summary(bo)) == ("Bo", [("Hall", "R", "playing")])

    type_name(phone, "Bo")
    phone.tap("#new-name .close")
    assert playing(phone) == ("Ann", 1)
    type_name(phone, "Bo")
    choose(phone, "Go on as Bo")
    assert [each.player_id for each in codes(phone)] == [bo.player_id, ann.player_id]


def test_namesakes_on_one_device_are_two_by_code_and_on_the_list(phone, cli):
    phone.open(exported() + "?player=Ann")
    phone.type("dddd")
    list_players(phone)
    # Two random ids could start alike.
    phone.run("randomId = (size) => (game.progress.id[0] === 'a' ? 'bb' : 'aa').repeat(size)")
    phone.tap("#new-player")
    phone.type("Ann\n")
    choose(phone, "Someone else")
    phone.type("d")
    list_players(phone)
    labels = [line for line in phone.text("#player-list").splitlines() if "#" in line]
    phone.tap("#players .close")
    Path("chat.txt").write_text(phone.code())
    out = cli("results", "game.html", "chat.txt", "--players", "--json")[1]
    won = {each["player"]: each["levels_won"] for each in map(json.loads, out.splitlines())}
    assert won == dict(zip(labels, (0, 1), strict=True))


def test_a_closed_sheet_gives_up_the_keyboard_at_once(phone):
    phone.open(exported() + "?player=Ann")
    list_players(phone)
    choose_and_look = (
        "const row = document.querySelector('#player-list button'); row.focus(); row.click();"
        "return document.activeElement.tagName"
    )
    assert phone.run(choose_and_look) == "BODY"


def test_a_code_that_is_slow_to_make_neither_reopens_its_sheet_nor_replaces_a_newer_one(phone):
    phone.open(exported())
    phone.type("d")
    still_open, code = phone.run(
        """const [make, waiting] = [resultsCode, []];
        resultsCode = (...given) => new Promise((done) => waiting.push(() => done(make(...given))));
        const older = showResults(game);
        game.progress.attempts = [{...game.attempt, moves: "RRR"}];
        game.device.load = () => {};
        const newer = showResults(game);
        showSheet(null);
        for (const each of [newer, older]) { waiting.pop()(); await each; }
        return [openSheet() !== null, byId("results-code").value];"""
    )
    assert (still_open, summary(decoded(code))) == (False, [("Hall", "RRR", "playing")])


def test_a_name_typed_in_a_sheet_is_asked_about_when_escape_closes_it(phone):
    phone.open(exported() + "?player=Ann")
    phone.type("d")
    phone.code()
    type_name(phone, "Bo", "#results-name", end=ESCAPE)
    choose(phone, "Someone else")
    assert playing(phone) == ("Bo", 0)


def test_the_host_gets_what_an_earlier_pupil_could_not_send(phone):
    with hosting(PACK) as invitation:
        phone.open(invitation.url + "?player=Ann")
        phone.set_offline(True)
        phone.shows("Offline")
        phone.type("dddd")
        type_name(phone, "Bo")
        choose(phone, "Someone else")
        phone.type("d")
        phone.open("about:blank")
        phone.set_offline(False)
        phone.open(invitation.url)
        phone.until(lambda: at_the_host() == {"Ann": [WIN], "Bo": [("Hall", "R", "playing")]})
    phone.shows("Offline")  # The sheet's words change with this, and move its buttons.
    hosted = {
        results.read(path.read_bytes()).player_id for path in Path("class").glob("player*.json")
    }
    assert hosted == {each.player_id for each in codes(phone)}


def test_a_name_that_is_corrected_on_a_link_or_in_it_keeps_the_progress(phone):
    phone.open(exported() + "?player=An")
    phone.type("dddd")
    phone.code()
    type_name(phone, "Ann", "#results-name")
    choose(phone, "Rename An")
    assert decoded(phone.until(lambda: phone.text("#results-code"))).player == "Ann"
    phone.reload()
    assert playing(phone) == ("Ann", 1)
    phone.open(exported() + "?player=Anne")
    choose(phone, "Rename Ann")
    for name in "Anne", "An":
        phone.run("sessionStorage.clear()")
        phone.open(f"{exported()}?player={name}")
        assert playing(phone) == ("Anne", 1)
    phone.open(exported() + "?player=Bo")
    choose(phone, "Someone else")
    phone.reload()
    assert (playing(phone), phone.text("#new-name")) == (("Bo", 0), "")


def test_going_back_shows_the_name_of_whoever_plays_now(phone):
    phone.open(exported())
    type_name(phone, "Ann")
    phone.type("dddd")
    phone.open(exported() + "?player=Bo")
    choose(phone, "Someone else")
    phone.driver.back()
    phone.wait_for_paint()
    assert playing(phone) == ("Bo", 0)


def test_a_reload_goes_on_in_the_second_of_two_levels_with_one_name(phone):
    phone.open(exported(replace(PACK, levels=tuple(replace(x, name="Room") for x in PACK.levels))))
    phone.type("nd")
    phone.reload()
    assert (phone.text("#level-place"), phone.text("#moves")) == ("Level 2 of 3", "1 move")


def test_an_older_tab_does_not_undo_a_rename(phone):
    with hosting(PACK) as invitation:
        phone.open(invitation.url + "?player=An")
        with duplicated_tab(phone):
            type_name(phone, "Ann")
            choose(phone, "Rename An")
            phone.until(lambda: "Ann" in at_the_host())
        phone.until(lambda: phone.text("#player-name") == "Ann")
        phone.type("dddd")
        phone.until(lambda: [WIN] in at_the_host().values())
        assert at_the_host() == {"Ann": [WIN]}
    assert decoded(phone.code()).player == "Ann"


def test_a_duplicated_tab_does_not_lose_a_win(phone):
    both = [("Hall", "RRZRRR", "win"), ("Hall", "RLRLRLR", "playing")]
    with hosting(PACK) as invitation:
        phone.open(invitation.url + "?player=Ann")
        phone.type("ddz")
        with duplicated_tab(phone):
            phone.type("ddd")
        phone.until(lambda: phone.run("return game.progress.wentOnElsewhere(game.attempt)"))
        phone.type("adadad")
        phone.until(lambda: at_the_host() == {"Ann": both})
    assert summary(decoded(phone.code())) == both


def test_closing_the_tab_keeps_the_last_moves(phone):
    with hosting(PACK) as invitation:
        # The host's notice keeps the tab's process alive, which Chromium ends if it is slow.
        phone.open(invitation.url + "x")
        with duplicated_tab(phone, invitation.url + "?player=Ann"):
            phone.shows("Live")
            # The sender's next turn never comes.
            phone.until(lambda: phone.run("game.sender.send = () => {}; return !game.sender.busy"))
            phone.type("ddd")
        phone.until(lambda: at_the_host() == {"Ann": [("Hall", "RRR", "playing")]})
        phone.open(invitation.url)
        assert phone.text("#moves") == "3 moves"


def test_a_player_whom_a_released_page_left_behind_is_back_with_every_attempt(phone):
    released = DATA / "released" / "3"
    address = exported(files.load(released / "game.html").pack)
    stored = json.loads((released / "shared-browser-storage.json").read_bytes())
    phone.open(address)
    phone.run(
        "localStorage.clear(); sessionStorage.clear(); Object.assign(localStorage, arguments[0])",
        stored,
    )
    phone.open(address)
    then = results_code.read_chat((released / "shared-browser-codes.txt").read_text()).codes
    assert {each.player: each.attempts for each in codes(phone)} == {
        each.player: each.attempts for _, each in then
    }
    assert playing(phone) == ("Bo", 0)
    list_players(phone)
    choose(phone, "Zoë")
    assert playing(phone) == ("Zoë", 1)
