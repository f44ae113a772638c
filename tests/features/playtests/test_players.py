"""A player is known by their id, and the name is only a label."""

import json
import random
import shutil
from dataclasses import replace
from itertools import permutations
from pathlib import Path

import pytest

from editor.features.playtests.campaign import Campaign, read_for_play
from editor.features.playtests.formats import results, results_code
from editor.features.playtests.formats.results import Attempt, Results
from editor.features.playtests.results_loader import load_results
from editor.features.playtests.results_log import usual_results_file
from editor.formats import files
from editor.formats.loaded import Pack
from tests.corpus import DATA, drawn_level, save_pack
from tests.features.playtests.ui.test_results import drop

RELEASED = DATA / "released" / "3"
WALK, HALL = (replace(drawn_level(row), name=row) for row in ("@.H", "@..H"))


@pytest.fixture(autouse=True)
def _pack(_scratch_folder):
    save_pack(Pack((WALK, HALL)), Path("pack.json"))


def attempt(key, moves="RR", level=WALK):
    return Attempt(level.grid, level.name, moves, len(moves), "left", key)


def sent(path, name, player_id, *attempts, renames=0):
    """Writes a code if the path ends in .txt, and otherwise a results file."""
    made = Results(name, attempts, player_id=player_id, renames=renames)
    is_code = path.endswith(".txt")
    Path(path).write_bytes(results_code.write(made).encode() if is_code else results.write(made))
    return path


def listed(cli, *paths):
    out = cli("results", "pack.json", *paths, "--players", "--json")[1]
    return {each["player"]: each["attempts"] for each in map(json.loads, out.splitlines())}


def test_namesakes_are_two_and_a_renamed_player_is_one_under_the_latest_name(cli):
    paths = [
        sent("1.json", "Ann", "aaaa1", attempt("a0")),
        sent("2.txt", "Ann", "bbbb1", attempt("b0", "R"), attempt("b1", "R", HALL)),
        sent("3.txt", "Bo", "cccc1", attempt("c0"), renames=1),
        sent("4.json", "Zob", "cccc1", attempt("c1"), attempt("c2", "RRR", HALL)),
        sent("5.json", "Cy", "dddd1"),
        sent("6.json", "", "eeee1"),
    ]
    assert cli("results", "pack.json", *paths)[1].splitlines()[2:] == [
        "4 players:",
        "  Ann #aaaa: tried 1 level and won 1, in 1 attempt",
        "  Ann #bbbb: tried 2 levels and won 0, in 2 attempts",
        "  Bo: tried 2 levels and won 2, in 3 attempts",
        "  Cy: no attempts",
    ]
    cli("results", "pack.json", *paths, "--players", "--csv", "who.csv")
    assert Path("who.csv").read_text("utf-8-sig").splitlines()[3] == "Bo,Bo,cccc1,3,2,2"


def test_results_without_an_id_go_by_name_unless_two_players_have_it(cli):
    older = [sent(f"old{n}.json", "Ann", "", attempt(f"o{n}", "R" * n)) for n in (1, 2)]
    one, other = (sent(f"{key}.txt", "Ann", key * 4, attempt(key)) for key in "ab")
    assert listed(cli, *older) == {"Ann": 2}
    assert listed(cli, *older, one) == {"Ann": 3}
    assert listed(cli, *older, one, other) == {"Ann #aaaa": 1, "Ann #bbbb": 1, "Ann (old1)": 2}


def test_namesakes_whom_a_released_host_numbered_stay_two_when_one_also_sends_a_code(cli):
    shutil.copytree(RELEASED / "namesakes", ".", dirs_exist_ok=True)
    save_pack(files.load(RELEASED / "game.html").pack, Path("pack.json"))
    paths = ["player 1.json", "player 2.json", "chat.txt"]
    for order in permutations(paths):
        assert listed(cli, *order) == {"Ann": 1, "Ann (2)": 1}
    [again] = results.read(Path("player 2.json").read_bytes()).attempts
    pasted = sent("pasted.json", "Ann", "", again, replace(again, id="more"))
    assert listed(cli, *paths, pasted) == {"Ann": 1, "Ann (2)": 2}
    later = sent("later.txt", "Ann", "bbbb1", again, replace(again, id="new"))
    assert listed(cli, *paths, later) == {"Ann #bbbb": 2, "Ann (player 1)": 1}


def test_a_released_desktop_file_goes_on_whole_and_is_one_player_with_its_older_copy(cli):
    save_pack(files.load(RELEASED / "game.html").pack, Path("pack.json"))
    old = shutil.copy(RELEASED / "play-results.json", "old.json")
    path = Path(shutil.copy(old, "mine.json"))
    campaign = Campaign("", read_for_play("pack.json")[0], path, "")
    campaign.rename("Zoe")
    then, now = (results.read(Path(each).read_bytes()) for each in (old, path))
    assert (then.player, len(then.attempts), campaign.won) == ("Zoë", 2, {0})
    assert (now.attempts, then.player_id, len(now.player_id)) == (then.attempts, "", 24)
    assert listed(cli, old, "mine.json") == {"Zoe": 2}


def test_the_results_screen_lists_everyone(start):
    app = start(WALK)
    drop(
        app,
        sent("1.json", "Ann", "aaaa1", attempt("a0")),
        sent("2.txt", "Ann", "bbbb1", attempt("b0", "R", HALL)),
        sent("3.json", "Cy", "cccc1"),
    )
    app.click("fold.Who played")
    for words in "Ann #bbbb", "won 1 of 1 tried", "won 0 of 1 tried", "Cy", "no attempts":
        assert words in app.text()


def random_class(chance, with_ids):
    """Writes overlapping parts of three players' attempts, under names that collide and change."""
    made = {
        who: [
            attempt(f"{who}{n}", "R" * chance.randint(1, 3), chance.choice([WALK, HALL]))
            for n in range(4)
        ]
        for who in "abc"
    }
    paths, truth = [], {}
    for number in range(4):
        who, start = chance.choice("abc"), chance.randrange(3)
        part = made[who][start : chance.randint(start + 1, 4)]
        truth.setdefault(who, set()).update(part)
        part[-1] = replace(part[-1], moves=part[-1].moves[: chance.randint(1, 3)])
        age = 2 if with_ids else chance.randrange(3)
        part = part if age else [replace(each, id="") for each in part]
        path, name = f"{number}.{chance.choice(['txt', 'json'])}", chance.choice(["Ann", "Bo", ""])
        paths.append(sent(path, name, who * (age == 2), *part, renames=chance.randrange(2)))
    return paths, sorted(map(len, truth.values()))


@pytest.mark.parametrize("with_ids", [True, False])
def test_nothing_depends_on_the_order_of_the_files(cli, with_ids):
    chance = random.Random(0)
    for round_ in range(25):
        paths, truth = random_class(chance, with_ids)
        orders = list(permutations(paths))
        first, *rest = (load_results((), tuple(map(Path, order))) for order in orders)
        for other in rest:
            assert replace(other, files=()) == replace(first, files=())
            assert (list(other.players), list(other.levels)) == ([*first.players], [*first.levels])
        if with_ids:
            assert sorted(each.attempts for each in first.players.values()) == truth
        if round_ < 3:
            tried = chance.sample(orders, 3)
            assert len({cli("results", "pack.json", *order) for order in tried}) == 1


def test_the_desktop_game_keeps_one_id_through_windows_renames_and_packs():
    def game(title, name):
        return Campaign(title, read_for_play("pack.json")[0], usual_results_file(title, name), name)

    def coded(campaign):
        [(_, found)] = results_code.read_chat(results_code.write(campaign.results_so_far())).codes
        return found.player, found.player_id, found.renames

    first, second = game("pack", ""), game("pack", "")
    known = first.log.results.player_id
    first.rename("An")
    first.rename("Ann")
    second.leave()
    assert coded(first) == coded(second) == coded(game("pack", "")) == ("Ann", known, 2)
    assert results.read(first.path.read_bytes()).player_id == known != ""
    assert coded(game("pack", "Bo"))[1] == coded(game("another", "Bo"))[1] != known
