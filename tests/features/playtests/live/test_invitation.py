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
from editor.formats import files
from editor.formats.loaded import Pack
from editor.formats.reading import read_bytes
from editor.game.errors import InputError
from tests.cli.running import launch, posix_only
from tests.corpus import drawn_level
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


def test_the_default_address_is_that_of_a_real_interface(monkeypatch):
    named = {"lo": "127.0.0.1", "docker0": "172.17.0.1", "en1": "169.254.1.1", "en2": "10.0.0.2"}
    named["Wi-Fi"] = "192.168.1.20"
    listed = {key: [SimpleNamespace(family=socket.AF_INET, address=named[key])] for key in named}
    states = {key: SimpleNamespace(isup=key != "en2") for key in named}
    monkeypatch.setattr(psutil, "net_if_addrs", lambda: listed)
    monkeypatch.setattr(psutil, "net_if_stats", lambda: states)
    assert addresses.own_addresses() == ["192.168.1.20", "172.17.0.1"]
    assert list(map(str, addresses.listening_and_shown(None))) == ["192.168.1.20"] * 2
    states.clear()
    with pytest.raises(InputError, match="on no network"):
        addresses.listening_and_shown(None)


@posix_only("SIGINT for one process")
def test_the_host_command_gives_its_address_first_and_its_files_are_results(capsys):
    files.save_pack(PACK, Path("pack.json"))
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
