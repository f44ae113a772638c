"""The solvers that we ship."""
