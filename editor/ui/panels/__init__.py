"""Parts of screens. Each is given only what it shows."""
