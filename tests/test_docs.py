"""The examples in the manual are run, and its links followed."""

import os
import re
import shlex
import shutil

import pytest

from editor.cli import main
from editor.drawing.overlays import OVERLAYS
from editor.features.lessons.lessons import lesson_problems
from editor.formats import level_file
from editor.formats.reading import read_bytes
from tests.corpus import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(language):
    pattern = re.compile(rf"```{language}\n(.*?)```", re.DOTALL)
    return [block for page in PAGES for block in pattern.findall(page.read_text("utf-8"))]


@pytest.mark.parametrize("code", blocks("python"), ids=lambda code: code.split()[1])
def test_a_python_example(code):
    if "pcg_benchmark" in code:
        pytest.importorskip("pcg_benchmark", reason="pcg_benchmark is not installed")
    exec(code, {})


def test_the_commands_print_what_is_shown(capsys):
    shutil.copytree(ROOT / "levels", "levels")
    shutil.copytree(ROOT / "assets" / "solvers", "assets/solvers")
    for example in "".join(blocks("console")).split("$ minidungeons ")[1:]:
        command, *shown = example.splitlines()
        assert main(shlex.split(command)) == int("FAIL" in example or "no route" in example)
        assert set(shown) <= set(capsys.readouterr().out.replace(os.sep, "/").splitlines())


def test_the_level_files():
    complete, lesson = blocks("json")
    assert level_file.write(read_bytes(complete.encode()).level).decode() == complete
    level = read_bytes(lesson.encode()).level
    assert (len(level.lesson), list(lesson_problems(level, OVERLAYS))) == (4, [])


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_somewhere(page):
    for file, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)", page.read_text("utf-8")):
        target = page.parent / file if file else page
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text("utf-8").lower(), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", x).replace(" ", "-") for x in headings], file
        assert target.exists(), target
