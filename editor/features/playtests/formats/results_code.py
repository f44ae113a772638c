"""Writes one player's results as a code for a chat message, and finds every code in a chat.

A code is `MDR1`, some blocks, and `MDRend`. It has only letters and digits, since chats take
other signs for markup or correct them. A block is 32 bytes in base 62, and three check digits
that also depend on the blocks before it. The checks let the reader step over whatever a chat has
put into a code: line breaks, quoting marks, names and times, or other people's messages.

The bytes are a zlib stream of parts that each end in a zero: a JSON list of everything but the
tiles and moves, each level's tiles at two a byte, and each attempt's moves at three a byte.
After the last zero, where older editors don't look, a JSON list has the player's id and how often
they were renamed. Older codes end at the zero. `assets/page/code.js` writes the same.
"""

import json
import re
import string
import zlib
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import accumulate

from editor.features.playtests.formats import results
from editor.features.playtests.formats.results import Results
from editor.formats import level_file, pack
from editor.formats.errors import SourceError
from editor.formats.format import Format
from editor.formats.loaded import Loaded
from editor.formats.source import Source
from editor.game.errors import InputError, quoted

_START, _END = "MDR1", "MDRend"
_DIGITS = string.digits + string.ascii_uppercase + string.ascii_lowercase
_VALUES = {digit: value for value, digit in enumerate(_DIGITS)}
_BLOCK_BYTES, _DATA_DIGITS, _CHECK_DIGITS = 32, 43, 3
_BLOCK_DIGITS = _DATA_DIGITS + _CHECK_DIGITS
_CHECK_MODULUS = 238_321
_TILES, _MOVES = "01234567", "LRUDZ"
_OUTCOMES = {outcome[0]: outcome for outcome in ("win", "restart", "left", "playing")}
_MOST_WORDS_SKIPPED = 200
_MOST_BYTES = 4_000_000
_MOST_DAMAGED = 200
_MARK = re.compile(r"MDR(?:end|[1-9])")
_TILED_MAP = re.compile(r'<map\s|"tilewidth"')
_WORD = re.compile(r"[0-9A-Za-z]+")
_ESCAPED_BREAK = re.compile(r"\\[nr]")  # A chat that was exported as JSON has these.
_LIKE_A_CODE = re.compile(r"(?<![0-9A-Za-z])MDR[1-9][0-9A-Za-z]{12}|[0-9A-Za-z]{12}MDRend")


@dataclass(frozen=True, slots=True)
class Chat:
    codes: tuple[tuple[int, Results], ...] = ()
    """Each whole code comes with the number of the line where it starts."""
    problems: tuple[str, ...] = ()
    """Each names a damaged code."""


def write(stored: Results) -> str:
    attempts = stored.attempts
    levels = list(dict.fromkeys((each.grid, each.name) for each in attempts))
    head = [
        stored.player,
        [[name, grid.width] for grid, name in levels],
        [levels.index((each.grid, each.name)) for each in attempts],
        [round(each.seconds * 10) for each in attempts],
        "".join(each.outcome[0] if each.outcome[:1] in _OUTCOMES else "l" for each in attempts),
        [each.id for each in attempts],
    ]
    text = json.dumps(head, ensure_ascii=False, separators=(",", ":"))
    parts = [
        text.encode("utf-8", "backslashreplace"),
        *(_packed("".join(grid.digit_rows()), _TILES, 2) for grid, _ in levels),
        *(_packed(each.moves, _MOVES, 3) for each in attempts),
    ]
    who = json.dumps([stored.player_id, stored.renames], separators=(",", ":")).encode()
    data, check, blocks = zlib.compress(b"\0".join([*parts, who]), 9), 1, []
    for start in range(0, len(data), _BLOCK_BYTES):
        value = int.from_bytes(data[start : start + _BLOCK_BYTES].ljust(_BLOCK_BYTES, b"\0"))
        check = _next_check(check, value)
        blocks.append(_in_base_62(value, _DATA_DIGITS) + _in_base_62(check, _CHECK_DIGITS))
    return _START + "".join(blocks) + _END


def _next_check(check: int, value: int) -> int:
    return (check * 131 + value + 1) % _CHECK_MODULUS


def _in_base_62(value: int, length: int) -> str:
    return "".join(_DIGITS[value // 62**place % 62] for place in reversed(range(length)))


def _from_base_62(digits: str) -> int:
    value = 0
    for digit in digits:
        value = value * 62 + _VALUES[digit]
    return value


def _packed(text: str, letters: str, count: int) -> bytes:
    """Puts `count` letters in a byte. They are numbered from 1, so that no byte is zero."""
    base, groups = len(letters) + 1, (text[at : at + count] for at in range(0, len(text), count))
    return bytes(
        sum((letters.index(letter) + 1) * base**place for place, letter in enumerate(group))
        for group in groups
    )


def _unpacked(data: bytes, letters: str, count: int) -> str:
    base, named = len(letters) + 1, ["", *letters]
    return "".join(named[byte // base**place % base] for byte in data for place in range(count))


def _results_of(payload: bytes) -> Results:
    """Reads the results out of a code's bytes.

    They are checked exactly as a results file's are, so it may raise InputError.
    """
    try:
        head, *parts, who = payload.split(b"\0")
        player_id, renames = json.loads(who) if who else ("", 0)
        player, levels, indices, tenths, outcomes, ids = json.loads(head)
        tiles = [_unpacked(part, _TILES, 2) for part in parts[: len(levels)]]
        columns = zip(indices, tenths, outcomes, ids, parts[len(levels) :], strict=True)
        stored = {
            "player": player,
            "player_id": player_id,
            "renames": renames,
            "levels": [
                {"name": name, "rows": [row[at : at + width] for at in range(0, len(row), width)]}
                for (name, width), row in zip(levels, tiles, strict=True)
            ],
            "attempts": [
                {"level": index, "seconds": time / 10, "outcome": _OUTCOMES[outcome], "id": key}
                | {"moves": _unpacked(moves, _MOVES, 3)}
                for index, time, outcome, key, moves in columns
            ],
        }
    except (ValueError, TypeError, KeyError, OverflowError, RecursionError):
        raise InputError("it is damaged: it holds no results") from None
    return results.from_data(stored)


class _Words:
    """Joins a chat's letters and digits, and knows where its words and lines start."""

    def __init__(self, chat: str) -> None:
        lines = [_WORD.findall(line) for line in _ESCAPED_BREAK.sub(" ", chat).split("\n")]
        self.text = "".join(map("".join, lines))
        self._starts = [0, *accumulate(len(word) for line in lines for word in line)]
        self._line_starts = [0, *accumulate(sum(map(len, line)) for line in lines)]

    def line_of(self, position: int) -> int:
        return bisect_right(self._line_starts, position)

    def word_at(self, position: int) -> str:
        index = bisect_right(self._starts, position)
        return self.text[self._starts[index - 1] : self._starts[index]]

    def _read(self, position: int, skipped: int) -> tuple[str, int]:
        """Returns a block's digits and its end, leaving out so many words at each break."""
        starts, digits = self._starts, ""
        index = bisect_right(starts, position - 1)
        while len(digits) < _BLOCK_DIGITS:
            if position == starts[index]:
                if (index := index + skipped + 1) >= len(starts):
                    break
                position = starts[index - 1]
            end = min(starts[index], position + _BLOCK_DIGITS - len(digits))
            digits, position = digits + self.text[position:end], end
        return digits, position

    def blocks(self, position: int) -> Iterator[tuple[bytes, int]]:
        """Yields each block's bytes and its end, for as long as one can be found that checks."""
        check = 1
        while True:
            for skipped in range(_MOST_WORDS_SKIPPED + 1):
                digits, end = self._read(position, skipped)
                value = _from_base_62(digits[:_DATA_DIGITS])
                fits = len(digits) == _BLOCK_DIGITS and value < 256**_BLOCK_BYTES
                if fits and _from_base_62(digits[_DATA_DIGITS:]) == _next_check(check, value):
                    break
            else:
                return
            check, position = _next_check(check, value), end
            yield value.to_bytes(_BLOCK_BYTES), end


def _inflate(words: _Words, position: int) -> tuple[bytes, bool, int]:
    """Returns the payload as far as it can be read, whether it is whole, and where it ends."""
    stream, payload = zlib.decompressobj(), bytearray()
    for data, end in words.blocks(position):
        try:
            payload += stream.decompress(data)
        except zlib.error:
            break
        position = end
        if stream.eof or len(payload) > _MOST_BYTES:
            break
    return bytes(payload), stream.eof, position


def _whose(payload: bytes) -> str:
    found = re.match(rb'\["((?:[^"\\]|\\.)+)"', payload)
    return f" from {quoted(found[1].decode(errors='replace'))}" if found else ""


def read_chat(chat: str) -> Chat:
    words = _Words(chat)
    codes: list[tuple[int, Results]] = []
    whole: list[str] = []
    damaged: list[tuple[str, str]] = []  # Each has the code's first characters, and its problem.
    end, is_open = 0, False
    for mark in _MARK.finditer(words.text):
        if mark.start() < end or len(damaged) >= _MOST_DAMAGED:
            continue  # The digits of a whole code can spell a mark by chance.
        line, word = words.line_of(mark.start()), words.word_at(mark.start())
        if mark[0] == _END:
            if not is_open and len(word) > 2 * len(_END):
                damaged.append((word, f"the code that ends on line {line} has lost its start"))
            is_open = False
            continue
        payload, is_whole, end = _inflate(words, mark.end())
        if not (end > mark.end() or (word.startswith(mark[0]) and _LIKE_A_CODE.match(word))):
            continue
        is_open, name = True, f"the code{_whose(payload)} on line {line}"
        if mark[0] != _START:
            damaged.append((word, f"{name} is from a newer game; update the editor"))
        elif not is_whole:
            seen = word[word.find(_START) :] if _START in word else _START
            checked = words.text[mark.start() : end]
            damaged.append((max(seen, checked, key=len), f"{name} is cut short or altered"))
        else:
            whole.append(words.text[mark.start() : end] + _END)
            try:
                codes.append((line, _results_of(payload)))
            except InputError as error:
                damaged.append(("?", f"{name}: {error}"))
    # A reply often quotes part of a code that stands whole elsewhere, and then nothing is lost.
    lost = (problem for part, problem in damaged if not any(part in code for code in whole))
    return Chat(tuple(codes), tuple(lost))


def holds_codes(chat: str) -> bool:
    """Tells whether the text has a code, whole or damaged."""
    return "MDR" in chat and read_chat(chat) != Chat()


def _recognises(source: Source) -> bool:
    """Returns whether the file is text with results codes in it.

    A level, a pack or a Tiled map is not, though its notes or tiles could look like a code.
    """
    if "MDR" not in source.decoded.text or not holds_codes(source.text):
        return False
    is_ours = pack.FORMAT.recognises(source) or level_file.FORMAT.recognises(source)
    return not (is_ours or _TILED_MAP.search(source.text))


def _refuse(source: Source) -> Loaded:
    raise SourceError(results.NOT_A_LEVEL)


FORMAT = Format("A chat with results", (), _recognises, _refuse, holds_levels=False)
"""This entry only explains the mistake when a chat is opened as a level."""
