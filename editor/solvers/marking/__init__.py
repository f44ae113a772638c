"""Grades a solver's answers against the shortest wins."""
