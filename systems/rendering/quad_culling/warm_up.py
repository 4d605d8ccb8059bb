"""Getting this package's kernels compiled, which needs no OpenGL."""

import numpy as np

from systems.rendering.quad_culling.coverage import new_coverage
from systems.rendering.quad_culling.far_land import sift_far_land
from systems.rendering.quad_culling.sifting import new_sifting
from systems.rendering.quad_culling.terrain import face_shapes, sift_terrain


def sift_nothing() -> None:
    """Call each kernel with the types of array that the game uses."""
    coverage = new_coverage(1, 1)
    no_runs = np.zeros((3, 0), np.int32)
    sifting = new_sifting(no_runs, no_runs)
    words = np.zeros((4, 4), np.uint32)
    eye = 0.0, 0.0, 0.0
    sift_terrain(coverage, sifting, words, face_shapes(words), (0, 0), eye, 0)
    sift_far_land(coverage, sifting, words, eye, 0.0, 0)
