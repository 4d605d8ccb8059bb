"""The render pipeline: the one list of passes, in the order in which they draw a frame."""

from systems.core.world import World
from systems.rendering.batches.item_batch import ItemBatch
from systems.rendering.batches.model_batch import ModelBatch
from systems.rendering.gl.atlas import Atlas
from systems.rendering.gl.resources import GlResources
from systems.rendering.passes.block_outline import BlockOutlinePass
from systems.rendering.passes.clear import ClearDepthPass
from systems.rendering.passes.clouds import CloudPass
from systems.rendering.passes.cutaway import CutawayPass
from systems.rendering.passes.entities import EntityPass, SilhouettePass
from systems.rendering.passes.hand import HandPass, ItemSwap
from systems.rendering.passes.particles import ParticlePass
from systems.rendering.passes.render_pass import RenderPass
from systems.rendering.passes.sky import CelestialPass, SkyGradientPass
from systems.rendering.passes.terrain import CutoutTerrainPass, OpaqueTerrainPass, TranslucentTerrainPass
from systems.rendering.target import RenderTarget
from systems.rendering.terrain_meshes import TerrainMeshes
from systems.shared.chunks.block_models import models_of


def build_passes(
    output: RenderTarget,
    resources: GlResources,
    world: World,
    terrain: TerrainMeshes,
    atlas: Atlas,
    item_swap: ItemSwap,
) -> list[RenderPass]:
    """`output` is the window, or a screenshot's framebuffer. `resources` owns what the passes create."""
    items = ItemBatch(resources, world.content, models_of(world.content), atlas)
    models = ModelBatch(resources, world.content)
    return [
        ClearDepthPass(output),
        # Solid things go first. Whatever they hide then fails the depth test before it is shaded.
        OpaqueTerrainPass(output, terrain),
        CutoutTerrainPass(output, terrain),
        CutawayPass(output, resources, world, atlas),
        SilhouettePass(output, world, models, items),  # Before the entities, so only terrain hides it.
        EntityPass(output, world, models, items),
        ParticlePass(output, resources, world, atlas),
        # The sky fills only the pixels that are left.
        SkyGradientPass(output, resources),
        # Blended things are mixed with what is behind them, so they go from back to front.
        CelestialPass(output, resources, atlas),
        CloudPass(output, resources),
        BlockOutlinePass(output, resources, world, atlas),
        TranslucentTerrainPass(output, terrain),
        # The viewer's own hand is in front of everything.
        HandPass(output, world, models, items, item_swap),
    ]
