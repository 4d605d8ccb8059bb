"""What Linux says of a process."""

import re
from pathlib import Path


def resident_megabytes(process: int | str = "self") -> float:
    [kilobytes] = re.findall(r"VmRSS:\s*(\d+)", Path(f"/proc/{process}/status").read_text())
    return int(kilobytes) / 1024
