"""The inspector of one world: what it watches, and how it shows beside the HUD while the player plays on."""

import esper

from components import Notice, Phrase, Position
from components.players.player import Guest
from game.scheduling.switches import switch_system
from game.screens.hud.layout import GAP, MARGIN, HudLayout
from game.screens.inspector.card import WIDTH, Card, draw_brackets
from game.screens.inspector.system_list import SystemInfo
from game.screens.inspector.targets import Target, box_of, corners_in_view, exists, target_at
from game.screens.inspector.watch import Watch
from game.screens.ui.canvas import CREAM, GOLD, Canvas, Rect
from game.screens.ui.player_view import PlayerView
from game.settings.keys import INSPECTOR, actions_of
from systems.rendering.frame import Frame

HOTBAR_ROOM = 72
"""Canvas units at the bottom of the window."""
MIN_CARD_HEIGHT = 90


class Inspector:
    """Call its methods with the simulation active."""

    def __init__(self, view: PlayerView) -> None:
        self.view = view
        self.watch = Watch()
        self.card = Card(self.watch)
        self.on_the_hud = False
        """Whether the card stays while the player plays, and follows the crosshair."""
        self.aim = (0.0, 0.0)
        """Where that crosshair or pointer is, as `target_at` measures."""

    def toggle(self, system: SystemInfo) -> None:
        """Switch a system off or on, and tell any guests. An essential one stays on."""
        if system.why_essential:
            return
        simulation = self.view.simulation
        on = system.entry.place in simulation.schedule.switched_off
        switch_system(simulation.schedule, system.entry.place, on)
        news = Phrase("The host has switched the system {name} off, to see what it does.", name=system.name)
        if on:
            news = Phrase("The host has switched the system {name} on again.", name=system.name)
        for guest, _ in esper.get_component(Guest):
            simulation.world.events.emit(Notice(news, to=guest))

    def draw_on_the_hud(self, canvas: Canvas, layout: HudLayout, frame: Frame | None, dt: float) -> None:
        """Draw the card at the right, under whatever is there already."""
        world = self.view.simulation.world
        if frame and not self.watch.pinned:
            self.watch.point_at(target_at(world, frame, *self.aim))
        self.watch.update(world, dt, paused=False)
        if frame:
            self.mark(canvas, frame, self.watch.target)
        corner = Rect(canvas.width - MARGIN - WIDTH, MARGIN, WIDTH, MIN_CARD_HEIGHT)
        top = max([MARGIN, *(other.bottom + GAP for other in layout.taken if other.overlaps(corner))])
        height = max(canvas.height - HOTBAR_ROOM - top, MIN_CARD_HEIGHT)
        labels = self.view.labels
        hint = Phrase("The pause menu opens the inspector.")
        bindings = labels.settings.buttons if labels.on_gamepad else labels.settings.keys
        if any(actions_of(bindings, key) == {INSPECTOR} for key in bindings[INSPECTOR][:1]):
            hint = Phrase("{key} to pin, pause or close", key=labels.of_action(INSPECTOR))
        self.card.draw(canvas, Rect(MARGIN, top, canvas.width - 2 * MARGIN, height), self.view.art, hint)

    def mark(self, canvas: Canvas, frame: Frame, target: Target | None) -> None:
        """Put brackets round a target, if it is in view. They are gold if it is pinned."""
        world = self.view.simulation.world
        if target is None or not exists(world, target):
            return
        if isinstance(target, int) and not esper.has_component(target, Position):
            return
        if corners := corners_in_view(box_of(world, target), frame):
            is_pinned = self.watch.pinned and target == self.watch.target
            draw_brackets(canvas, corners, GOLD if is_pinned else CREAM)
