"""Holds generations of levels, from an experiment's folder or a live evolution."""
