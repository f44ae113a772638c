"""Provides controls, text entry, menus, dialogs and commands. It knows nothing of dungeons.

pygame_gui places dialogs, and supplies lists, drop-downs, check boxes, sliders and progress bars.
A dialog asks for each by name while it draws, and keeps the value. The rest is ours:

- Text, which the toolkit translates or parses, with no fallback between fonts, and too slowly for
  panels whose figures change every frame.
- Buttons, which come and go with the panels' findings, and would take it too long to make.
- Text entry, since its entries raise on some edits and can't hold all text.
- Menus, the command finder and radio buttons. It has none, and its list has no separators or
  disabled rows.
"""
