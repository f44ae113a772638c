"""Finds the smallest level on which a solver fails, and names the cause by experiment.

It tries our pack and random levels, shrinks a failure greedily, and then experiments with controls.
"""
