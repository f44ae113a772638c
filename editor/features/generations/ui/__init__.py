"""Shows the generations of a benchmark experiment, or of an evolution of our own."""
