"""Runs a user's script as a solver, in a process of its own and within limits."""
