"""Reads and writes the game page, results files and results codes."""
