"""Text in any script. Windows and macOS see to it themselves, and FreeType on Linux needs help."""

import subprocess
import sys
from functools import cache
from unicodedata import bidirectional

FONT_ADVICE = {
    "win32": "Add the language under Settings, Time & language, which installs its fonts.",
    "darwin": "Download a font for it in Font Book.",
}.get(sys.platform, "On Debian or Ubuntu: apt install fontconfig fonts-dejavu-core fonts-noto-cjk")


@cache
def fallback_family(character: str) -> str | None:
    """A font family that has a character, or None if the system finds one by itself or cannot be asked."""
    if sys.platform != "linux":
        return None
    query = ["fc-match", "--format=%{family[0]}", f":charset={ord(character):x}"]
    try:
        return subprocess.run(query, capture_output=True, encoding="utf-8", check=False).stdout
    except OSError:
        return None


def in_drawing_order(line: str) -> str:
    """A line as the system's text renderer needs it. For FreeType: left to right, with Arabic joined."""
    if sys.platform != "linux" or not any(bidirectional(character) in ("R", "AL") for character in line):
        return line
    import arabic_reshaper
    from bidi import get_display

    return str(get_display(arabic_reshaper.reshape(line)))
