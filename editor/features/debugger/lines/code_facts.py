"""Reads from a solver's source and bytecode what each line reads, and where its tests are."""

import ast
import dis
import linecache
import warnings
from contextlib import suppress
from itertools import dropwhile, takewhile
from types import CodeType
from typing import NamedTuple

_READS = ("LOAD_FAST", "LOAD_DEREF", "LOAD_GLOBAL", "STORE_FAST_LOAD_FAST")


class Test(NamedTuple):
    """An `if` or a `while`. Each place is a line and a column."""

    condition_lines: range
    body_start: tuple[int, int]
    body_end: tuple[int, int]

    @property
    def shares_a_line(self) -> bool:
        """Whether its body begins on the condition's line, where no line event tells of it."""
        return self.body_start[0] in self.condition_lines


def source_of(file: str) -> list[str]:
    linecache.checkcache(file)
    return [line.rstrip() for line in linecache.getlines(file)]


def tests_in(source: list[str]) -> dict[int, Test]:
    """Returns the tests by each line of their conditions."""
    tests: dict[int, Test] = {}
    with suppress(SyntaxError, ValueError), warnings.catch_warnings(action="ignore"):
        for node in ast.walk(ast.parse("\n".join(source))):
            if isinstance(node, ast.If | ast.While) and not isinstance(node.test, ast.Constant):
                first, last = node.body[0], node.body[-1]
                lines = range(node.lineno, (node.test.end_lineno or node.lineno) + 1)
                start = min(x.lineno for x in [first, *getattr(first, "decorator_list", ())])
                end = last.end_lineno or 0, last.end_col_offset or 0
                column = first.col_offset if start in lines else 0
                tests |= dict.fromkeys(lines, Test(lines, (start, column), end))
    return tests


def names_read(code: CodeType, offset: int, line: int) -> tuple[str, ...]:
    """Returns the variables that a line reads from this instruction on.

    A `for` line resumes in its middle, and so reads what it loops over only the first time.
    """
    onward = dropwhile(lambda each: each.offset < offset, dis.get_instructions(code))
    names: list[str] = []
    for each in takewhile(lambda x: not x.positions or x.positions.lineno in (line, None), onward):
        if each.opname.startswith(_READS) and each.opname != "LOAD_FAST_AND_CLEAR":
            # Newer Pythons join two instructions into one.
            both = each.argval if isinstance(each.argval, tuple) else (each.argval,)
            names += both[each.opname.startswith("STORE") :]
    return tuple(dict.fromkeys(names))
