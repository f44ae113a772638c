"""Implements Results mode, which shows the players' attempts from a playtest."""
