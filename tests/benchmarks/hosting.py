"""A class of 200 simulated players on loopback, while the window runs."""

import random
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from statistics import median

import psutil

from editor.features.playtests.results_files import read_all
from editor.features.playtests.ui.state import ResultsState
from editor.formats import files
from editor.formats.loaded import Pack
from editor.processes import Child
from tests.benchmarks.figures import Figure, percentile
from tests.benchmarks.window import running
from tests.corpus import ROOT
from tests.features.playtests.live.hosting import hosting, message, request
from tests.features.playtests.players import wander

PLAYERS, ATTEMPTS, SECONDS_AN_ATTEMPT = 200, 5, 4


def _play(url, player, joins, logs):
    """Sends as the page does, with one request at a time. Returns when each attempt ended."""
    time.sleep(max(0, joins - time.time()))
    request(url)
    began, sent, ended = time.time(), 0, {}
    while sent < len(logs):
        next_end = began + (sent + 1) * SECONDS_AN_ATTEMPT
        time.sleep(max(0, min(1, next_end - time.time())))
        done, share = divmod((time.time() - began) / SECONDS_AN_ATTEMPT, 1)
        due = []
        for number, (level, log) in list(enumerate(logs))[sent : int(done) + 1]:
            key = f"{player}-{number}"
            if number < done:
                ended[key] = began + (number + 1) * SECONDS_AN_ATTEMPT, log
                due.append((key, level, log, "restart"))
            elif moves := log[: int(len(log) * share)]:
                due.append((key, level, moves))
        if request(url, message(f"p{player}", *due, name=f"Player {player}"))[0] == 200:
            sent = int(done)
    return ended


def serve(parent, url, grids):
    """Plays the class in another process. Everyone joins within five seconds, and never pauses."""
    chance = random.Random(1)
    levels = [number % len(grids) for number in range(ATTEMPTS)]
    logs = [[(n, wander(grids[n], chance, most=60)) for n in levels] for _ in range(PLAYERS)]
    request(url)  # The address is known before the page is ready.
    joins = [time.time() + chance.uniform(0, 5) for _ in logs]
    with ThreadPoolExecutor(PLAYERS) as phones:
        played = phones.map(_play, [url] * PLAYERS, range(PLAYERS), joins, logs)
        parent.send({key: end for ended in played for key, end in ended.items()})


def measure():
    levels = tuple(files.load(path).level for path in sorted((ROOT / "levels").glob("0[4-6]-*")))
    with (
        tempfile.TemporaryDirectory() as folder,
        running(levels[0]) as (driver, frame),
        hosting(Pack(levels), folder) as invitation,
    ):
        crowd = Child(__name__, invitation.url, [level.grid for level in levels])
        loader, seen, work, frames_left = (
            driver.app.context.shared(ResultsState).loader,
            {},
            [],
            120,
        )
        loader.follow(invitation, "edit")
        driver.press("Ctrl+5")
        counted = None
        while frames_left:
            frames_left -= crowd.has_message or crowd.has_ended
            work.append(frame() * 1000)
            if loader.loaded is not counted:
                counted = loader.loaded
                for level in counted.levels.values():
                    for each in level.attempts:
                        seen.setdefault(
                            (each.player, level.grid, each.number, each.log), time.time()
                        )
        ended = crowd.receive()
        crowd.close()
        busy = sum(psutil.Process(invitation._server.process.pid).cpu_times()[:2])
        stored = [each for file in read_all([Path(folder)])[0] for each in file.results.attempts]
    lost = {(key, moves) for key, (_, moves) in ended.items()} - {(a.id, a.moves) for a in stored}
    delays = []
    for key, (at, moves) in ended.items():
        player, number = map(int, key.split("-"))
        turn, level = divmod(number, len(levels))
        delays.append(seen[f"Player {player}", levels[level].grid, turn + 1, moves] - at)
    name = f"{PLAYERS} players"
    yield Figure(f"attempts lost, of {len(ended):,} by {name}", len(lost), "", at_most=0)
    yield Figure("from an attempt's end to the map on screen, median", median(delays), "s")
    yield Figure("from an attempt's end to the map on screen, worst", max(delays), "s", at_most=1)
    yield Figure("the server's processor time, start included", busy, "s")
    yield Figure(f"frame work, {name}, p99", percentile(work, 99), "ms", at_most=16)
