import json
from pathlib import Path

import pytest

from editor.cli import main
from tests.corpus import PUBLISHED, content_of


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
