"""Making and mending levels. Whatever is offered as passing has passed both verdicts."""
