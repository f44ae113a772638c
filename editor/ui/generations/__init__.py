"""Watching generations: a run of the benchmark's experiments, or an evolution of our own."""
