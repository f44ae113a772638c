"""Knows whether closing a dialog would drop words that were typed in it."""

from editor.ui.kit.text_field import TextField


class TypedWords:
    """Outlives the fields, which are made anew whenever the interface changes its size."""

    def __init__(self) -> None:
        self._fields: dict[str, TextField] = {}
        self._before_typing: dict[str, str] = {}

    def follow(self, fields: dict[str, TextField]) -> None:
        for name, field in fields.items():
            old = self._fields.get(name)
            set_by_dialog = not old or (old is not field and old.buffer.text != field.first_text)
            if set_by_dialog:
                self._before_typing[name] = field.first_text
            self._fields[name] = field

    def __bool__(self) -> bool:
        return any(
            field.buffer.text != self._before_typing[name] for name, field in self._fields.items()
        )
