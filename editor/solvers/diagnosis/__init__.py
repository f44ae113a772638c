"""Compares one run of a solver with exact search, and says what was seen."""
