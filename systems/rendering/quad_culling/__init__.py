"""Occlusion culling of single quads, for a computer with no graphics card.

`culling.py` leaves out whole sections, and four in five of the quads that remain are still hidden. A graphics
card does not mind. A software renderer takes twenty times as long to draw a hidden quad as it takes to find
out here that the quad is hidden. The picture is the same either way.

    coverage.py    a bit for each pixel, which says whether something solid has been drawn there
    terrain.py     testing the terrain's quads against that
    far_land.py    the same for the far land's
    culler.py      what the render passes ask
"""

PACKAGE = __name__
