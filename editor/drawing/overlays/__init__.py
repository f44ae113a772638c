"""Lists the overlays. The Overlay menu, `render` and lessons all use this table."""

from editor.drawing.overlays import (
    alive,
    choices,
    distances,
    moment,
    overlay,
    own_run,
    regions,
    routes,
    what_if,
)

OVERLAYS = {
    each.name: each
    for each in (
        routes.ROUTES,
        routes.BOTH_ROUTES,
        choices.CHOICES,
        moment.MOMENT,
        what_if.WHAT_IF,
        own_run.OWN_RUN,
        regions.REGIONS,
        distances.FROM_START,
        distances.TO_EXIT,
        alive.ALIVE,
        overlay.NONE,
    )
}
