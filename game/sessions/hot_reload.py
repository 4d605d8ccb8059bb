"""Swapping in the new version of a mod while its world runs."""

import time
from itertools import count

from components import Notice
from game.modding.component_reload import classes_in, reload_components
from game.saves.saved_world import SavedWorld
from game.scheduling.sanity_checks import misspelt
from systems import Phase

WATCH_SECONDS = 0.25
LOOKS_A_PROOFREADING = 8


class ModWatcher:
    """Reloads a world's mods when their files change. Call it between ticks, with the world active."""

    def __init__(self, saved: SavedWorld, without: Phase | None = None) -> None:
        self._without = without
        self._saved, self._loader = saved, saved.mods
        self._last_look, self._looks = time.monotonic(), count()
        self._names = {kind: name for name, kind in self._classes().items()}
        """Every class so far. Components keep an old one while their mod is off, or if they did not fit."""

    def poll(self) -> None:
        if time.monotonic() - self._last_look >= WATCH_SECONDS:
            self._last_look = time.monotonic()
            self.reload()
            if self._loader.loaded and next(self._looks) % LOOKS_A_PROOFREADING == 0:
                self.proofread()

    def proofread(self) -> None:
        for warning in misspelt(self._saved.simulation.world.content):
            self._loader.faults.report(warning)

    def reload(self) -> None:
        loader, simulation = self._loader, self._saved.simulation
        before = loader.loaded
        if (registry := loader.refresh()) is None:
            return
        newest = self._classes()
        successors = {
            old: newest[name] for old, name in self._names.items() if newest.get(name, old) is not old
        }
        for old in successors:
            mod, _, name = self._names[old].partition(":")
            with loader.faults.containing(mod, f"the data of {name}", "waits for a class that fits it"):
                reload_components(old, successors)
        self._names |= {kind: name for name, kind in newest.items()}
        self._saved.follow(registry)
        simulation.start([entry for entry in registry.systems if entry.phase is not self._without])
        for name, loaded in loader.loaded.items():
            if loaded is not before.get(name):
                simulation.world.events.emit(Notice(f"{'Reloaded' if name in before else 'Loaded'} {name}"))

    def _classes(self) -> dict[str, type]:
        mods = self._loader.loaded.items()
        defined = {
            f"{mod}:{name}": kind for mod, loaded in mods for name, kind in classes_in(loaded.modules).items()
        }
        return defined | self._loader.registry.saved_components
