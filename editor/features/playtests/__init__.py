"""Lets other people play a pack, on a page, a phone or the desktop, and shows their results."""

from editor.feature_table import Feature

FEATURE = Feature(
    subcommands={"play": "cli.play", "host": "cli.host", "results": "cli.results"},
    modes={"results": "ui.screen:ResultsScreen"},
    formats={
        "html": "formats.page:FORMAT",
        "results": "formats.results:FORMAT",
        "chat": "formats.results_code:FORMAT",
    },
    menus={
        "File": "- pack.play pack.shipped invite*",
        "Edit": "paste.results",
        "Export": "export.html",
    },
    extends={"window": "ui.plugin:Playtests"},
)
