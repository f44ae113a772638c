"""Finds tile changes that make a level pass, and that keep as much of its puzzle as they can."""
