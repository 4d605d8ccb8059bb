"""What players do to carts by hand."""

import esper

from components import EntityUsed, Hand, Intent, ItemUsed, Swung, Using, Workspace
from components.events.melee import Struck
from systems.actions.carts import break_cart, get_in, place_cart
from systems.actions.items import use_up
from systems.actions.screens import open_screen
from systems.core.run_conditions import has_events, run_if
from systems.core.system import System
from systems.shared.rails.carts import design_of

SPARE_THE_RAIL_SECONDS = 0.4
"""The click that breaks a cart would otherwise go on to dig what was behind it."""


@run_if(has_events)
class CartHandlingSystem(System):
    """Reads `ItemUsed`, `EntityUsed` and `Struck`. Places and breaks carts, opens them, and seats riders.

    Runs `Using` for the rail that a cart is put on.
    """

    def __init__(self) -> None:
        self.item_uses = self.world.events.reader(ItemUsed, item="#field:cart")
        self.uses = self.world.events.reader(EntityUsed)
        self.blows = self.world.events.reader(Struck)

    def process(self, dt: float) -> None:
        world = self.world
        for item_use in self.item_uses:
            self._place(item_use)
        for use in self.uses:
            self._use(use.actor, use.entity)
        for blow in self.blows:
            if design_of(world, blow.entity):
                break_cart(world, blow.entity, blow.actor)
                if hand := esper.try_component(blow.actor, Hand):
                    hand.dig_cooldown = SPARE_THE_RAIL_SECONDS

    def _place(self, use: ItemUsed) -> None:
        world = self.world
        state = world.blocks.at(*use.target.cell) if use.target else None
        if not (use.target and state and state.definition.rail):
            return
        # A player who sneaks has skipped this hook, and one who was refused may still use what they hold.
        if not world.allows(Using(use.target.cell, block=state.name, actor=use.actor, cause="cart")):
            return
        if place_cart(world, use.target.cell, use.item) is not None:
            use_up(world, use.actor, use.slot)
            world.events.emit(Swung(use.actor))

    def _use(self, player: int, entity: int) -> None:
        design = design_of(self.world, entity)
        if design is None:
            return
        if design.screen and esper.has_component(player, Workspace):
            open_screen(self.world, player, design.screen, entity=entity)
        # A player who is sneaking would get straight out again.
        elif design.seat is not None and not esper.component_for_entity(player, Intent).sneak:
            get_in(self.world, player, entity, design.seat)
