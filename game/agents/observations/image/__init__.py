"""A picture of the world from a ray caster, which needs no OpenGL.

For each pixel, a ray goes out from the eye until it meets a face. In reading order:

    sensor.py           `ImageSensor`: one picture from start to end
    view.py             where the eye is, and the ray through each pixel
    face_table.py       the faces and textures of blocks, items and models, as arrays
    batch.py            the arrays that the kernels work on
    casting.py          the main kernel, which takes a batch of rays through three stages:
        tracing.py          finding what each ray meets, by empty_boxes.py and intersection.py
        surfaces.py         looking up the texture and the light there
        shading.py          working out the colour, from the daylight and fog of ambience.py
    figures.py          the creatures and items that are in view, posed by poses.py
    figure_casting.py   the kernel that finds the pixels which those cover
    vectors.py          arithmetic on three numbers

The kernels are compiled for the first picture that is ever taken, and are then kept on disk.
"""

from game.agents.observations.image.sensor import ImageSensor

__all__ = ["ImageSensor"]
