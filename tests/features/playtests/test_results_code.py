import json
import quopri
import random
import textwrap
import zlib
from dataclasses import replace
from pathlib import Path

import pytest

from editor.cli import main
from editor.features.playtests.formats import results, results_code
from editor.features.playtests.formats.results import Attempt, Results
from editor.features.playtests.formats.results_code import Chat, read_chat, write
from editor.features.playtests.results_files import is_chat
from editor.features.playtests.ui.state import ResultsState
from editor.formats import files
from editor.formats.loaded import Pack
from editor.ui.kit.clipboard import clipboard
from editor.workspace.storage.folders import results_folder
from tests.corpus import LEVELS, drawn_level, level_of, save_pack
from tests.features.playtests.players import wander

ROOM = replace(drawn_level("@gH"), name="Room")


def played(player, count=30, size=(8, 12), most=150, seed=0):
    """The players wander at random, so their attempts compress worse than people's would."""
    chance = random.Random(seed)
    fitting = (level_of(each) for each in LEVELS.values() if each["route"])
    grids = chance.sample([each.grid for each in fitting if each.grid.size == size], 5)
    attempts = []
    for n in range(count):
        moves, seconds = wander(grids[n % 5], chance, most=most), chance.randrange(2000) / 10
        key = f"{seed:012x}{n:x}"
        attempts.append(Attempt(grids[n % 5], f"Level {n % 5}", moves, seconds, "restart", key))
    return Results(player, tuple(attempts))


ANN, BO = played('Ann "<é>_*\n\0\ud800'), played("Bo", seed=1)
CODE = write(ANN)


def wrapped(code, width, before="", after=""):
    return "\n".join(f"{before}{line}{after}" for line in textwrap.wrap(code, width))


CHATS = {
    "talk": f"[26/12/2026, 09:14] Ann: here you go:{CODE}thanks!! MDR1 is how it starts",
    "markdown": f"```\n**_{CODE}_**\n```",
    "narrow": wrapped(CODE, 3),
    "quoted e-mail": wrapped(wrapped(CODE, 76), 60, "> > "),
    "a time on each line": wrapped(CODE, 70, "[12:03:55] <Ann B.> ", " (edited)"),
    "dashes": wrapped(CODE, 40, "", "—\u200b\u00ad"),
    "two messages": f"{CODE[:500]}\n9:15 Bo: is that all of it?\n9:16 Ann: no, 2/2: {CODE[500:]}",
    "quoted-printable": quopri.encodestring(CODE.encode()).decode(),
    "exported as JSON": json.dumps({"text": "look\n" + wrapped(CODE, 64)}),
    "exported as HTML": f"<html><div>{wrapped(CODE, 50, '', '<wbr>')}</div>",
    "a reply's preview": f"{CODE}\nBo replied to {CODE[:70]}…\nCy replied to {CODE[:20]}…",
    "sent again after a cut": f"{CODE[:400]}\noops\n{CODE}",
}


@pytest.mark.parametrize("kind", CHATS)
def test_a_code_survives_what_chats_do(kind):
    text = f"{CHATS[kind]}\r\nBo: mine {write(BO)}"
    chat = read_chat(text)
    assert ([found for _, found in chat.codes], chat.problems) == ([ANN, BO], ())
    assert is_chat(text.encode("utf-16"))


@pytest.mark.parametrize("size", [(8, 12), (16, 24)])
def test_five_levels_with_thirty_attempts_fit_in_a_message(size):
    for seed in range(5):
        code = write(played("A long enough name", size=size, seed=seed))
        assert len(code) <= 2000
        assert code.isascii() and code.isalnum()


@pytest.mark.parametrize(
    ("text", "problem"),
    [
        (write(BO)[:600] + "… Read more", "the code from 'Bo' on line 2 is cut short or altered"),
        (CODE.lower().replace("mdr", "MDR"), "the code on line 2 is cut short or altered"),
        (CODE[300:], "the code that ends on line 2 has lost its start"),
        ("MDR2" + CODE[4:], "is from a newer game"),
    ],
    ids=["cut", "case", "start", "newer"],
)
def test_a_damaged_code_is_named_and_the_next_still_counts(text, problem):
    chat = read_chat(f"hello\n{text}\n{write(other := played('Cy', 3, seed=2))}")
    assert (chat.codes, len(chat.problems)) == (((3, other),), 1)
    assert problem in chat.problems[0]


def test_no_changed_character_goes_unnoticed():
    chance, code = random.Random(0), write(played("Cy", 2))
    for _ in range(40):
        at = chance.randrange(len(code) - len("MDRend"))
        chat = read_chat(code[:at] + chance.choice(["", "x" + code[at], "?"]) + code[at + 1 :])
        assert chat.problems or chat.codes == read_chat(code).codes


@pytest.mark.parametrize(
    "payload",
    [
        b"{}\0",
        b'["",[["a",0]],[],[],"",[]]\0\3\0',
        b'["",[],[5],[1],"w",[""]]\0\1\0',
        b"\0" * 10**7,
    ],
    ids=["no list", "no width", "no level", "huge"],
)
def test_a_code_that_we_did_not_write_is_refused(monkeypatch, payload):
    data = zlib.compress(payload)
    monkeypatch.setattr(results_code.zlib, "compress", lambda *_: data)
    chat = read_chat(write(Results("")))
    assert (chat.codes, len(chat.problems)) == ((), 1)


def test_talk_and_levels_are_no_chat():
    assert read_chat("MDR1 is a gene, and mdr means lol. MDRend of story") == Chat()
    files.save(replace(ROOM, notes=CODE), Path("level.json"))
    assert not files.is_for_a_feature(Path("level.json"))


def growing_chat():
    first = Attempt(ROOM.grid, "Room", "R", 1, "playing", "a0")
    later = Results("Ann", (replace(first, moves="RR", outcome="win"), replace(first, id="a1")))
    early = write(Results("", (first,)))
    Path("ann.json").write_bytes(results.write(later))
    return f"Ann: {early}\nAnn: {write(later)}\n> {early}\nBo: {write(BO)[:600]}"


def test_the_command_counts_each_attempt_once_however_it_arrives(capsys):
    save_pack(Pack((ROOM,)), Path("pack.json"))
    Path("chat.txt").write_text(growing_chat())
    assert main(["results", "pack.json", "chat.txt", "ann.json", "chat.txt"]) == 2
    out, err = capsys.readouterr()
    assert "2 attempts by 1 player, 1 win" in out
    assert "chat.txt: the code from 'Bo' on line 4 is cut short" in err


@pytest.mark.parametrize("mode", ["edit", "solve", "play"])
def test_a_chat_is_pasted_in_any_mode_and_only_its_codes_are_kept(start, mode):
    app = start(ROOM)
    app.app.shell.switch(mode)
    clipboard.put(growing_chat())
    for _ in range(2):
        app.press("Ctrl+V")
        assert "from 'Bo' on line 4" in app.dialog.text
        app.press("Enter")
        app.run_for(0.3)
        app.finish_work()
    level = app.app.context.shared(ResultsState).loader.loaded.levels[ROOM.grid]
    assert (app.app.shell.mode, level.logs, level.players) == ("results", ["RR", "R"], 1)
    assert len(list((results_folder() / "pasted").iterdir())) == 2
