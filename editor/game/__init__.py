"""The game itself: tiles, levels, variants and the rules of a move."""
