"""Opens, saves, exports and recovers files."""
