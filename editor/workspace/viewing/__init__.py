"""Holds what the user is watching or playing on a level."""
