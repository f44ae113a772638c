"""Turns a route, a call log or another program's events into a verified answer."""
