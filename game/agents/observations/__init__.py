"""Sensors, which turn a world and a player into arrays. They need neither Gymnasium nor OpenGL."""

from game.agents.observations.names import names_of
from game.agents.observations.sensor import Field, Observation, Sensor
from game.agents.observations.status import VITALS, StatusSensor
from game.agents.observations.voxels import VoxelSensor

__all__ = ["VITALS", "Field", "Observation", "Sensor", "StatusSensor", "VoxelSensor", "names_of"]
