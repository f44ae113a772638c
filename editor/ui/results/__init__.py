"""Results mode: what came back from a playtest."""
