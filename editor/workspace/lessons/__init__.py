"""Reads lessons and their steps, and keeps the user's place in them."""
