"""Controls, text entry, columns, menus, dialogs, keys and commands.

It knows nothing of dungeons.
"""
