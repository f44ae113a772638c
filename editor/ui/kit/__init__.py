"""Provides controls, text entry, menus, dialogs and commands. It knows nothing of dungeons."""
