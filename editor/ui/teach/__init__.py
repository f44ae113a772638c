"""Lessons and presenting them."""
