"""Finding a font for any script. Windows and macOS do so themselves, and FreeType on Linux needs help."""

import subprocess
import sys
from functools import cache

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
