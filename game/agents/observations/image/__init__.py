"""A picture of the world from a ray caster, which needs no OpenGL.

For each pixel, a ray goes out from the eye until it meets a face. In reading order:

    sensor.py           `ImageSensor`: one picture from start to end
    view.py             where the eye is, and the ray through each pixel
    face_table.py       the faces and textures of blocks, items and models, as arrays
    intersection.py     where a ray meets a face
    traversal.py        how a ray crosses the grid of blocks, skipping empty space
    terrain.py          the kernel that draws the blocks and the sky
    figures.py          the creatures and items that are in view, posed by poses.py
    figure_casting.py   the kernel that draws those
    ambience.py         the daylight and the fog round the eye
    shading.py          the colour that those give to a surface
    vectors.py          arithmetic on three numbers

The kernels are compiled for the first picture that is ever taken, and are then kept on disk.
"""

from game.agents.observations.image.sensor import ImageSensor

__all__ = ["ImageSensor"]
