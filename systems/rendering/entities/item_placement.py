"""How an item is placed when it is held, and when it lies on the ground. This needs no OpenGL."""

from pyglm import glm

from systems.rendering.transforms import rotation, translation

# How a held item is placed, relative to the model's hand.
FLAT_GRIP = glm.scale(translation(0, 0.03, -0.22) * rotation(y=90) * rotation(z=-35), glm.vec3(0.62))
BLOCK_GRIP = glm.scale(translation(0, -0.08, -0.1) * rotation(y=45), glm.vec3(0.25))
# A dropped item's size, and how far above the ground it floats, in blocks.
BLOCK_SIZE, FLAT_SIZE = 0.26, 0.45
HOVER_HEIGHT = 0.1
SPIN_RADIANS_PER_SECOND = 1.4
