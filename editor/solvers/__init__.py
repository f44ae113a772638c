"""Whatever yields a route: `Solver`, the one table of them, and the `Trace` of a search."""
