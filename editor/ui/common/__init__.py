"""Holds the parts that several features share."""
