"""Writes CSV tables so that a spreadsheet reads their text as text."""

import csv
import io
import re
from collections.abc import Iterable

from editor.game.words import displayable

_MONTH = (
    "jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?"
    "|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?"
)
_NUMBER = r"[$€£¥]? ?[.,]?\d[\d.,]*(?:e[-+]?\d+| \d+/\d+)? ?[%$€£¥-]?"
_TIME = r"\d+:\d[\d:.,]*(?: ?[ap]m)?|\d\d? ?[ap]m"
_DATE = (
    r"\d{1,4}(?:[-/.]\d{1,4}){1,2}"
    rf"|(?:\d{{1,4}}[-/. ]*)?(?:{_MONTH})(?:[-/., ]*\d{{1,4}}){{1,2}}|\d{{1,4}}[-/. ]*(?:{_MONTH})"
)
_CONVERTED = re.compile(
    rf"[-+=@].*|true|false|#(?:n/a|name\?|[a-z/0]+!)|\(?{_NUMBER}\)?"
    rf"|{_TIME}|(?:{_DATE})(?:[ t](?:{_TIME}))?",
    re.IGNORECASE | re.DOTALL,
)


def as_text(text: str) -> str:
    """Puts an apostrophe before what a spreadsheet would turn into a formula, number or date."""
    text = displayable(text)
    return f"'{text}" if _CONVERTED.fullmatch(text.strip()) else text


def as_csv(rows: Iterable[Iterable[object]]) -> bytes:
    stream = io.StringIO()
    csv.writer(stream).writerows(rows)
    return stream.getvalue().encode("utf-8-sig")  # The BOM tells Excel that it is UTF-8.
