"""Serves a pack's page on the local network, and collects a class's attempts as they are made."""
