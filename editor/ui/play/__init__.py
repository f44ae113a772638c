"""Implements Play mode, in which the user plays a level or a pack."""
