"""What can be said about a level, in figures and in words."""
