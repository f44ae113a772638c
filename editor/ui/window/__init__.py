"""Runs the window's loop, draws its bars, and lists its features."""
