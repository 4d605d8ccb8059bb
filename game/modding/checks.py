"""Making sure that every name which content refers to exists, before any of it is used."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from components import ContentError, Region
from components.content.states import BlockState
from components.errors import unknown
from game.modding.plan import Plan
from game.terrain.relief import MARGIN
from systems.core.faces import texture_of


def check_references(plan: Plan) -> None:
    content = plan.content
    for look in (*content.states, *map(content.look_of, content.items)):
        with _within("block" if look.name in content.blocks else "item", look.name):
            _check_look(plan, look)
    for name, biome in content.biomes.items():
        with _within("biome", name):
            _check(
                plan, (biome.top, biome.soil, biome.cliff, biome.water_top, *biome.plants, *biome.flowers), ()
            )
            for tree in biome.trees.keys() - content.trees.keys():
                raise unknown("tree", tree, content.trees)
    for name, grown in content.trees.items():
        with _within("tree", name):
            _check(plan, (grown.trunk, grown.leaves), grown.biomes)
    for name, structure in content.structures.items():
        with _within("structure", name):
            _check(plan, structure.key.values(), structure.biomes)
            if max(Region.from_text(structure.layers, structure.key).cells.shape[::2]) > 2 * MARGIN - 3:
                raise ContentError(f"it may be at most {2 * MARGIN - 3} blocks across")
    for name, plant in content.plants.items():
        with _within("plant", name):
            _check(plan, [plant.block], plant.biomes)
    for name, ore in content.ores.items():
        with _within("ore", name):
            content.block(ore.block)
    for item in (item for kit in content.kits.values() for item in kit):
        content.item(item)
    for handler in (handler for handlers in plan.handlers.by_type.values() for handler in handlers):
        _check(plan, [handler.block] if handler.block else [], ())
        if handler.item:
            content.item(handler.item)


def _check_look(plan: Plan, look: BlockState) -> None:
    content, block = plan.content, look.definition
    for texture in {texture_of(look, side) for side in range(6 if block.texture else 1) if look.boxes}:
        if texture not in content.textures and texture != block.color:
            hint = "" if block.texture else ": give it a color, or a PNG of that name"
            raise ContentError(f"{unknown('texture', texture, content.textures)}{hint}")
    if block.drops:
        content.item(block.drops)


def _check(plan: Plan, blocks: Iterable[str], biomes: Iterable[str]) -> None:
    for block in blocks:
        plan.content.block(block)
    for biome in set(biomes) - plan.content.biomes.keys():
        raise unknown("biome", biome, plan.content.biomes)


@contextmanager
def _within(kind: str, name: str) -> Iterator[None]:
    try:
        yield
    except ContentError as error:
        raise ContentError(f'the {kind} "{name}": {error}') from None
