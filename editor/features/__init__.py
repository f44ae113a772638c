"""Holds a folder for each feature. The editor proper imports none of them."""
