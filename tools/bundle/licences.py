"""The licences of all that an archive carries, gathered in one folder."""

import shutil
from collections.abc import Iterable
from importlib.metadata import distributions
from pathlib import Path
from typing import NamedTuple

LICENCE_WORDS = ("licen", "copying", "notice")
"""A file with one of these in its path is, or goes with, a licence."""


class Licence(NamedTuple):
    """The terms of one package."""

    package: str
    version: str
    name: str
    texts: list[Path]


def python_licences(site_packages: Path) -> list[Licence]:
    """Those of each distribution that is installed in a folder."""
    licences = []
    for distribution in distributions(path=[str(site_packages)]):
        metadata = distribution.metadata
        classifiers = [line for line in metadata.get_all("Classifier", []) if line.startswith("License")]
        names = [
            *metadata.get_all("License-Expression", []),
            *(classifier.rpartition(" :: ")[2] for classifier in classifiers),
            *(text.strip().partition("\n")[0] for text in metadata.get_all("License", [])),
        ]
        texts = [
            site_packages / file
            for file in distribution.files or ()
            if any(word in str(file).lower() for word in LICENCE_WORDS) and file.suffix != ".py"
        ]
        licences.append(Licence(distribution.name, distribution.version, next(iter(names), ""), texts))
    return licences


def write_licences(licences: Iterable[Licence], folder: Path) -> None:
    """A folder of texts for each package, and an index of them all."""
    lines = [
        "What this archive carries. Each folder here has the licence texts that its package came with.",
        "",
    ]
    folder.mkdir()
    for licence in sorted(licences, key=lambda licence: licence.package.lower()):
        if not (licence.name or licence.texts):
            raise ValueError(f"{licence.package} states no licence, so it cannot be shipped")
        lines.append(f"{licence.package} {licence.version}: {licence.name or 'see its folder'}")
        for number, text in enumerate(licence.texts, start=1):
            (folder / licence.package).mkdir(exist_ok=True)
            shutil.copy(text, folder / licence.package / f"{number} {text.name}")
    (folder / "README.txt").write_text("\n".join(lines) + "\n", encoding="utf-8")
