"""The window."""

import editor.drawing  # noqa: F401  Checks for pygame-ce before pygame_gui fails on plain pygame.
