"""Recognises comments and titles, which may look like code or like tiles."""

import re

# Neither a spreadsheet's error such as #N/A or #REF!, nor a percentage, starts one.
_WHOLE_LINE = re.compile(r"^[ \t]*(?:#(?![A-Z]{2}|N/[AD])|//|%).*", re.MULTILINE)
_AFTER_A_ROW = re.compile(r"(?<=[\d.,;\"])[ \t]{0,40}(?:#(?=[ a-z]|[A-Z][a-z])|//).*")
_CODE_IN_COMMENT = re.compile(r"\s*(?:#|//|%).*?(?:[=\[({:<]|[a-z]{2} [a-z]{2,}\b)")
_NO_TILE = re.compile(r"[^# .@Hh*$gGoO]")
_ROW = re.compile(r"[-+\d.,;|\s\"eE]{2,}|[# .@H*$goEXrpmSPTM]{2,}")


def without_comment_lines(text: str) -> str:
    """Blanks the comment lines. It keeps their newlines, so that messages name the right line."""
    return _WHOLE_LINE.sub("", text)


def without_comment(line: str) -> str:
    """Returns a table's line without its comment."""
    if "#" not in line and "/" not in line and "%" not in line:
        return line
    return _AFTER_A_ROW.sub("", without_comment_lines(line))


def is_comment_among_walls(line: str) -> bool:
    """Tells a comment from a row that starts with a wall. A row may have one mistyped tile."""
    return bool(_CODE_IN_COMMENT.match(line)) and len(_NO_TILE.findall(line)) > 1


def is_mostly_rows(text: str) -> bool:
    """Tells whether rows outside any brackets far outweigh the digits in the other lines."""
    if '"""' in text or "'''" in text:
        return False
    depth = in_rows = elsewhere = 0
    for line in text.split("\n"):
        code = without_comment(line)
        row = code if re.search(r"\d", code) else line
        if depth <= 0 and _ROW.fullmatch(row) and row.strip("# "):
            in_rows += len(row)
        else:
            elsewhere += sum(map(str.isdigit, code))
            depth += sum(map(code.count, "[({")) - sum(map(code.count, "])}"))
    return in_rows > 3 * elsewhere  # A list may have a drawing of itself in a comment.
