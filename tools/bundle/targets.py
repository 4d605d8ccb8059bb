"""The systems that an archive can be built for."""

from dataclasses import dataclass
from importlib.metadata import version
from pathlib import Path

ROOT = Path(__file__).parents[2]
FOLDER = "Blockwright"
"""The one folder in an archive."""
PYTHON_VERSION = "3.11"
X86_64_V3 = "avx avx2 bmi bmi2 cx16 f16c fma lzcnt movbe popcnt sahf sse3 sse4.1 sse4.2 ssse3 xsave"
"""The CPU features of nearly every PC since 2015."""


@dataclass(frozen=True)
class Target:
    """A system and a kind of CPU, as each tool names them."""

    name: str
    sys_platform: str
    conda_platform: str
    oldest_system: dict[str, str]
    """conda's virtual packages, which say what the archive may count on."""
    wheel_platform: str
    python: str
    """The interpreter, and below it the libraries, within the archive's `python` folder."""
    site_packages: str
    launchers: str
    """A folder in `launchers`."""
    extension: str
    cpu_name: str
    """What the shipped kernels are tuned for. A CPU that lacks any of the features compiles its own."""
    cpu_features: str

    @property
    def archive(self) -> Path:
        return ROOT / "dist" / f"blockwright-{version('blockwright')}-{self.name}.{self.extension}"


WINDOWS = Target(
    name="windows",
    sys_platform="win32",
    conda_platform="win-64",
    oldest_system={"__win": "10"},
    wheel_platform="x86_64-pc-windows-msvc",
    python="python.exe",
    site_packages="Lib/site-packages",
    launchers="windows",
    extension="zip",
    cpu_name="x86-64-v3",
    cpu_features=X86_64_V3,
)
LINUX = Target(
    name="linux",
    sys_platform="linux",
    conda_platform="linux-64",
    oldest_system={"__unix": "0", "__linux": "4.18", "__glibc": "2.28"},
    wheel_platform="x86_64-manylinux_2_28",
    python="bin/python3",
    site_packages=f"lib/python{PYTHON_VERSION}/site-packages",
    launchers="unix",
    extension="tar.xz",
    cpu_name="x86-64-v3",
    cpu_features=X86_64_V3,
)
MACOS = Target(
    name="macos",
    sys_platform="darwin",
    conda_platform="osx-arm64",
    oldest_system={"__unix": "0", "__osx": "13"},
    wheel_platform="aarch64-apple-darwin",
    python="bin/python3",
    site_packages=f"lib/python{PYTHON_VERSION}/site-packages",
    launchers="unix",
    extension="tar.xz",
    cpu_name="apple-m1",
    cpu_features="",
)
TARGETS = {target.name: target for target in (WINDOWS, LINUX, MACOS)}
