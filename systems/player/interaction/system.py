"""What a player's hand does: pointing at things, and breaking, placing, using and picking them.

On each tick a ray from the player's eye finds the target. The attack button digs it. The use button is
offered to whatever listens for the target or the held item, and otherwise places a block. If the
main hand has nothing to do, the off hand raises its shield, eats its food or places its block.
"""

from math import inf

import esper

from components import (
    BlockHit,
    BlockUsed,
    Body,
    Dead,
    EntityUsed,
    Hand,
    Hit,
    Intent,
    Inventory,
    ItemReleased,
    ItemStack,
    ItemUsed,
    Player,
    Swung,
    Using,
    Velocity,
)
from components.content.states import BlockState
from components.ecs import components_by_type
from components.entities.intent import PickBlock
from systems.actions.building import break_block, place_block
from systems.actions.items import hand_with, held, off_hand, use_up, wear, wielded
from systems.actions.players import is_creative
from systems.actions.pointing import aim
from systems.actions.shields import raise_shield
from systems.core.system import System
from systems.core.work_budget import WorkBudget
from systems.player.interaction.off_hand import is_main_hand_idle, is_placeable, wants_to_eat
from systems.player.interaction.picking import pick
from systems.player.interaction.placing import placements
from systems.shared.blocks.furnishings import is_filled_frame
from systems.shared.items.mining import digging_seconds

REPEAT_SECONDS = 0.25
"""The time between the acts of a button that is held down."""
FULLY_DUG = 1 - 1e-9
"""Digging progress is summed tick by tick, so rounding may leave it just short of 1."""


class InteractionSystem(System):
    """Reads `Intent`. Writes `Hand`, `Inventory` and blocks.

    Emits `BlockHit`, `BlockBroken`, `BlockPlaced`, `BlockUsed`, `ItemUsed`, `ItemReleased`, `EntityUsed`
    and `Swung`.
    """

    budget = WorkBudget()
    """This default serves a mod's subclass whose own `__init__` passes no budget on."""

    def __init__(self, budget: WorkBudget = budget) -> None:
        self.budget = budget

    def process(self, dt: float) -> None:
        may_skip_aim = self.budget.may_skip_idle_aim(self.world.clock.ticks)
        players = esper.get_components(Player, Hand, Intent, Inventory)
        for player, (_, hand, intent, inventory) in players:
            parts = components_by_type(player)
            if (body := parts.get(Body)) and body.paused:
                continue
            if body and Velocity not in parts:
                continue  # On a guest, this is the replica of another player, whose hands the host moves.
            picking = intent.actions and intent.take(PickBlock)
            acting = intent.attack or intent.use or picking or hand.progress
            needs_aim = acting or player not in may_skip_aim
            just_released = hand.using or hand.swing_cooldown
            if not (needs_aim or just_released):
                continue
            if Dead in parts:
                hand.target = hand.entity = hand.engaged = None
                intent.guarding = False
                continue
            if needs_aim:
                aim(self.world, player, hand, intent)
            if intent.use or _is_in_use(hand) or intent.guarding:
                self._use(player, hand, intent, dt)
            if intent.guarding:
                hand.progress = 0.0
                continue
            if intent.attack:
                self._swing(player, hand, dt)
            else:
                hand.dig_cooldown = hand.swing_cooldown = 0.0
            if hand.target is None or not acting:
                continue
            block = self.world.blocks.at(*hand.target.cell)
            if block is None:
                continue
            if picking:
                item = block.definition.item or block.name
                pick(self.world.content, item, inventory, intent, is_creative(player))
            if self.world.rules.immutable:
                continue
            if intent.attack and hand.dig_cooldown <= 0:
                self._dig(player, hand, hand.target, block, intent, dt)
            elif intent.use and hand.use_cooldown <= 0:
                self._place(player, hand, hand.target, block, intent)

    def _use(self, player: int, hand: Hand, intent: Intent, dt: float) -> None:
        """Follow the use button: its press, how long it is held on an item such as a bow, and its release."""
        stack = held(player)
        hand.use_cooldown = hand.use_cooldown - dt if intent.use else 0.0
        pressed = intent.use and not hand.using
        hand.using = intent.use
        in_main_hand = bool(stack and stack.item == hand.engaged)
        in_off_hand = bool(hand.engaged and (other := off_hand(player)) and other.item == hand.engaged)
        if hand.engaged and (in_main_hand or in_off_hand):
            hand.engaged_for += dt
            if in_main_hand and not intent.use:
                self.world.events.emit(ItemReleased(hand.engaged, player, intent.slot, hand.engaged_for))
        if not (intent.use and (in_main_hand or in_off_hand)):
            hand.engaged = None
            hand.engaged_for = 0.0
        if pressed:
            self._press_use(player, hand, intent, stack)
        guarding = bool(hand.engaged and self.world.content.item_definition(hand.engaged).shield)
        if guarding != intent.guarding:
            intent.guarding = guarding

    def _press_use(self, player: int, hand: Hand, intent: Intent, stack: ItemStack | None) -> None:
        """Offer a press to the entity or the block, and then to the item. Sneaking skips the block."""
        world = self.world
        if hand.entity is not None:
            if not world.allows(Using(entity=hand.entity, actor=player)):
                hand.use_cooldown = inf
                return
            world.events.emit(EntityUsed(hand.entity, player))
        elif hand.target and not intent.sneak and (block := world.blocks[hand.target.cell]):
            block_used = BlockUsed(hand.target.cell, block, player)
            if allowed := world.allows(Using(hand.target.cell, block=block, actor=player)):
                world.events.emit(block_used)
            if self._is_listened_for(block_used):
                hand.use_cooldown = inf
                if allowed:
                    world.events.emit(Swung(player))
                return
        if stack and _is_as_seen(stack, intent) and not self._is_sowing(stack, hand):
            item_used = ItemUsed(stack.item, player, intent.slot, hand.target)
            world.events.emit(item_used)
            if self._is_listened_for(item_used):
                hand.use_cooldown = inf
                hand.engaged = stack.item
        self._raise_or_eat(player, hand, stack)

    def _raise_or_eat(self, player: int, hand: Hand, stack: ItemStack | None) -> None:
        """Start on a shield in either hand. If the main hand is idle, the off hand has the press."""
        world = self.world
        if not (stack and world.content.item_definition(stack.item).shield):
            if not (off_hand(player) and is_main_hand_idle(world, player, hand)):
                return
            stack = off_hand(player)
            hand.use_cooldown = 0.0
        if stack and world.content.item_definition(stack.item).shield:
            raise_shield(world, player, hand, stack.item)
            hand.use_cooldown = inf
        elif stack and wants_to_eat(world, player, stack) and not self._is_sowing(stack, hand):
            hand.engaged = stack.item
            hand.use_cooldown = inf

    def _off_hand_block(self, player: int, hand: Hand, intent: Intent) -> ItemStack | None:
        """The off hand's stack, unless a listener has its own use for that, which needs the main hand."""
        if (stack := off_hand(player)) is None:
            return None
        has_own_use = self._is_listened_for(ItemUsed(stack.item, player, intent.slot, hand.target))
        return None if has_own_use and not self._is_sowing(stack, hand) else stack

    def _is_sowing(self, stack: ItemStack, hand: Hand) -> bool:
        """Whether a food such as a carrot is aimed at the top of its soil, to be planted and not eaten."""
        content = self.world.content
        item = content.item_definition(stack.item)
        if not (item.food and item.places and hand.target and hand.target.normal == (0, 1, 0)):
            return False
        soil = content.block(item.places).definition.soil
        return soil is not None and self.world.blocks[hand.target.cell] in content.named(soil)

    def _is_listened_for(self, event: BlockUsed | ItemUsed) -> bool:
        """A listener for this very block or item (a door's, say) consumes the press, so nothing is placed."""
        return any(subject.fits(event, self.world.content) for subject in self.world.subjects(type(event)))

    def _swing(self, player: int, hand: Hand, dt: float) -> None:
        """While attack is held, the arm swings again and again at a block, but only once at the air."""
        hand.dig_cooldown -= dt
        hand.swing_cooldown -= dt
        if hand.target:
            hand.swing_cooldown = min(hand.swing_cooldown, REPEAT_SECONDS)
        if hand.swing_cooldown <= 0:
            # Half a tick short, so that rounding cannot delay the next swing by a tick.
            hand.swing_cooldown = REPEAT_SECONDS - dt / 2 if hand.target else inf
            self.world.events.emit(Swung(player))
            if hand.target and (block := self.world.blocks[hand.target.cell]):
                self.world.events.emit(BlockHit(block, hand.target, player))

    def _dig(self, player: int, hand: Hand, hit: Hit, block: BlockState, intent: Intent, dt: float) -> None:
        """Add a tick of progress, and break the block once it is complete."""
        world = self.world
        if is_filled_frame(world.blocks, hit.cell):
            hand.dig_cooldown = REPEAT_SECONDS  # This blow only knocks its item out.
            return
        creative = is_creative(player)
        item = wielded(world, player)
        seconds = 0.0 if creative else digging_seconds(world.content, block.definition, item)
        if hand.digging != block.name:
            hand.digging = block.name
            hand.progress = 0.0
        hand.progress += dt / seconds if seconds else 1.0
        if hand.progress >= FULLY_DUG:
            broken = break_block(world, hit.cell, player, "dug", drops=not creative, tool=item)
            if broken and seconds and item.tool:
                wear(world, player, intent.slot)
            hand.target = None
            hand.progress = 0.0
            hand.dig_cooldown = REPEAT_SECONDS

    def _place(self, player: int, hand: Hand, hit: Hit, against: BlockState, intent: Intent) -> None:
        """Place the main hand's block, or if it has none the off hand's, in the first allowed position."""
        stack = held(player)
        if stack and not _is_as_seen(stack, intent):
            return
        if not (stack and is_placeable(self.world, stack)):
            # A guest who has just placed their last block may not know yet that their hand is empty.
            is_surprised = stack is None and intent.sighting and intent.sighting.held
            stack = None if is_surprised else self._off_hand_block(player, hand, intent)
        if stack is None:
            return
        inventory, slot = hand_with(player, stack.item)
        for cell, block in placements(self.world, stack.item, hit, against, intent.yaw, intent.pitch):
            if place_block(self.world, cell, block, player, "placed"):
                use_up(self.world, player, slot, inventory=inventory)
                self.world.events.emit(Swung(player))
                hand.use_cooldown = REPEAT_SECONDS
                return


def _is_in_use(hand: Hand) -> bool:
    """Whether anything is left in a hand of the last press of the use button."""
    return bool(hand.using or hand.use_cooldown or hand.engaged or hand.engaged_for)


def _is_as_seen(stack: ItemStack, intent: Intent) -> bool:
    """Whether the item in a player's hand is the one that they think is there."""
    return intent.sighting is None or intent.sighting.held == stack.item
