"""Solve mode: routes, searches and races."""
