"""Trading with the folk, on a screen of ordinary parts.

Goods never rest in the screen. A trade takes from the player's pack and gives to it in one step, or not at
all, so nothing is lost or doubled however the screen closes.
"""

from dataclasses import replace
from typing import NamedTuple

import esper

from components import Deed, EntityUsed, Inventory, ItemStack, PartUsed, Phrase, Position, Swung, Workspace
from components.content.folk import Trade
from components.entities.identity import Kind
from components.entities.villager import Villager
from components.phrase import translatable
from components.players.inventory import enchanted
from components.players.places import map_title
from systems.actions.creatures import species_of
from systems.actions.loot import map_to
from systems.actions.screens import open_screen
from systems.core.run_conditions import has_events, once_in, run_if
from systems.core.system import System

SCREEN = "trading"
REFRESH_TICKS = 30
"""How often an open screen notices that the pack has changed, or that a new day has begun."""


class Offer(NamedTuple):
    """A trade as one trader offers it to one player."""

    name: str
    price: ItemStack
    goods: ItemStack
    left: int
    """How many more times it can be made today."""


@run_if(has_events, once_in(REFRESH_TICKS))
class TradingSystem(System):
    """Reads `EntityUsed` and `PartUsed`. Writes `Inventory`, `Villager.traded` and the screen's values.

    Emits the `Deed` called `traded`.
    """

    def __init__(self) -> None:
        self.uses = self.world.events.reader(EntityUsed)
        self.clicks = self.world.events.reader(PartUsed)

    def process(self, dt: float) -> None:
        for use in self.uses:
            self._greet(use.actor, use.entity)
        for click in self.clicks:
            if click.screen == SCREEN and click.entity is not None and self._is_trader(click.entity):
                self._answer(click.player, click.entity, click.part)
        if self.world.clock.ticks % REFRESH_TICKS == 0:
            for player, workspace in esper.get_component(Workspace):
                if workspace.screen == SCREEN and workspace.entity is not None:
                    trader = self.world.find(workspace.entity)
                    if trader is not None and self._is_trader(trader):
                        self._show(player, trader)

    def _is_trader(self, entity: int) -> bool:
        return esper.entity_exists(entity) and esper.has_components(entity, Villager, Kind, Position)

    def _greet(self, player: int, trader: int) -> None:
        if not (self._is_trader(trader) and esper.has_component(player, Workspace)):
            return
        species = species_of(self.world, trader)
        if species and species.folk and self._offers(player, trader):
            values = {"greeting": translatable(species.folk.greeting), "offer": 0}
            open_screen(self.world, player, SCREEN, entity=trader, values=values)
            self._show(player, trader)
            if call := species.sounds.get("call"):
                self.world.play(call, esper.component_for_entity(trader, Position).value)

    def _answer(self, player: int, trader: int, part: str) -> None:
        workspace = esper.try_component(player, Workspace)
        if workspace is None or workspace.screen != SCREEN or workspace.entity != self.world.identify(trader):
            return  # The screen was closed on the same tick.
        offer = _chosen(self._offers(player, trader), workspace)
        if offer and part in ("trade", "all"):
            self._trade(player, trader, offer, times=offer.left if part == "all" else min(offer.left, 1))
        self._show(player, trader)

    def _trade(self, player: int, trader: int, offer: Offer, times: int) -> None:
        pack = esper.component_for_entity(player, Inventory)
        made = 0
        while made < times and (after := self._exchanged(pack, offer)):
            pack.slots[:] = after.slots
            made += 1
        if made:
            counts = self._traded_today(player, trader)
            counts[offer.name] = counts.get(offer.name, 0) + made
            self.world.play("trade", esper.component_for_entity(trader, Position).value)
            self.world.events.emit(Swung(trader))
            self.world.events.emit(Deed(player, "traded"))

    def _exchanged(self, pack: Inventory, offer: Offer) -> Inventory | None:
        """A copy of a pack after one trade, or None if it lacks the price or the room."""
        after = Inventory(list(pack.slots))
        owed = offer.price.count
        for slot, stack in reversed(list(enumerate(after.slots))):
            if owed and stack and stack.matches(offer.price):
                after.slots[slot] = stack.less(owed)
                owed -= min(owed, stack.count)
        if owed or after.add(offer.goods, self.world.content.stack_limit(offer.goods.item)):
            return None
        return after

    def _offers(self, player: int, trader: int) -> list[Offer]:
        content = self.world.content
        kind = esper.component_for_entity(trader, Kind).name
        counts = self._traded_today(player, trader)
        offers = []
        for name, trade in content.trades.items():
            if trade.trader == kind and (goods := self._goods(trade, trader)):
                price = ItemStack(content.item(trade.takes.item), trade.takes.count)
                offers.append(Offer(name, price, goods, max(trade.stock - counts.get(name, 0), 0)))
        return offers

    def _goods(self, trade: Trade, trader: int) -> ItemStack | None:
        gives = trade.gives
        count, _ = gives.counts
        if gives.marks is None:
            return enchanted(ItemStack(self.world.content.item(gives.item), count), *gives.enchantments)
        home = esper.component_for_entity(trader, Villager).home
        marked = map_to(self.world, gives.marks, home or esper.component_for_entity(trader, Position).value)
        return replace(marked, count=count) if marked else None

    def _traded_today(self, player: int, trader: int) -> dict[str, int]:
        """How often a player has made each trade. The stock comes back with each new day."""
        villager = esper.component_for_entity(trader, Villager)
        if villager.stocked_on != self.world.clock.day:
            villager.stocked_on = self.world.clock.day
            villager.traded = {}
        return villager.traded.setdefault(self.world.identify(player), {})

    def _show(self, player: int, trader: int) -> None:
        workspace = esper.component_for_entity(player, Workspace)
        offers = self._offers(player, trader)
        workspace.values["offers"] = [self._row(offer) for offer in offers]
        if offer := _chosen(offers, workspace):
            pack = esper.component_for_entity(player, Inventory)
            workspace.values |= {
                "price": offer.price.item,
                "price_count": offer.price.count,
                "goods": offer.goods.item,
                "goods_count": offer.goods.count,
                "state": self._state(pack, offer),
                "possible": int(bool(offer.left and self._exchanged(pack, offer))),
            }

    def _row(self, offer: Offer) -> str:
        price, goods = self._title(offer.price), self._title(offer.goods)
        if not offer.left:
            return Phrase("{price} for {goods} (tomorrow)", price=price, goods=goods)
        return Phrase("{price} for {goods}", price=price, goods=goods)

    def _title(self, stack: ItemStack) -> str:
        title = map_title(stack.data) or Phrase(self.world.content.title(stack.item))
        if stack.data and not map_title(stack.data):
            title = Phrase("{item} (enchanted)", item=title)
        return Phrase("{count} x {item}", count=stack.count, item=title) if stack.count > 1 else title

    def _state(self, pack: Inventory, offer: Offer) -> str:
        """Why a trade cannot be made, or else how many are left."""
        held = sum(stack.count for stack in pack.slots if stack and stack.matches(offer.price))
        if not offer.left:
            return Phrase("No more today. Come back tomorrow.")
        if held < offer.price.count:
            return Phrase(
                "You have {count} of the {price} that it takes.", count=held, price=offer.price.count
            )
        if self._exchanged(pack, offer) is None:
            return Phrase("Your pack has no room for it.")
        return Phrase("Left today: {count}", count=offer.left)


def _chosen(offers: list[Offer], workspace: Workspace) -> Offer | None:
    index = workspace.values.get("offer", 0)
    return offers[index] if index < len(offers) else None
