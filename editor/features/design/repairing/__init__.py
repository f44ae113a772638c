"""Finds tile changes that make a level pass, and that keep as much of its puzzle as they can.

It tries every one-tile stroke, and stocks the cheapest of many paths and walls off the ways round.
"""
