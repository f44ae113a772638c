"""Holds the set of levels that the gallery shows."""
