"""Getting an OpenGL core context on each system, and the faults of particular drivers."""

import os
import sys
from collections.abc import Callable
from typing import Any, TypeVar

W = TypeVar("W")

DRAWS_WITH_NO_DISPLAY = sys.platform == "linux"
"""Whether a context can be had with no window at all, through EGL."""
DRIVER_ADVICE = {
    "win32": "Install the newest graphics driver from the maker of the computer or of its graphics card.",
    "darwin": "Update macOS, which holds the graphics drivers.",
}.get(sys.platform, "Install or update the graphics driver: Mesa, or that of the card's maker.")
SOFTWARE_ADVICE = (
    " LIBGL_ALWAYS_SOFTWARE=1 draws without the graphics card." if sys.platform == "linux" else ""
)
LIBRARY_ADVICE = (
    "On Debian or Ubuntu: apt install libgl1 libegl1 libgl1-mesa-dri fontconfig fonts-dejavu-core"
    if sys.platform == "linux"
    else DRIVER_ADVICE
)


def has_display() -> bool:
    """Whether there is a desktop to try. On Linux that is an X server, which Wayland desktops also run."""
    return sys.platform != "linux" or bool(os.environ.get("DISPLAY"))


def leave_out_image_decoders() -> None:
    """Keep `pyglet.image` from loading GNOME's libraries. Pillow reads all of the game's pictures."""
    sys.modules.setdefault("pyglet.image.codecs.gdkpixbuf2", None)  # type: ignore[arg-type]


def create_window(create: Callable[..., W], config: Any, **options: Any) -> W:
    """Call a window class so that its context is of the version, and the profile, that `config` asks for."""
    if sys.platform != "win32":
        return create(config=config, **options)
    import pyglet

    # Windows can be asked for a version only through a context that already exists. Without one, pyglet
    # settles for a compatibility context, which need not draw the terrain, since that has no attributes.
    probe = pyglet.window.Window(1, 1, visible=False)
    try:
        config = probe.screen.get_best_config(config)
        return create(config=config, context=config.create_context(None), **options)
    finally:
        probe.close()


def vertex_id_includes_base_vertex(vendor: str) -> bool:
    """OpenGL says that `gl_VertexID` does, but on a Mac with AMD graphics it does not."""
    return not (sys.platform == "darwin" and vendor.startswith(("ATI", "AMD")))
