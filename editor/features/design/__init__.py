"""Generates levels, repairs them, and suggests small changes."""

from editor.feature_table import Feature

FEATURE = Feature(
    subcommands={"generate": "cli.generate", "repair": "cli.repair"},
    menus={"Level": "- level.fix level.suggest level.generate"},
    extends={"window": "ui.generating:Generating", "edit": "ui.panel:DesignPanel"},
)
