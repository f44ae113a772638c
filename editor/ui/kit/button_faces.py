"""Gives a button's colour, in each of its looks and states, for ours and the toolkit's alike."""

from editor.drawing.theme import Colour, Theme, mix


def button_face(
    theme: Theme, look: str, enabled: bool = True, hovered: bool = False, pressed: bool = False
) -> Colour:
    if look == "primary":
        if not (enabled and hovered):
            return theme.accent if enabled else theme.raised
        return mix(theme.accent, theme.text, 0.2 if pressed else 0.3)
    if enabled and hovered:
        return mix(theme.hovered, theme.accent, 0.3) if pressed else theme.hovered
    if look == "flat":
        return theme.panel
    return theme.raised if enabled else mix(theme.panel, theme.raised, 0.5)
