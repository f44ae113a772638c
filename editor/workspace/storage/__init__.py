"""Finds and keeps the user's folders, settings and tables."""
