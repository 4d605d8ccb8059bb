"""Frames a second and memory in both games, with the same blocks in front of the same camera."""

from pathlib import Path
from statistics import geometric_mean
from tempfile import TemporaryDirectory

import numpy as np

from benchmarks import luanti, window
from components import Body
from components.content.states import BlockState
from components.voxels.grid import HEIGHT, SIZE, around, column_at
from game.engine.mod_loading import load_registry
from game.engine.warm_up import warm_kernels

SCENES = {"Forest": 1, "Open country": 2, "Hillside": 42, "Coast": 12345, "Wooded hills": 3, "Valley": 5}
"""Each is the view north from the spawn point of a seed, at noon."""
RADIUS_COLUMNS = 9
SETTINGS = {
    "low": 'quality = "low"',
    "with the horizon": 'quality = "low"\nhorizon = 4096',
    "with shadows": 'quality = "low"\nshadows = true',
}
NODES = ("air", "stone", "dirt", "dirt_with_grass", "sand", "tree", "leaves", "water_source", "grass_3")
"""The nodes of Luanti's own game that our blocks become."""
MOD = """
local file = io.open(minetest.get_modpath("scene") .. "/blocks", "rb")
local ids = {}
for number, name in ipairs({NODES}) do
    ids[number - 1] = minetest.get_content_id(name == "air" and name or "default:" .. name)
end
minetest.register_on_mods_loaded(function()
    for key in pairs(minetest.registered_abms) do minetest.registered_abms[key] = nil end
end)

minetest.register_on_generated(function(low, high)
    local manip, from, to = minetest.get_mapgen_object("voxelmanip")
    local area, data = VoxelArea:new({MinEdge = from, MaxEdge = to}), manip:get_data()
    for z = math.max(low.z, -NORTH - WIDTH + 1), math.min(high.z, -NORTH) do
        for x = math.max(low.x, WEST), math.min(high.x, WEST + WIDTH - 1) do
            file:seek("set", ((-z - NORTH) * WIDTH + x - WEST) * 256)
            local blocks = file:read(256)
            for y = low.y, math.min(high.y, 255) do
                data[area:index(x, y, z)] = ids[y < 0 and 1 or blocks:byte(y + 1)]
            end
        end
    end
    manip:set_data(data)
    manip:set_lighting({day = 0, night = 0})
    manip:calc_lighting(nil, nil, false)
    manip:write_to_map()
end)

minetest.register_on_joinplayer(function(player)
    player:set_physics_override({gravity = 0})
    player:set_pos(FEET)
    player:set_look_horizontal(0)
    player:set_look_vertical(0)
    player:set_lighting({shadows = {intensity = 0.33}})
end)
"""
LUANTI_EYE_HEIGHT = 1.47
LUANTI_SETTINGS = {"mg_name": "singlenode", "fov": 70, "cloud_height": 185}


def measure(first_seed: int) -> dict[str, float]:
    """The scenes have seeds of their own. The games take turns, so that both meet the same machine."""
    if not luanti.CLIENT.exists():
        return {}
    warm_kernels()
    figures: dict[str, float] = {}
    ratios: dict[str, list[float]] = {name: [] for name in (*SETTINGS, "memory")}
    for scene, seed in SCENES.items():
        with TemporaryDirectory() as folder:
            write_mod(Path(folder), seed)
            theirs, their_memory = luanti.frames(Path(folder), LUANTI_SETTINGS)
            ours = {name: window.play("view", seed, settings) for name, settings in SETTINGS.items()}
            shadowed, _ = luanti.frames(Path(folder), {**LUANTI_SETTINGS, "enable_dynamic_shadows": "true"})
        for name, found in ours.items():
            figures[f"{scene}: frames a second, {name}"] = found["frames"]
            ratios[name].append(found["frames"] / (shadowed if name == "with shadows" else theirs))
        figures[f"{scene}: Luanti's frames a second"] = theirs
        figures[f"{scene}: Luanti's frames a second, with shadows"] = shadowed
        figures[f"{scene}: memory, MB"] = ours["low"]["memory"]
        figures[f"{scene}: Luanti's memory, MB"] = their_memory
        ratios["memory"].append(ours["low"]["memory"] / their_memory)
    summary = {
        f"Frames over Luanti's, {name}: geometric mean": geometric_mean(ratios[name]) for name in SETTINGS
    }
    summary["Frames over Luanti's, low: worst scene"] = min(ratios["low"])
    summary["Memory over Luanti's: worst scene"] = max(ratios["memory"])
    return summary | figures


def write_mod(folder: Path, seed: int) -> None:
    """A mod for Luanti that generates the land round our spawn point, and holds its player at our eye."""
    registry = load_registry()
    generator = registry.generator("default", seed)
    nodes = np.array([NODES.index(_node_for(state)) for state in registry.content.states], np.uint8)
    spawn = generator.spawn_point()
    middle = column_at(spawn)
    west, north = ((part - RADIUS_COLUMNS) * SIZE for part in middle)
    width = (2 * RADIUS_COLUMNS + 1) * SIZE
    blocks = np.zeros((width, width, HEIGHT), np.uint8)
    for key in around(middle, RADIUS_COLUMNS):
        ids = generator.column(key)
        x, z = key[0] * SIZE - west, key[1] * SIZE - north
        blocks[z : z + SIZE, x : x + SIZE, : len(ids)] = nodes[ids].transpose(1, 2, 0)
    blocks.tofile(folder / "blocks")

    # A node's middle is at whole numbers, and Luanti's z runs north.
    feet = spawn.x - 0.5, spawn.y - 0.5 + Body().eye_height - LUANTI_EYE_HEIGHT, 0.5 - spawn.z
    constants = f"local WEST, NORTH, WIDTH, FEET = {west}, {north}, {width}, vector.new{feet}"
    (folder / "init.lua").write_text(constants + MOD.replace("NODES", ", ".join(map(repr, NODES))))
    (folder / "mod.conf").write_text("name = scene\ndepends = default\n")


def _node_for(state: BlockState) -> str:
    if not state.boxes:
        return "air"
    if state.definition.fluid:
        return "water_source"
    if state.definition.draw == "leaves":
        return "leaves"
    if state.shape.cross:
        return "grass_3"
    by_ending = {"_log": "tree", "grass_block": "dirt_with_grass", "dirt": "dirt", "sand": "sand"}
    return next((node for ending, node in by_ending.items() if state.name.endswith(ending)), "stone")
