import gc
import itertools
import json
import os
import signal
from pathlib import Path
from types import SimpleNamespace

os.environ["SDL_VIDEODRIVER"] = os.environ["SDL_AUDIODRIVER"] = "dummy"
# Tests start hundreds of processes, and without bytecode each would compile the editor afresh.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)

import pytest

from editor.cli import main
from editor.feature_table import FEATURES
from editor.formats import files
from editor.game import variants
from editor.workspace.editing.document import Document
from editor.workspace.editing.session import Session
from tests.corpus import PUBLISHED, ROOT, content_of


def pytest_configure():
    gc.set_threshold(20_000)  # Searches make millions of small objects, and hardly any cycles.
    # A shell's background job ignores Ctrl+C, and so would the commands that the tests interrupt.
    if signal.getsignal(signal.SIGINT) is signal.SIG_IGN:
        signal.signal(signal.SIGINT, signal.default_int_handler)


def pytest_collection_finish():
    # The modules and test cases last for the whole run, so no collection need sweep them.
    gc.freeze()


@pytest.fixture(autouse=True)
def _scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("MINIDUNGEONS_HOME", str(tmp_path / ".home"))
    monkeypatch.setattr(variants, "_registered", dict(variants._registered))


@pytest.fixture(autouse=True)
def _work_clock(monkeypatch):
    """For a search, a millisecond passes with each look at the clock, on any machine."""
    looks = itertools.count()
    clock = SimpleNamespace(thread_time=lambda: next(looks) / 1000)
    monkeypatch.setattr("editor.search.budget.time", clock)


@pytest.fixture(scope="session")
def _window():
    from editor.ui.window.display import open_window

    return open_window((1024, 640))


def _starter():
    # By way of levels/, it counts as shipped, so no file dialog starts in tests/data.
    source = ROOT / "levels" / ".." / "tests" / "data" / "starter.json"
    return Document(files.load(source).level, source=source)


@pytest.fixture
def start(_window, monkeypatch):
    """Starts the app on a level, a document, or by default tests/data/starter.json."""
    import i18n

    from tests.driver import Driver

    # Each of the toolkit's managers adds the same folder again, and each button searches them all.
    del i18n.load_path[1:]
    # An invitation, even one that the monkey accepts, can then listen only on loopback.
    if "editor.features.playtests" in FEATURES:
        monkeypatch.setattr("editor.features.playtests.ui.inviting.own_adapters", list)
    drivers = []

    def start(first=None, **options):
        first = first or _starter()
        document = first if isinstance(first, Document) else Document(first)
        drivers.append(Driver(Session(document), **options))
        return drivers[-1]

    yield start
    for driver in drivers:
        driver.app.close()


@pytest.fixture
def cli(capsys):
    Path("bare.json").write_text(json.dumps(content_of(PUBLISHED)))

    def run(*arguments):
        try:
            status = main(arguments)
        except SystemExit as stop:
            status = stop.code
        return status, *capsys.readouterr()

    return run
