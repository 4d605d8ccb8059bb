"""Validating content after a mod's `setup`, so that a mistake is reported at load time and not during play.

Most checks are of references: a block that `drops = "drit"` names an item that does not exist. The others
are of fields that need each other. `_CHECK_FOR_TABLE`, at the end, has the function for each kind of entry.
"""

from collections.abc import Callable
from typing import Any

from components import Content, Region
from components.content.advancements import Advancement
from components.content.ambience import Ambience, Music
from components.content.categories import Category
from components.content.creatures import Missile, Species
from components.content.enchantments import Enchantment
from components.content.hints import Hint
from components.content.items import Item
from components.content.models import Model
from components.content.recipes import Recipe, Smelting
from components.content.screens import WIDTH, Icon, Screen, Slots
from components.content.terrain import Biome, Ore, Plant, Structure, Tree
from components.errors import ContentError
from game.modding.content.block_checks import check_block, check_slot_count
from game.modding.content.boss_checks import check_boss
from game.modding.content.folk_checks import check_folk, check_trade
from game.modding.content.rail_checks import check_cart
from game.modding.content.references import (
    require_blocks,
    require_drops,
    require_items,
    require_items_or_tags,
    require_known,
    require_textures,
)
from game.modding.content.site_checks import check_piece, check_site
from game.modding.registry import ModRegistry
from game.worldgen.height_map import MARGIN

MAX_STRUCTURE_WIDTH = 2 * MARGIN - 3
"""In blocks. A column finds the structures that overhang it only in the margin of its height map."""


def check_references(registry: ModRegistry) -> None:
    """Raise `ContentError` for the first invalid content entry, starting kit or event handler filter."""
    _check_entries(registry)
    for kit in registry.content.kits.values():
        require_items(registry.content, *kit)
    _check_handler_subjects(registry)


def assume_valid(registry: ModRegistry) -> None:
    """Spare every entry that the registry has now from later checks."""
    for table in _CHECK_FOR_TABLE:
        for name, entry in getattr(registry.content, table).items():
            registry.validated[table, name] = entry


def _check_entries(registry: ModRegistry) -> None:
    content = registry.content
    for table, check in _CHECK_FOR_TABLE.items():
        for name, entry in getattr(content, table).items():
            # Nothing is ever removed from `content`, so an entry that has passed once stays valid.
            if registry.validated.get((table, name)) is entry:
                continue
            try:
                check(content, name, entry)
            except ContentError as error:
                short_name = name.rpartition(":")[2]
                origin = registry.origins[table, name]
                raise ContentError(f"{origin}: [{table}.{short_name}]: {error}") from None
            registry.validated[table, name] = entry


def _check_handler_subjects(registry: ModRegistry) -> None:
    """Check the `block=` and `item=` that were given to `mod.on` and `mod.before`."""
    for kind in registry.handlers.by_type:
        for subject in registry.handlers.subjects(kind):
            try:
                # A `#tag` is not checked, because a later mod may be the first to give it to anything.
                if subject.block and not subject.block.startswith("#"):
                    require_blocks(registry.content, subject.block)
                if subject.item and not subject.item.startswith("#"):
                    require_items(registry.content, subject.item)
            except ContentError as error:
                raise ContentError(f"{registry.origins['subjects', str(subject)]}: {error}") from None


def _check_screen(content: Content, name: str, screen: Screen) -> None:
    require_known("sound", content.sounds, *screen.sounds.values())
    for part in screen.parts:
        if isinstance(part, Slots | Icon):
            require_items(content, part.item)
        if isinstance(part, Slots):
            require_items_or_tags(content, *part.accepts)
            if part.area == "block" and part.count and part.at[0] + min(part.count, part.columns) > WIDTH:
                raise ContentError(
                    f"some slots reach past the panel, which is {WIDTH} wide: give fewer columns"
                )


def _check_item(content: Content, name: str, item: Item) -> None:
    require_textures(content, content.look_of(name))
    require_items(content, item.leaves)
    require_items_or_tags(content, item.mended_with)
    require_known("screen", content.screens, item.screen)
    if item.screen:
        check_slot_count(content.screens[item.screen], item)
    require_blocks(content, item.places, item.pours)
    require_known("tier", content.tiers, item.tier)
    require_known("model", content.models, item.model)
    require_known("projectile", content.projectiles, item.shoots)
    require_known("texture", content.textures, *item.drawn)
    check_cart(content, item)
    require_known("model", content.models, item.boat.model if item.boat else None)
    require_items(content, *(catch.item for catch in item.catches))


def _check_enchantment(content: Content, name: str, enchantment: Enchantment) -> None:
    if not (enchantment.accepts or enchantment.worn):
        raise ContentError("it goes on nothing: give it `accepts` or `worn`")
    chained = enchantment.chain.accepts if enchantment.chain else ()
    require_items_or_tags(content, *enchantment.accepts, *chained)


def _check_recipe(content: Content, name: str, recipe: Recipe | Smelting) -> None:
    require_items(content, recipe.makes)
    if isinstance(recipe, Smelting):
        require_items_or_tags(content, recipe.input)
    else:
        require_items_or_tags(content, *recipe.ingredients, *recipe.key.values())
    limit = content.stack_limit(recipe.makes)
    if recipe.count > limit:
        raise ContentError(f"it makes {recipe.count}, but a stack of {recipe.makes} holds {limit}")


def _check_model(content: Content, name: str, model: Model) -> None:
    require_known("texture", content.textures, model.texture)
    if not model.texture and not all(box.color for part in model.parts.values() for box in part.boxes):
        raise ContentError("it needs a texture, or a color for each box")


def _check_creature(content: Content, name: str, species: Species) -> None:
    require_known("model", content.models, species.model)
    require_known("projectile", content.projectiles, species.shoots)
    require_known("sound", content.sounds, *species.sounds.values())
    require_drops(content, species.drops)
    if keeping := species.keeping:
        require_items_or_tags(content, *keeping.accepts)
        require_known("model", content.models, keeping.model)
        if keeping.gives:
            require_items(content, keeping.gives.item, keeping.gives.input)
        if keeping.mount:
            require_items(content, keeping.mount.item)
    if species.boss:
        check_boss(content, species.boss)
    check_folk(content, species.folk)
    if species.fleece:
        require_known("model", content.models, species.fleece.model)
        require_drops(content, species.fleece.drops)
    if species.spawns:
        require_items_or_tags(content, species.spawns.on)
        require_known("biome", content.biomes, *species.spawns.biomes)


def _check_projectile(content: Content, name: str, missile: Missile) -> None:
    require_known("model", content.models, missile.model)
    require_known("sound", content.sounds, missile.sound)
    require_items(content, missile.item)


def _check_hint(content: Content, name: str, hint: Hint) -> None:
    require_items(content, hint.picture)
    require_items_or_tags(content, hint.until)


def _check_advancement(content: Content, name: str, advancement: Advancement) -> None:
    require_items(content, advancement.picture)
    require_items_or_tags(content, advancement.until)
    require_known("advancement", content.advancements, *advancement.follows)
    require_known("site", content.sites, advancement.visit)


def _check_soundscape(content: Content, name: str, entry: Ambience | Music) -> None:
    require_known("sound", content.sounds, entry.sound)
    if isinstance(entry, Ambience) and entry.near not in content.blocks:
        require_items_or_tags(content, entry.near)


def _check_category(content: Content, name: str, category: Category) -> None:
    require_items(content, category.picture)
    require_items_or_tags(content, *category.holds)


def _check_biome(content: Content, name: str, biome: Biome) -> None:
    require_blocks(
        content, biome.top, biome.soil, biome.cliff, biome.water_top, *biome.plants, *biome.flowers
    )
    require_blocks(content, biome.bed, biome.bergs, *biome.mottles, *biome.strata)
    require_known("tree", content.trees, *biome.trees)


def _check_tree(content: Content, name: str, tree: Tree) -> None:
    require_blocks(content, tree.trunk, tree.leaves, tree.roots, tree.vines, *tree.topping)
    require_known("biome", content.biomes, *tree.biomes)


def _check_structure(content: Content, name: str, structure: Structure) -> None:
    require_blocks(content, structure.foundation, *structure.key.values())
    require_known("biome", content.biomes, *structure.biomes)
    size_x, _, size_z = Region.from_text(structure.layers, structure.key).cells.shape
    if max(size_x, size_z) > MAX_STRUCTURE_WIDTH:
        raise ContentError(f"it may be at most {MAX_STRUCTURE_WIDTH} blocks across")


def _check_plant_or_ore(content: Content, name: str, entry: Plant | Ore) -> None:
    require_blocks(content, entry.block)
    if isinstance(entry, Plant):
        require_known("biome", content.biomes, *entry.biomes)
    else:
        require_blocks(content, entry.deep_block)


_CHECK_FOR_TABLE: dict[str, Callable[[Content, str, Any], None]] = {
    "blocks": check_block,
    "items": _check_item,
    "enchantments": _check_enchantment,
    "recipes": _check_recipe,
    "smelting": _check_recipe,
    "models": _check_model,
    "creatures": _check_creature,
    "projectiles": _check_projectile,
    "trades": check_trade,
    "hints": _check_hint,
    "advancements": _check_advancement,
    "ambience": _check_soundscape,
    "music": _check_soundscape,
    "categories": _check_category,
    "screens": _check_screen,
    "biomes": _check_biome,
    "trees": _check_tree,
    "structures": _check_structure,
    "pieces": check_piece,
    "sites": check_site,
    "plants": _check_plant_or_ore,
    "ores": _check_plant_or_ore,
}
