"""Records the lines that a solver runs, with its variables, and what happened to each state."""
