"""Shows, writes and presents lessons."""
