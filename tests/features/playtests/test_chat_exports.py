"""Codes come back in the files that chat and mail programs save."""

import io
import zipfile
from email.message import EmailMessage
from pathlib import Path

import pytest

from editor.features.playtests import chat_exports
from editor.features.playtests.formats import results, results_code
from editor.features.playtests.results_files import leads_to_results, read_all
from tests.features.playtests.test_results_code import played

ANN, BO = played("Ann"), played("Bo")
CHAT = f"[09:01] Ann: voilà {results_code.write(ANN)}\n"


def zipped(members):
    with zipfile.ZipFile(stream := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in members.items():
            archive.writestr(name, data)
    return stream.getvalue()


def mail(encoding, attached=None):
    made = EmailMessage()
    made["From"], made["Subject"] = "ann@example.org", "My results"
    made.set_content(CHAT, cte=encoding)
    made.add_alternative(f"<p>{CHAT}</p>", subtype="html", cte=encoding)
    for name, data in (attached or {}).items():
        made.add_attachment(data, "application", "octet-stream", filename=name)
    return bytes(made)


def read(name, data):
    Path(name).write_bytes(data)
    assert leads_to_results(Path(name))
    found, problems = read_all([Path(name)])
    return [each.results for each in found], problems.get(Path(name), "")


BOS_CODE = {"minidungeons-results.txt": results_code.write(BO).encode()}
SAVED = {
    "chat.zip": zipped(
        {"_chat.txt": CHAT, "photo.jpg": b"\0", "__MACOSX/._x.txt": b"\0"} | BOS_CODE
    ),
    "files.ZIP": zipped({"a/chat.txt": CHAT.encode("utf-16"), "bo.json": results.write(BO)}),
    "quoted.eml": mail("quoted-printable", BOS_CODE),
    "base64.eml": mail("base64", {"more.zip": zipped(BOS_CODE)}),
    "all.mbox": b"From a\n" + mail("base64") + b"\nFrom b\n" + mail("base64", BOS_CODE),
}


@pytest.mark.parametrize("name", SAVED)
def test_every_code_is_found_once_also_in_a_folder(name):
    assert read(name, SAVED[name]) == ([ANN, BO], "")
    Path("inbox").mkdir()
    Path(name).rename(f"inbox/{name}")
    Path("inbox/photos.zip").write_bytes(zipped({"photo.jpg": b"\0"}))
    found, problems = read_all([Path("inbox")])
    assert ([each.results for each in found], problems) == ([ANN, BO], {})


def test_what_cannot_be_read_is_named_with_what_to_do(monkeypatch):
    found, problem = read("cut.zip", zipped({"chat.txt": CHAT[:-60]} | BOS_CODE))
    assert (found, problem.startswith("in chat.txt, the code"), "cut short" in problem) == (
        [BO],
        True,
        True,
    )
    assert "hold no results code" in read("talk.zip", zipped({"chat.txt": "Hello"}))[1]
    nested = zipped(BOS_CODE)
    for _ in range(5):
        nested = zipped({"inner.zip": nested})
    monkeypatch.setattr(chat_exports, "MAX_FILE_BYTES", 100_000)
    for name, data, cause in [
        ("half.zip", SAVED["chat.zip"][:200], "it is no zip, or a damaged one"),
        ("mail.msg", b"\xd0\xcf\x11\xe0", "Outlook"),
        ("large.zip", zipped(dict.fromkeys(["a.txt", "b.txt"], " " * 60_000)), "too much"),
        ("nested.zip", nested, "too much"),
    ]:
        found, problem = read(name, data)
        assert (found, cause in problem, "paste them" in problem) == ([], True, True), problem
