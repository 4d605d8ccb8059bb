"""What `tests/forking.py` has ready. It must not touch OpenGL, which reads the environment as it loads."""

import gc

import pytest  # noqa: F401

import game.cli
import game.testing  # noqa: F401
from game.engine.warm_up import warm_kernels

warm_kernels()
gc.freeze()
