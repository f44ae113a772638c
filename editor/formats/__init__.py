"""Reads and writes levels, packs and playtest results."""
