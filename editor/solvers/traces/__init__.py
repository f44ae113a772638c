"""Records what a search does, and replays it."""
