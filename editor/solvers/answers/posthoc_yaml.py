"""Reads Posthoc's YAML with PyYAML's safe loader, one event at a time.

Loading a whole trace at once would take a hundred times its size in memory.
"""

from collections.abc import Iterator
from typing import Any

import yaml
from yaml.composer import Composer

from editor.game.errors import InputError
from editor.game.pulse import Pulse

_MOST_CHARACTERS = 32 * 1024 * 1024  # The limit on a file, which aliases must not get round.
_MOST_HELD = 1_000_000
_DEEPEST = 50


class _Loader(yaml.CSafeLoader, Composer):
    """Parses in C, but builds nodes in Python, where each is counted before it can do harm."""

    def __init__(self, text: str, pulse: Pulse) -> None:
        super().__init__(text)
        Composer.__init__(self)
        self._pulse, self._depth = pulse, 0
        self._size = 0
        """The characters read so far, with every alias written out."""
        self._freed = 0
        """How many of those are no longer in memory."""
        self._anchor_sizes: dict[str, int] = {}

    def compose_node(self, parent: Any, index: Any) -> Any:
        self._pulse()
        event: Any = self.peek_event()
        before, is_alias = self._size, isinstance(event, yaml.AliasEvent)
        size = 1 + len(getattr(event, "value", ""))
        if is_alias and event.anchor in self.anchors:
            size = self._anchor_sizes.get(event.anchor, _MOST_HELD)  # Else it contains itself.
        self._size += size
        self._depth += 1
        if self._depth > _DEEPEST:
            raise InputError(f"line {event.start_mark.line + 1} is nested too deeply")
        if self._size > _MOST_CHARACTERS or self._size - self._freed > _MOST_HELD:
            raise InputError(
                f"line {event.start_mark.line + 1} makes it too large to read, "
                "with its aliases written out"
            )
        node = Composer.compose_node(self, parent, index)
        self._depth -= 1
        if event.anchor and not is_alias:
            self._anchor_sizes[event.anchor] = self._size - before
        return node

    def next_value(self) -> Any:
        before, anchors = self._size, len(self.anchors)
        value = self.construct_document(self.compose_node(None, None))
        if len(self.anchors) == anchors:
            self._freed += self._size - before
        return value

    def take(self, kind: type[yaml.Event]) -> bool:
        """Consumes the parser's next event if it is of this kind."""
        return bool(self.check_event(kind) and self.get_event())

    def listed_values(self) -> Iterator[tuple[str, Any]]:
        if self.take(yaml.SequenceStartEvent):
            while not self.take(yaml.SequenceEndEvent):
                first: Any = self.peek_event()
                yield f"line {first.start_mark.line + 1}", self.next_value()
        else:
            raise InputError('it holds no list of "events"')

    def events(self) -> Iterator[tuple[str, Any]]:
        self.take(yaml.StreamStartEvent)
        self.take(yaml.DocumentStartEvent)
        if self.take(yaml.MappingStartEvent):
            while not self.take(yaml.MappingEndEvent):
                if self.next_value() == "events":
                    yield from self.listed_values()
                else:
                    self.next_value()
        else:
            yield from self.listed_values()
        self.take(yaml.DocumentEndEvent)
        if not self.take(yaml.StreamEndEvent):
            raise InputError("it holds more than one YAML document")


def yaml_events(text: str, pulse: Pulse) -> Iterator[tuple[str, Any]]:
    """Yields each event with the line that it starts on."""
    try:
        yield from _Loader(text, pulse).events()
    except InputError:
        raise
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else 1
        raise InputError(f"line {line} is not YAML that we read: {error.problem}") from None
    # The constructors let out whatever converting a bad date or a tagged value raises.
    except (yaml.YAMLError, ValueError, LookupError, AttributeError, ArithmeticError) as error:
        raise InputError(f"it is not valid YAML: {str(error).splitlines()[0]}") from None
