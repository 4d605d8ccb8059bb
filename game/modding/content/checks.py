"""Making sure that every name which content refers to exists, before any of it is used."""

from collections.abc import Callable, Iterable
from typing import Any

from components import Content, Region
from components.content.blocks import Block
from components.content.creatures import Missile, Species
from components.content.hints import Hint
from components.content.items import Drop, Item
from components.content.models import Model
from components.content.recipes import Recipe, Smelting
from components.content.states import NO_YES, BlockState, choices_of
from components.content.terrain import Biome, Ore, Plant, Structure, Tree
from components.errors import ContentError, unknown
from game.modding.registry import ModRegistry
from game.worldgen.height_map import MARGIN
from systems.shared.chunks.faces import texture_of

MAX_CHEST_SLOTS = 54


def check_references(registry: ModRegistry) -> None:
    """Nothing is ever taken out of a registry, so an entry that has passed once is not checked again."""
    content = registry.content
    for table, check in _CHECKS.items():
        for name, entry in getattr(content, table).items():
            if registry.checked.get((table, name)) is not entry:
                try:
                    check(content, name, entry)
                except ContentError as error:
                    heading = f"[{table}.{name.rpartition(':')[2]}]"
                    raise ContentError(f"{registry.origins[table, name]}: {heading}: {error}") from None
                registry.checked[table, name] = entry
    _items(content, *(item for kit in content.kits.values() for item in kit))
    for subject in (
        subject for kind in registry.handlers.by_type for subject in registry.handlers.subjects(kind)
    ):
        try:
            # A tag may be one that only a later mod gives to anything.
            _blocks(content, subject.block if subject.block and subject.block[0] != "#" else None)
            _items(content, subject.item if subject.item and subject.item[0] != "#" else None)
        except ContentError as error:
            raise ContentError(f"{registry.origins['subjects', str(subject)]}: {error}") from None


def _among(kind: str, known: Any, *names: str | None) -> None:
    for name in names:
        if name is not None and name not in known:
            raise unknown(kind, name, known)


def _blocks(content: Content, *names: str | None) -> None:
    for name in filter(None, names):
        content.block(name)


def _items(content: Content, *names: str | None) -> None:
    for name in filter(None, names):
        content.item(name)


def _patterns(content: Content, *patterns: str | None) -> None:
    for pattern in filter(None, patterns):
        if not pattern.startswith("#"):
            content.item(pattern)
        elif not content.named(pattern):
            things: Iterable[Block | Item] = (*content.blocks.values(), *content.items.values())
            raise unknown("tag", pattern, (f"#{tag}" for thing in things for tag in thing.tags))


def _drops(content: Content, drops: Iterable[Drop]) -> None:
    _items(content, *(drop.item for drop in drops))


def _look(content: Content, look: BlockState) -> None:
    block = look.definition
    for texture in {texture_of(look, side) for side in range(6 if block.texture else 1) if look.boxes}:
        if texture not in content.textures and texture != block.color:
            hint = "" if block.texture else ": give it a color, or a PNG of that name"
            raise ContentError(f"{unknown('texture', texture, content.textures)}{hint}")


def _block(content: Content, name: str, block: Block) -> None:
    _look(content, content.look_of(name))
    properties = choices_of(block, content.shapes[block.shape])
    for state in {id(state.definition): state for state in content.states if state.name == name}.values():
        _look(content, state)
        _block_names(content, state.definition)
        _block_properties(state.definition, properties)


def _block_names(content: Content, block: Block) -> None:
    _items(content, block.item, block.drops if isinstance(block.drops, str) else None)
    _drops(content, block.loot + (block.drops if isinstance(block.drops, tuple) else ()))
    hardened = block.flow.hardens or () if block.flow else ()
    _blocks(content, block.on_wall, block.doubles, block.tills_to, block.spreads_over, *hardened)
    _patterns(content, block.soil)
    _among("tier", content.tiers, block.tier)
    _among("tree", content.trees, block.grows.tree if block.grows else None)
    materials = {sound.removeprefix("step_") for sound in content.sounds if sound.startswith("step_")}
    _among("material", materials, block.material)
    if block.on_wall and "facing" not in content.block(block.on_wall).properties:
        raise ContentError("its on_wall must have a shape that turns by facing")


def _block_properties(block: Block, properties: dict[str, tuple[str, ...]]) -> None:
    """The properties that the systems count on."""
    needs = {
        "a block that opens needs states = { open = ['no', 'yes'] }": block.opens
        and properties.get("open") != NO_YES,
        "a twin needs a part property with two values": block.twin and len(properties.get("part", ())) != 2,
        "it needs a shape that turns by facing": (
            block.hangs or block.twin == "ahead" or block.screen == "sign"
        )
        and "facing" not in properties,
        "a block that doubles needs a shape that turns by half": block.doubles and "half" not in properties,
        "a block that grows needs a tree, or an age property": block.grows
        and not (block.grows.tree or "age" in block.states),
        "a block with a flow needs fluid = true": block.flow and not block.fluid,
        "a block with a tier needs a tool": block.tier and not block.tool,
        "a block with loot needs slots": block.loot and not block.slots,
        f"a chest has from 1 to {MAX_CHEST_SLOTS} slots": block.screen == "chest"
        and not 0 < block.slots <= MAX_CHEST_SLOTS,
        "a furnace needs slots = 3 and states = { lit = ['no', 'yes'] }": block.screen == "furnace"
        and (block.slots != 3 or properties.get("lit") != NO_YES),
    }
    for problem in (problem for problem, found in needs.items() if found):
        raise ContentError(problem)


def _item(content: Content, name: str, item: Item) -> None:
    _look(content, content.look_of(name))
    _items(content, item.leaves)
    _blocks(content, item.places, item.pours)
    _among("tier", content.tiers, item.tier)
    _among("model", content.models, item.model)
    _among("projectile", content.projectiles, item.shoots)
    _among("texture", content.textures, *item.drawn)


def _recipe(content: Content, name: str, recipe: Recipe | Smelting) -> None:
    _items(content, recipe.makes)
    _patterns(
        content,
        *([recipe.input] if isinstance(recipe, Smelting) else [*recipe.ingredients, *recipe.key.values()]),
    )
    if recipe.count > (limit := content.stack_limit(recipe.makes)):
        raise ContentError(f"it makes {recipe.count}, but a stack of {recipe.makes} holds {limit}")


def _model(content: Content, name: str, model: Model) -> None:
    _among("texture", content.textures, model.texture)
    if not model.texture and not all(box.color for part in model.parts.values() for box in part.boxes):
        raise ContentError("it needs a texture, or a color for each box")


def _creature(content: Content, name: str, species: Species) -> None:
    _among("model", content.models, species.model, species.fleece.model if species.fleece else None)
    _among("projectile", content.projectiles, species.shoots)
    _among("sound", content.sounds, *species.sounds.values())
    _drops(content, species.drops + (species.fleece.drops if species.fleece else ()))
    _patterns(content, species.spawns.on if species.spawns else None)


def _projectile(content: Content, name: str, missile: Missile) -> None:
    _among("model", content.models, missile.model)
    _among("sound", content.sounds, missile.sound)
    _items(content, missile.item)


def _hint(content: Content, name: str, hint: Hint) -> None:
    _items(content, hint.picture)
    _patterns(content, hint.until)


def _biome(content: Content, name: str, biome: Biome) -> None:
    _blocks(content, biome.top, biome.soil, biome.cliff, biome.water_top, *biome.plants, *biome.flowers)
    _among("tree", content.trees, *biome.trees)


def _tree(content: Content, name: str, tree: Tree) -> None:
    _blocks(content, tree.trunk, tree.leaves)
    _among("biome", content.biomes, *tree.biomes)


def _structure(content: Content, name: str, structure: Structure) -> None:
    _blocks(content, structure.foundation, *structure.key.values())
    _among("biome", content.biomes, *structure.biomes)
    if max(Region.from_text(structure.layers, structure.key).cells.shape[::2]) > 2 * MARGIN - 3:
        raise ContentError(f"it may be at most {2 * MARGIN - 3} blocks across")


def _sown(content: Content, name: str, sown: Plant | Ore) -> None:
    _blocks(content, sown.block)
    _among("biome", content.biomes, *(sown.biomes if isinstance(sown, Plant) else ()))


_CHECKS: dict[str, Callable[[Content, str, Any], None]] = {
    "blocks": _block,
    "items": _item,
    "recipes": _recipe,
    "smelting": _recipe,
    "models": _model,
    "creatures": _creature,
    "projectiles": _projectile,
    "hints": _hint,
    "biomes": _biome,
    "trees": _tree,
    "structures": _structure,
    "plants": _sown,
    "ores": _sown,
}
