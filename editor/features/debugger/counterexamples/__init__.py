"""Finds the smallest level on which a solver fails, and names the cause by experiment."""
