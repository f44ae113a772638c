from dataclasses import replace
from pathlib import Path

import pytest

from editor.features.playtests.formats import results
from editor.features.playtests.live.limits import Limits, RateLimit, Refusal
from editor.features.playtests.live.roster import PlayerRoster
from editor.formats.loaded import Pack
from tests.corpus import drawn_level
from tests.features.playtests.live.hosting import message

PACK = Pack((drawn_level("@gH"), drawn_level("@oooH"), drawn_level("..H")))
SMALL = Limits(3, 64_000, 3, 10, 4, 20, requests_a_second=1000)


@pytest.fixture
def roster():
    return PlayerRoster(PACK, Path("class"), SMALL)


def on_disk(file):
    return [(each.moves, each.outcome) for each in results.read(file.path.read_bytes()).attempts]


def test_a_win_is_decided_by_the_replay(roster):
    file = roster.take(message("a", ("1", 0, "RR", "left"), ("2", 1, "RRRR", "win")))
    assert on_disk(file) == [("RR", "win"), ("RRRR", "left")]


def test_an_attempt_grows_but_is_never_doubled_shortened_or_rewritten(roster):
    roster.take(message("a", ("1", 1, "R")))
    file = roster.take(message("a", ("1", 1, "RRZ"), ("1", 1, "RRZ")))
    for again in ("1", 1, "RRZ"), ("1", 1, "R"), ("1", 1, "RLRLR"), ("1", 0, "RRZR"):
        assert roster.take(message("a", again)) is None
    assert on_disk(file) == [("RRZ", "playing")]


def test_names_stay_text_and_apart_and_no_file_is_replaced(roster):
    Path("class").mkdir()
    Path("class/player 1.json").write_text("earlier")
    joined = [roster.take(message(key, name="../<b>\x1b")) for key in "ab"]
    assert [(each.results.player, each.results.player_id) for each in joined] == [
        ("../<b>\\x1b", key) for key in "ab"
    ]
    assert roster.take(message("b", name="../<b>\x1b")) is None
    assert [each.path.name for each in joined] == ["player 2.json", "player 3.json"]
    assert Path("class/player 1.json").read_text() == "earlier"


def test_a_late_message_does_not_undo_a_rename(roster):
    roster.take(message("a", name="Anne") | {"renames": 1})
    file = roster.take(message("a", ("1", 1, "R"), name="Ann"))
    assert (file.results.player, on_disk(file)) == ("Anne", [("R", "playing")])


def with_field(**changed):
    sent = message("a", ("9", 0, "R"))
    return sent | {"attempts": [sent["attempts"][0] | changed]}


REFUSED = {
    '"player" is missing': [[], None, message("../a"), message(7)],
    "renames must be": [message("a") | {"renames": count} for count in (-1, "1", None)],
    '"name" is missing': [message("a", name=None)],
    '"attempts" is missing': [message("a") | {"attempts": {}}],
    '"id" is missing': [message("a") | {"attempts": [3]}, with_field(id="")],
    '"moves" is missing': [with_field(moves="RX"), with_field(moves=""), with_field(moves="R\n")],
    "no such level": [with_field(level=level) for level in (2, 3, -1, True, [], "0")],
    "seconds must be": [with_field(seconds=value) for value in (-1, float("nan"), "1", 10**400)],
    "another player's": [with_field(id="theirs")],
    "40 characters in a name": [message("a", name="n" * 41)],
    "10 moves in an attempt": [with_field(moves="R" * 11)],
    "3 attempts in a request": [message("a", *((key, 0, "R") for key in "wxyz"))],
    "4 attempts a player": [message("a", *((key, 0, "R") for key in "xyz"))],
    "20 moves a player": [message("a", *((key, 0, "RL" * 5) for key in "xy"))],
    "full, at 3 players": [message("d")],
}


@pytest.mark.parametrize("cause", REFUSED)
def test_a_refusal_names_its_cause_and_changes_nothing(roster, cause):
    file = roster.take(message("a", ("1", 0, "R"), ("2", 0, "R")))
    roster.take(message("b", ("theirs", 0, "R")))
    roster.take(message("c"))
    for sent in REFUSED[cause]:
        with pytest.raises(Refusal, match=cause):
            roster.take(sent)
    assert (len(on_disk(file)), len(list(Path("class").iterdir()))) == (2, 3)


def test_an_attempt_that_could_not_be_written_is_taken_when_sent_again(roster):
    Path("class").write_text("in the way")
    with pytest.raises(Refusal, match="can't write the results"):
        roster.take(sent := message("a", ("1", 0, "RR")))
    Path("class").unlink()
    assert on_disk(roster.take(sent)) == [("RR", "win")]


def test_a_flood_is_refused_for_its_sender_alone_and_only_for_a_while():
    now = [0.0]
    limit = RateLimit(2, lambda: now[0])
    limit.spend("a", 8)
    with pytest.raises(Refusal, match="Too many"):
        limit.spend("a")
    limit.spend("b")
    now[0] = 0.5
    limit.spend("a")
    roster = PlayerRoster(PACK, Path("class"), replace(SMALL, requests_a_second=0.26))
    roster.take(message("a"))
    with pytest.raises(Refusal, match="Too many"):
        roster.take(message("a"))


def test_a_resumed_class_leaves_a_file_that_someone_has_written_in(roster):
    path = roster.take(message("a", ("1", 0, "R", "left"))).path
    path.write_text(noted := path.read_text().replace("{", '{"comment": "Needs help",', 1))
    (resumed := PlayerRoster(PACK, Path("class"), SMALL)).resume()
    file = resumed.take(message("a", ("1", 0, "R", "left"), ("2", 0, "RR", "win")))
    assert (path.read_text(), on_disk(file)) == (noted, [("R", "left"), ("RR", "win")])
