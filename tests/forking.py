"""Starting the game in a copy of a process that has already imported it and loaded its kernels.

Those take most of a launch, and the tests launch it a hundred times. Windows has to start afresh.
"""

import multiprocessing
import os
import runpy
import sys

CAN_FORK = "forkserver" in multiprocessing.get_all_start_methods()
context = multiprocessing.get_context("forkserver" if CAN_FORK else "spawn")
if CAN_FORK:
    context.set_forkserver_preload(["tests.preload"])


def start_game(arguments, env, out, err, afresh=False):
    """`python -m game`, with its two outputs added to files. `afresh`, it has to load everything itself."""
    way = multiprocessing.get_context("spawn") if afresh else context
    process = way.Process(target=_game, args=([*map(str, arguments)], env, out, err), daemon=True)
    process.start()
    return process


def _game(arguments, env, out, err):
    os.environ.clear()
    os.environ.update(env)
    for number, path in ((1, out), (2, err)):
        with path.open("ab") as file:
            os.dup2(file.fileno(), number)
    sys.argv[1:] = arguments
    runpy.run_module("game", run_name="__main__")
