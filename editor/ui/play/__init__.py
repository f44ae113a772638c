"""Play mode: the dungeon by hand."""
