"""Finds and keeps the user's folders, settings, packs and tables."""
