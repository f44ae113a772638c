"""Keeps players' attempts at a pack, and gathers their results."""
