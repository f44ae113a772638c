"""Reads a route, however a person or a program has spelt it."""
