"""`python -m tools.bundle SYSTEM` writes one archive under dist/.

Blockwright/
  the launchers, and README.txt
  source/     the game, as plain files
  examples/  docs/  licences/
  python/     the interpreter, the libraries, and the compiled kernels
"""

import shutil
import sys
import tarfile
from pathlib import Path
from tempfile import TemporaryDirectory

import click

from tools.bundle.interpreter import install_python
from tools.bundle.libraries import install_game
from tools.bundle.licences import write_licences
from tools.bundle.precompile import precompile
from tools.bundle.targets import FOLDER, MACOS, ROOT, TARGETS, WINDOWS, Target

MAX_MEGABYTES = 150
LAUNCHERS = Path(__file__).with_name("launchers")


@click.command()
@click.argument("system", type=click.Choice(list(TARGETS)))
def main(system: str) -> None:
    """Build the archive for SYSTEM, on that system. Windows' can also be built on Linux, with Wine."""
    target = TARGETS[system]
    if target.sys_platform != sys.platform and not (target is WINDOWS and sys.platform == "linux"):
        raise click.ClickException(
            f"The archive for {system} has to be built on {system}, to compile its kernels."
        )
    with TemporaryDirectory() as temporary:
        scratch = Path(temporary)
        assemble(target, scratch / FOLDER, scratch)
        click.echo("Compressing")
        compress(scratch / FOLDER, target.archive)
    megabytes = target.archive.stat().st_size / 1e6
    if megabytes > MAX_MEGABYTES:
        raise click.ClickException(
            f"{target.archive} is {megabytes:.0f} MB, and may be {MAX_MEGABYTES} at most."
        )
    click.echo(f"Wrote {target.archive.relative_to(ROOT)}, {megabytes:.0f} MB")


def assemble(target: Target, folder: Path, scratch: Path) -> None:
    click.echo("Fetching Python and the libraries")
    licences = install_python(target, folder / "python", scratch / "downloads")
    licences += install_game(
        target, folder / "python" / target.site_packages, folder / "source", scratch / "game"
    )
    write_licences(licences, folder / "licences")
    for name in ("docs", "examples"):
        shutil.copytree(ROOT / name, folder / name, ignore=shutil.ignore_patterns("__pycache__"))
    write_launchers(target, folder)
    click.echo("Compiling")
    precompile(target, folder, scratch)


def write_launchers(target: Target, folder: Path) -> None:
    """With the line ends of their system, whichever the checkout has."""
    for template in (LAUNCHERS / target.launchers).iterdir():
        file, text = folder / template.name, template.read_text(encoding="utf-8")
        file.write_text(text, encoding="utf-8", newline="\r\n" if target is WINDOWS else "\n")
        if text.startswith("#!"):
            file.chmod(0o755)
    if target is MACOS:
        shutil.copy(folder / "blockwright", folder / "Blockwright.command")  # What the Finder opens.


def compress(folder: Path, archive: Path) -> None:
    archive.parent.mkdir(exist_ok=True)
    if archive.suffix == ".zip":
        shutil.make_archive(str(archive.with_suffix("")), "zip", folder.parent, folder.name)
        return
    # Higher presets take several times as long, to save a little more.
    with tarfile.open(archive, "w:xz", preset=1) as tar:
        tar.add(folder, folder.name, filter=_without_its_owner)


def _without_its_owner(member: tarfile.TarInfo) -> tarfile.TarInfo:
    member.uid = member.gid = 0
    member.uname = member.gname = ""
    return member


if __name__ == "__main__":
    main()
