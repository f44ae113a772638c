"""The table of overlays. The Overlay menu, `render` and lessons all go by it."""

from editor.drawing.overlays import alive, distances, overlay, regions, routes

OVERLAYS = {
    each.name: each
    for each in (
        routes.ROUTES,
        routes.BOTH_ROUTES,
        regions.REGIONS,
        distances.FROM_START,
        distances.TO_EXIT,
        alive.ALIVE,
        overlay.NONE,
    )
}
