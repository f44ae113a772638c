import json
import shutil
from dataclasses import replace
from pathlib import Path

import pygame
import pytest

from editor.cli import main
from editor.features.playtests.campaign import Campaign, pack_title, read_for_play
from editor.features.playtests.formats import results
from editor.features.playtests.formats.results_code import read_chat
from editor.features.playtests.results_log import usual_results_file
from editor.features.playtests.ui.player_app import PlayerApp
from editor.formats import files
from editor.formats.loaded import Pack
from editor.ui.kit.clipboard import clipboard
from editor.workspace.storage.folders import results_folder
from tests.corpus import drawn_level, save_pack
from tests.driver import HeldWorker
from tests.features.playtests.players import save

LEVELS = [drawn_level("@gH"), drawn_level("*.@.ooo.H"), drawn_level("@..H")]


@pytest.fixture(autouse=True)
def _pack():
    Path("pack").mkdir()
    for number, level in enumerate(LEVELS, 1):
        files.save(
            replace(level, name=f"Room {number}", notes="A spoiler", intro=f"Welcome {number}"),
            Path(f"pack/{number}.json"),
        )


def playable_levels(pack):
    return read_for_play(pack)[0]


def game(player="", path="r.json"):
    return Campaign("pack", playable_levels("pack"), Path(path), player)


def playing(start):
    app = start()
    app.menu("File", "pack.play")
    app.type("pack")
    app.press("Enter")
    return app


def attempts(path=None):
    stored = results.read((path or results_folder() / "pack-results.json").read_bytes())
    return [(each.name, each.moves, each.outcome) for each in stored.attempts]


def test_a_pack_is_the_game_alone_and_every_attempt_is_kept(start):
    app = playing(start)
    app.finish_work()
    text = app.text()
    assert ("Room 1" in text, "Welcome 1" in text, "Welcome 2" in text) == (True, True, False)
    assert str(results_folder()) in text
    assert not [word for word in ("spoiler", "Hint", "shortest", "Solve", "rules") if word in text]
    app.press("Right", "Right", "Z", "Enter")
    app.walk("RRRR")
    app.press("Z", "R", "Up", "Left", "N", "N")
    assert "2 levels still to win" in app.text()
    assert attempts() == [
        ("Room 1", "RR", "win"),
        ("Room 2", "RRRRZ", "restart"),
        ("Room 2", "L", "left"),
    ]


def test_a_kill_loses_at_most_two_seconds_and_progress_is_kept(start):
    app = playing(start)
    app.press("Right", "Right", "Enter", "Left")
    app.run_for(1.5)
    assert attempts()[-1] == ("Room 2", "L", "playing")
    campaign = playing(start).dialog.campaign
    assert (campaign.index, campaign.won, attempts()[-1]) == (1, {0}, ("Room 2", "L", "left"))


def test_two_games_at_once_share_one_file_and_each_attempt_is_in_it_once():
    first = game()
    first.playtest.start("R")
    first.update(1.5)
    second = game()
    for each in first, second:
        each.playtest.start("RR")
        each.go_on()
    second.go_on()
    second.playtest.start("RRR")
    second.leave()
    first.leave()
    wins = [("Room 1", "RR", "win")] * 2 + [("Room 3", "RRR", "win")]
    assert (list(Path().glob("r*.json")), attempts(Path("r.json"))) == ([Path("r.json")], wins)
    assert (first.won, game().won) == ({0, 2}, {0, 2})


def test_the_wins_in_a_file_that_an_earlier_release_forked_are_kept():
    save("r.json", "Blue", (LEVELS[0], "RR", "win"))
    save("r-2.json", "Blue", (LEVELS[0], "RR", "win"), (LEVELS[2], "RRR", "win"))
    save("r-3.json", "Red", (LEVELS[1], "R", "win"))
    assert (game("Blue").won, len(attempts(Path("r.json")))) == ({0, 2}, 1)


def test_a_file_that_is_removed_or_replaced_during_a_game_loses_nothing():
    campaign = game()
    campaign.playtest.start("RR")
    campaign.go_on()
    Path("r.json").unlink()
    campaign.go_on()
    assert len(attempts(Path("r.json"))) == 1
    Path("r.json").write_text("My shopping list")
    campaign.leave()
    assert (Path("r.json").read_text(), len(attempts(campaign.path))) == ("My shopping list", 1)


@pytest.mark.parametrize(("keys", "index"), [("N", 1), ("N N", 2), ("N N N", 0), ("N Left N", 2)])
def test_the_next_start_is_past_the_skipped_levels(start, keys, index):
    playing(start).press(*keys.split(), "Esc")
    assert playing(start).dialog.campaign.index == index


@pytest.mark.parametrize(
    "players",
    [
        [("long " * 13, "Blue"), ("long " * 13, ""), ("long " * 13, "Red")],
        [("long " * 13, ""), ("long " * 13, "Blue")],
        [("week", "Blue"), ("week blue", ""), ("week", "blue"), ("week", "?"), ("week", "")],
    ],
)
def test_nobody_continues_anothers_file(players):
    paths = [game(name, usual_results_file(title, name)).path for title, name in players]
    assert len(set(paths)) == len(players)
    paths[0].unlink()
    assert [usual_results_file(*each) for each in players] == paths


def test_the_last_win_leads_to_the_ending_in_any_order(start):
    files.save(replace(drawn_level("@H"), name="Room 2"), Path("pack/2.json"))
    app = playing(start)
    app.press("N", "Right", "Enter", "Right", "Right", "Right", "Enter")
    assert "1 level still to win" in app.text()
    app.press("Enter", "Right", "Right")
    assert app.app.title == "Room 1 – pack"
    app.press("Enter")
    assert ("You won them all!" in app.text(), app.app.title) == (True, "pack")
    app.press("Enter", "Right", "Right", "Enter")
    assert app.app.title == "Room 2 – pack"


def block(folder):
    """Makes the folder unwritable, even for an administrator."""
    shutil.rmtree(folder, ignore_errors=True)
    folder.parent.mkdir(exist_ok=True)
    folder.write_text("")


def test_play_fails_and_says_where_the_attempts_are_if_writing_stops_working(capsys, monkeypatch):
    def run_pack(campaign, _):
        block(results_folder())
        campaign.playtest.start("RR")
        campaign.leave()
        return 0

    monkeypatch.setattr("editor.features.playtests.ui.player_app.run_pack", run_pack)
    assert main(["play", "pack"]) == 2
    out, err = capsys.readouterr()
    assert (out, "couldn't be written" in err) == ("", True)
    spare = err.partition("They are in ")[2].rpartition(" instead")[0]
    assert attempts(Path(spare)) == [("Room 1", "RR", "win")]
    assert main(["play", "pack"]) == 2
    assert "--results FILE" in capsys.readouterr().err


def test_a_failed_write_is_tried_again_and_told_on_leaving(start):
    app = playing(start)
    block(results_folder())
    app.press("Right", "Right")
    assert "can't be written" in app.text()
    results_folder().unlink()
    app.run_for(1.2)
    assert attempts() == [("Room 1", "RR", "win")]
    block(results_folder())
    app.press("Esc")
    assert "They are in" in app.dialog.text


def test_levels_that_cannot_be_played_are_named(start, capsys, monkeypatch):
    for name, row in {"b": "..H", "c": "@@H", "d": "@.."}.items():
        files.save(replace(drawn_level(row), name=name), Path(f"pack/{name}.json"))
    monkeypatch.setattr("editor.features.playtests.ui.player_app.run_pack", lambda *_: 0)
    warnings = [
        "“b” is unplayable, so the game leaves it out: it has no player",
        "“c” is unplayable, so the game leaves it out: it has 2 players",
        "“d” can't be won: it has no exit",
    ]
    for command in ["pack", "all.json", "pack"], ["play", "all.json"]:
        assert main(command) == 0
        lines = capsys.readouterr().err.splitlines()
        assert [line.partition("note: ")[2] for line in lines] == warnings
    Path("pack/torn.json").write_text("{")
    app = playing(start)
    assert all(each in app.dialog.text for each in [*warnings, "torn.json"])
    app.press("Enter")
    assert len(app.dialog.campaign.levels) == 4


@pytest.mark.parametrize(
    ("target", "cause"), [("pack/1.json", "not a results file"), ("r.json", "the results of first")]
)
def test_no_other_file_is_taken_for_the_results(capsys, target, cause):
    Campaign("pack", playable_levels("pack"), Path("r.json"), "first")
    before = Path(target).read_bytes()
    assert main(["play", "pack", "--results", target, "--player", "second"]) == 2
    assert (cause in capsys.readouterr().err, Path(target).read_bytes()) == (True, before)


def test_the_players_own_window_holds_no_name_or_path_but_the_one_given(start):
    driver = start()
    campaign = Campaign(
        "pack", playable_levels(str(Path("pack").absolute())), Path("r.json"), "tester"
    )
    driver.app.close()
    driver.app = PlayerApp(campaign, driver.settings, lambda _: HeldWorker())
    driver.press("Right")
    driver.post(pygame.QUIT)
    driver.frame()
    assert (driver.app.shell.running, attempts(Path("r.json"))) == (
        False,
        [("Room 1", "R", "left")],
    )
    assert json.loads(text := Path("r.json").read_text())["player"] == "tester"
    assert Path.cwd().name not in text


def test_the_shipped_pack_starts_on_its_first_level(start):
    app = start()
    app.menu("File", "pack.shipped")
    campaign = app.dialog.campaign
    assert (campaign.index, Path(campaign.levels[0].file).name[:3]) == (0, "01-")
    assert not any(each.level.lesson for each in campaign.levels)
    app.press("N")
    assert app.app.title == "Too Many Ogres – The level pack"


def test_a_pack_goes_by_its_own_name():
    for name, title in ("Five doors", "Five doors"), ("", "five"):
        save_pack(Pack((drawn_level("@.H"),), name), Path("five.json"))
        assert pack_title(Path("five.json"), playable_levels("five.json")) == title


def test_a_name_is_asked_for_without_blocking_play_and_is_there_next_time(start):
    app = playing(start)
    app.press("Right", "Right", "Enter")
    app.fill("pack.name", "Ann")
    app.press("R", "N", "Enter", "Left")
    assert app.app.title == "Room 2 – pack"
    app.click("pack.send")
    app.press("Right", "Enter", "Esc", "Esc")
    [(_, sent)] = read_chat(clipboard.get()).codes
    assert (sent.player, [each.moves for each in sent.attempts]) == ("Ann", ["RR", "L"])
    again = playing(start).dialog.campaign
    assert (again.won, again.log.results.player) == ({0}, "Ann")
    assert usual_results_file("pack", "Ann") == again.path != usual_results_file("pack", "Bo")


def turn(app, name, *answer):
    app.fill("pack.name", name)
    app.press("Enter")
    assert "Rename, or someone else?" in app.text()
    app.press(*answer) if answer else app.click("summary.same")
    campaign = app.dialog.campaign
    return campaign.log.results.player, campaign.won


def test_a_name_that_replaces_another_is_a_correction_or_someone_else(start):
    app = playing(start)
    app.fill("pack.name", "An")
    app.press("Enter", "Right", "Right", "Enter")
    assert turn(app, "Bo", "Left", "Esc") == turn(app, "", "Esc") == ("An", {0})
    assert turn(app, "Ann") == ("Ann", {0})
    assert turn(app, "Bo", "Enter") == ("Bo", set())
    app.press("N", "N", "Right", "Right", "Right")
    assert turn(app, "Bob") == ("Bob", {2})
    assert turn(app, "", "Enter") == ("", set())
    app.press("Esc")
    app = playing(start)
    assert (app.dialog.campaign.won, turn(app, "Bob", "Enter")) == ({0}, ("Bob", {2}))
    stored = [results.read(path.read_bytes()) for path in results_folder().glob("*.json")]
    assert sorted((each.player, len(each.attempts)) for each in stored if each.attempts) == [
        ("Ann", 1),
        ("Bob", 1),
    ]
    assert len({each.player_id for each in stored}) == 3

    draft = game(path=usual_results_file("second draft", ""))
    wins = {draft.log.results.player: set(draft.won)}
    for name in {"Ann", "Bob"} - {*wins}:
        draft.hand_over(name)
        wins[name] = draft.won
    assert (wins["Ann"], wins["Bob"]) == ({0}, {2})


def test_the_turn_stays_with_a_player_whose_attempts_cannot_be_written(start):
    app = playing(start)
    app.fill("pack.name", "Ann")
    app.press("Enter")
    block(results_folder())
    app.press("Right", "Right")
    assert (turn(app, "Bo", "Enter"), "can't be written" in app.text()) == (("Ann", {0}), True)


def test_a_name_typed_in_one_of_two_windows_keeps_them_on_one_file():
    first, second = game(), game()
    first.rename("Ann")
    second.playtest.start("RR")
    second.leave()
    first.leave()
    stored = results.read(Path("r.json").read_bytes())
    assert (second.path.name, stored.player, len(stored.attempts)) == ("r.json", "Ann", 1)


@pytest.mark.parametrize("title", ["pack", "second draft"])
def test_a_new_draft_keeps_the_other_wins_and_marks_what_changed(start, title):
    app = playing(start)
    app.press("Right", "Right", "Enter", "N", "Right", "Right", "Right", "Esc")
    files.save(replace(drawn_level("@.gH"), name="Room 1"), Path("pack/1.json"))
    Path("pack").rename(title)
    app.menu("File", "pack.play")
    app.type(str(Path(title).absolute()))
    app.press("Enter")
    campaign = app.dialog.campaign
    assert (campaign.won, campaign.changed, campaign.index) == ({2}, {0}, 0)
    assert "This level has changed" in app.text()
    assert len(campaign.results_so_far().attempts) == 2


@pytest.mark.parametrize("way", ["Esc", "quit", "signal", "resize"])
def test_a_name_being_typed_is_kept_however_its_field_is_left(start, way):
    app = playing(start)
    campaign = app.dialog.campaign
    app.fill("pack.name", "Kim")
    {
        "Esc": lambda: app.press("Esc", "Esc"),
        "quit": lambda: (app.post(pygame.QUIT), app.frame()),
        "signal": app.app.close,
        "resize": lambda: (app.resize((720, 880)), app.press("Enter")),
    }[way]()
    assert campaign.log.results.player == "Kim"
    assert "Discard" not in app.text()
