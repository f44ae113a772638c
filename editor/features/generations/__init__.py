"""Shows the generations of a benchmark experiment's run, or of a live evolution."""

from editor.feature_table import Feature

FEATURE = Feature(
    modes={"generations": "ui.screen:GenerationsScreen"},
    menus={"File": "- file.run level.evolve"},
    extends={"window": "ui.plugin:Generations"},
)
