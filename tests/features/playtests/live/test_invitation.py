import signal
import socket
from dataclasses import replace
from pathlib import Path
from types import SimpleNamespace
from urllib.parse import urlsplit

import psutil
import pytest

from editor.cli import main
from editor.features.playtests.formats import results
from editor.features.playtests.live import addresses
from editor.features.playtests.live.invitation import Invitation
from editor.features.playtests.live.limits import Limits
from editor.formats.loaded import Pack
from editor.formats.reading import read_bytes
from editor.game.errors import InputError
from tests.cli.running import launch, posix_only
from tests.corpus import drawn_level, save_pack
from tests.features.playtests.live.hosting import hosting, message, request

PACK = Pack((replace(drawn_level("@gH"), name="Room", notes="A spoiler"),), "Class")


def listening(process):
    connections = psutil.Process(process.pid).net_connections()
    return [tuple(each.laddr) for each in connections if each.status == psutil.CONN_LISTEN]


def test_it_serves_the_page_and_takes_attempts_and_nothing_else():
    with hosting(PACK, limits=Limits(players=1, request_bytes=500)) as invitation:
        url, secret = invitation.url, urlsplit(invitation.url).path
        assert listening(process := invitation._server.process) == [
            ("127.0.0.1", urlsplit(url).port)
        ]
        status, html = request(url, path=f"{secret.upper()}/?player=Ann")
        assert (status, read_bytes(html.encode()).level.name, "A spoiler" in html) == (
            200,
            "Room",
            False,
        )
        sent = message("a", ("1", 0, "RR"), name="Ann")
        for path in "/", secret[:-1], f"{secret}/player%201.json", f"{secret}/../x", "/%ff":
            assert request(url, path=path)[0] == request(url, sent, path=path)[0] == 404
        assert request(url, sent, "PUT")[0] == 405
        assert request(url, b"{") == request(url, b"\xff") == (400, "The request is not JSON.")
        assert request(url, b" " * 600)[0] == 413
        assert request(url, sent) == (200, "kept")
        stored = results.read(Path("class/player 1.json").read_bytes())
        assert request(url, message("b")) == (403, "The game is full, at 1 player.")
        while not invitation.problem:
            invitation.poll(0.1)
        assert [each.results for each in invitation.players.values()] == [stored]
        assert (stored.player, stored.attempts[0].outcome, invitation.running) == (
            "Ann",
            "win",
            True,
        )
    assert process.poll() is not None


def test_a_port_in_use_and_an_unusable_request_are_named():
    with socket.create_server(("127.0.0.1", 0)) as ours:
        invitation = Invitation(PACK, "127.0.0.1", port := ours.getsockname()[1], Path("class"))
        while invitation.running:
            invitation.poll(0.1)
    assert invitation.problem == f"port {port} is in use by another program"
    Path("file").touch()
    for arguments, cause in [
        ((PACK, "my laptop"), "is not an address"),
        ((PACK, "127.0.0.1", 0, Path("file")), "results can't be written in"),
        ((Pack((drawn_level(".H"),)), "127.0.0.1"), "no level with exactly one player"),
    ]:
        with pytest.raises(InputError, match=cause):
            Invitation(*arguments)


def test_among_several_adapters_the_user_chooses(monkeypatch):
    named = {"lo": "127.0.0.1", "Ethernet 2": "192.168.56.1", "en1": "169.254.1.1"}
    named |= {"en2": "10.0.0.2", "Wi-Fi": "192.168.1.20"}
    listed = {key: [SimpleNamespace(family=socket.AF_INET, address=named[key])] for key in named}
    states = {key: SimpleNamespace(isup=key != "en2") for key in named}
    monkeypatch.setattr(psutil, "net_if_addrs", lambda: listed)
    monkeypatch.setattr(psutil, "net_if_stats", lambda: states)
    for typed in None, "WLAN":
        with pytest.raises(
            InputError, match=r"192.168.56.1 \(Ethernet 2\), 192.168.1.20 \(Wi-Fi\)"
        ):
            addresses.listening_and_shown(typed)
    listening, shown = addresses.listening_and_shown("wi-fi")
    assert (str(listening), addresses.network_of(shown)) == (
        "192.168.1.20",
        "the network of “Wi-Fi”",
    )
    del states["Ethernet 2"]
    assert addresses.listening_and_shown(None) == (listening, shown)
    states.clear()
    with pytest.raises(InputError, match="on no network"):
        addresses.listening_and_shown(None)


def test_a_folder_resumes_its_class_at_its_address_and_another_folder_gets_a_new_one():
    with hosting(PACK) as first:
        request(first.url, message("a", ("1", 0, "R"), name="Ann"))
        request(first.url, message("b", name="Bo"))
    with hosting(PACK, port=None) as again:
        assert (again.url, again.has_moved, len(again.returning)) == (first.url, False, 2)
        request(again.url, message("a", ("1", 0, "RR"), name="Ann"))
        request(again.url, message("c", name="Cy"))
    stored = [results.read(path.read_bytes()) for path in sorted(Path("class").glob("*.json"))]
    assert [(each.player, [made.moves for made in each.attempts]) for each in stored] == [
        ("Ann", ["RR"]),
        ("Bo", []),
        ("Cy", []),
    ]
    old = urlsplit(first.url)
    with hosting(PACK, "next class") as other:
        assert request(other.url, message("a"), path=old.path)[0] == 404
    with socket.create_server(("127.0.0.1", old.port)):
        blocked = Invitation(PACK, folder=Path("class"))
        while blocked.running:
            blocked.poll(0.1)
        assert f"port {old.port}, which this class's pages call, is in use" in blocked.problem
        with hosting(PACK) as moved:
            assert (moved.has_moved, len(moved.returning)) == (True, 3)
    Path("class/.invitation").write_text("{")
    with pytest.raises(InputError, match="delete it to invite the class at a new address"):
        Invitation(PACK, "127.0.0.1", 0, Path("class"))


@posix_only("SIGINT for one process")
def test_the_host_command_gives_its_address_first_and_its_files_are_results(capsys):
    save_pack(PACK, Path("pack.json"))
    options = "--address", "127.0.0.1", "--port", "0", "--results", "class"
    with launch("host", "pack.json", *options, text=True) as host:
        try:
            url = host.stdout.readline().split()[-1]
            assert request(url, message("a", ("1", 0, "RR"), name="Ann"))[0] == 200
            lines = [host.stdout.readline() for _ in range(4)]
        finally:
            host.send_signal(signal.SIGINT)
        assert (lines[2:], host.stderr.read()) == (["Ann joined.\n", "Ann won “Room”.\n"], "")
    assert main(["results", "pack.json", "class"]) == 0
    assert "1 attempt by 1 player, 1 win" in capsys.readouterr().out
