import json
from dataclasses import replace
from pathlib import Path

import pygame
import pytest

from editor.cli import main
from editor.formats import files, results
from editor.formats.loaded import Pack
from editor.ui.window.player_app import PlayerApp
from editor.workspace.campaign import Campaign, pack_title, playable_levels
from editor.workspace.storage import results_folder
from tests.corpus import drawn_level
from tests.driver import HeldWorker

LEVELS = [drawn_level("@gH"), drawn_level("*.@.ooo.H"), drawn_level("@..H")]


@pytest.fixture(autouse=True)
def _pack():
    Path("pack").mkdir()
    for number, level in enumerate(LEVELS, 1):
        files.save(
            replace(level, name=f"Room {number}", notes="A spoiler"), Path(f"pack/{number}.json")
        )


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
    assert "Room 1" in text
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


def test_two_games_at_once_do_not_write_over_each_other():
    games = [Campaign("pack", playable_levels("pack"), Path("r.json"), "") for _ in range(2)]
    for game, moves in zip(games, ("RR", "R"), strict=True):
        game.playtest.start(moves)
        game.leave()
    assert [attempts(game.path)[0][1] for game in games] == ["RR", "R"]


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
    app.menu("Help", "pack.shipped")
    campaign = app.dialog.campaign
    assert (campaign.index, Path(campaign.levels[0].file).name[:3]) == (0, "01-")
    assert not any(each.level.lesson for each in campaign.levels)


def test_a_pack_goes_by_its_own_name():
    for name, title in ("Five doors", "Five doors"), ("", "five"):
        files.save_pack(Pack((drawn_level("@.H"),), name), Path("five.json"))
        assert pack_title(Path("five.json"), playable_levels("five.json")) == title
