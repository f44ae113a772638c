"""Defines the public Python interface, which `editor` offers. Bad input raises ValueError."""
