"""Holds the open levels, with their tools, their history and their recovery."""
