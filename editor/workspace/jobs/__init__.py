"""Runs slow work in other processes, and keeps its results up to date."""
