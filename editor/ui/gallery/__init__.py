"""Gallery mode: sets of levels, and generating them."""
