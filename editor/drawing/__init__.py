"""Draws on any surface. Nothing here needs a window."""

import os

os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")

import pygame

if not getattr(pygame, "IS_CE", False):
    raise ImportError(
        "MiniDungeons Editor needs pygame-ce, but plain pygame is installed over it. Run: "
        "pip uninstall -y pygame && pip install --force-reinstall pygame-ce"
    )
