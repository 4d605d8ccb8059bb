"""Occlusion culling of single quads, for a computer with no graphics card.

`culling.py` leaves out whole sections, and most of the quads that remain are still hidden. A graphics card
does not mind. A software renderer takes ten times as long to draw a hidden quad as it takes to find out here
that the quad is hidden. The picture is the same either way.

    coverage.py    a bit for each pixel, which says whether something solid has been drawn there
    terrain.py     testing the terrain's quads against that
    far_land.py    the same for the far land's
    sifting.py     what those two test, and what they keep
    culler.py      what the render passes ask
    warm_up.py     a call of each kernel, which gets it compiled
"""

PACKAGE = __name__
