"""Swapping in the new version of a mod while its world runs."""

import time

from components import Notice
from game.modding.renewal import classes_in, renew_components
from game.saves.saved_world import SavedWorld

WATCH_SECONDS = 0.25


class ModWatcher:
    """Reloads a world's mods when their files change. Call it between ticks, with the world active."""

    def __init__(self, saved: SavedWorld) -> None:
        self._saved, self._loader = saved, saved.mods
        self._last_look = time.monotonic()
        self._classes = {name: classes_in(mod.modules) for name, mod in self._loader.loaded.items()}
        """Remembered while a mod is switched off, because its components stay on their entities."""

    def poll(self) -> None:
        if time.monotonic() - self._last_look >= WATCH_SECONDS:
            self._last_look = time.monotonic()
            self.reload()

    def reload(self) -> None:
        loader, saved = self._loader, self._saved
        before = loader.loaded
        if (plan := loader.refresh()) is None:
            return
        renewed = [name for name, mod in loader.loaded.items() if mod is not before.get(name)]
        for name in renewed:
            old, new = self._classes.get(name, {}), classes_in(loader.loaded[name].modules)
            self._classes[name] = old | new
            with loader.faults.containing(name, "its component data", "could not all be carried over"):
                renew_components(
                    {kind: new[known] for known, kind in old.items() if new.get(known, kind) is not kind}
                )
        saved.follow(plan)
        saved.simulation.start(plan.systems)
        for name in renewed:
            saved.simulation.world.events.emit(Notice(f"{'Reloaded' if name in before else 'Loaded'} {name}"))
