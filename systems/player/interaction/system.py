"""Pointing at things, and breaking, placing, using and picking them."""

from math import inf

import esper

from components import (
    BlockHit,
    BlockUsed,
    Dead,
    EntityUsed,
    Hand,
    Hit,
    Intent,
    Inventory,
    ItemReleased,
    ItemUsed,
    Player,
    Swung,
)
from components.content.states import BlockState
from components.entities.intent import PickBlock
from components.players.player import Guest
from systems.actions.building import break_block, place_block
from systems.actions.items import held, use_up, wear, wielded
from systems.actions.players import is_creative
from systems.actions.pointing import aim
from systems.core.system import System
from systems.player.interaction.picking import pick
from systems.player.interaction.placing import placements
from systems.shared.items.mining import digging_seconds

IDLE_AIM = 60
"""Ticks."""
REPEAT = 0.25
"""Seconds between the acts of a held button."""


class InteractionSystem(System):
    """Reads `Intent`. Writes `Hand`, `Inventory` and blocks.

    Emits `BlockHit`, `BlockBroken`, `BlockPlaced`, `BlockUsed`, `ItemUsed`, `ItemReleased`, `EntityUsed`
    and `Swung`.
    """

    def process(self, dt: float) -> None:
        guests = dict(esper.get_component(Guest))
        for player, (_, hand, intent, inventory) in sorted(
            esper.get_components(Player, Hand, Intent, Inventory)
        ):
            picking = intent.take(PickBlock)
            # A guest draws their own outline, so here their aim need be fresh only when it is used.
            idle = not (intent.attack or intent.use or picking or hand.progress)
            aimless = idle and (self.world.clock.ticks + player) % IDLE_AIM and player in guests
            if aimless and not (hand.using or hand.swing_wait):
                continue
            if esper.has_component(player, Dead):
                hand.target = hand.entity = hand.engaged = None
                continue
            if not aimless:
                aim(self.world, player, hand, intent)
            self._use(player, hand, intent, dt)
            self._swing(player, hand, intent, dt)
            if hand.target is None or (block := self.world.blocks.at(*hand.target.cell)) is None:
                continue
            if picking:
                pick(
                    self.world.content,
                    block.definition.item or block.name,
                    inventory,
                    intent,
                    is_creative(player),
                )
            if self.world.rules.immutable:
                continue
            if intent.attack and hand.attack_wait <= 0:
                self._dig(player, hand, hand.target, block, intent, dt)
            elif intent.use and hand.use_wait <= 0 and self._place(player, hand.target, block, intent):
                hand.use_wait = REPEAT

    def _use(self, player: int, hand: Hand, intent: Intent, dt: float) -> None:
        """Offer a press to the entity or the block, and then to the item. Sneaking skips the block."""
        world, stack = self.world, held(player)
        hand.use_wait = hand.use_wait - dt if intent.use else 0.0
        pressed, hand.using = intent.use and not hand.using, intent.use
        if hand.engaged and stack and stack.item == hand.engaged:
            hand.engaged_for += dt
            if not intent.use:
                world.events.emit(ItemReleased(stack.item, player, intent.slot, hand.engaged_for))
        if not (intent.use and stack and stack.item == hand.engaged):
            hand.engaged, hand.engaged_for = None, 0.0
        if not pressed:
            return
        offers: list[object] = []
        if hand.entity is not None:
            offers.append(EntityUsed(hand.entity, player))
        elif hand.target and not intent.sneak and (block := world.blocks[hand.target.cell]):
            offers.append(BlockUsed(hand.target.cell, block, player))
        if stack:
            offers.append(ItemUsed(stack.item, player, intent.slot, hand.target))
        for offer in offers:
            world.events.emit(offer)
            # What something listens for by name uses up the press, which then places nothing.
            if any(subject.fits(offer, world.content) for subject in world.subjects(type(offer))):
                hand.use_wait = inf
                if isinstance(offer, ItemUsed):
                    hand.engaged = offer.item
                else:
                    world.events.emit(Swung(player))
                return

    def _swing(self, player: int, hand: Hand, intent: Intent, dt: float) -> None:
        """The arm swings again and again at a block, but only once at the air."""
        hand.attack_wait = hand.attack_wait - dt if intent.attack else 0.0
        hand.swing_wait = min(hand.swing_wait - dt, REPEAT if hand.target else inf) if intent.attack else 0.0
        if intent.attack and hand.swing_wait <= 0:
            hand.swing_wait = REPEAT - dt / 2 if hand.target else inf
            self.world.events.emit(Swung(player))
            if hand.target and (block := self.world.blocks[hand.target.cell]):
                self.world.events.emit(BlockHit(block, hand.target, player))

    def _dig(self, player: int, hand: Hand, hit: Hit, block: BlockState, intent: Intent, dt: float) -> None:
        world, creative, tool = self.world, is_creative(player), wielded(self.world, player)
        seconds = 0.0 if creative else digging_seconds(world.content, block.definition, tool)
        hand.progress += dt / seconds if seconds else 1.0
        if hand.progress >= 1 - 1e-9:
            if break_block(world, hit.cell, player, "dug", not creative, tool) and seconds and tool.tool:
                wear(world, player, intent.slot)
            hand.target, hand.progress, hand.attack_wait = None, 0.0, REPEAT

    def _place(self, player: int, hit: Hit, against: BlockState, intent: Intent) -> bool:
        stack = held(player)
        for cell, block in placements(self.world, stack.item, hit, against, intent.yaw) if stack else ():
            if place_block(self.world, cell, block, player, "placed"):
                use_up(self.world, player, intent.slot)
                self.world.events.emit(Swung(player))
                return True
        return False
