"""Edit mode: painting, the two verdicts, fixes and suggestions."""
