"""Reads the homework that a course system exports, and lays each student's out to be run."""
