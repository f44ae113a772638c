"""Dialogs and menus: while one is open, it gets all input."""
