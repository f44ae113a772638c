"""The loop, the bars, and the one list of features."""
