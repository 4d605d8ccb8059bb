import os
import runpy
import subprocess
import sys

import pytest

from systems.core.kernel import fingerprint, helper
from tests.machine import ROOT


def test_a_kernel_is_compiled_again_when_a_constant_or_helper_in_another_file_changes(tmp_path):
    (tmp_path / "main.py").write_text("def main():\n    return twice(LIMIT)\n")

    def key(limit, body):
        (tmp_path / "other.py").write_text(
            f"from systems.core.kernel import helper\n@helper\ndef twice(x): {body}"
        )
        imported = {"twice": runpy.run_path(str(tmp_path / "other.py"))["twice"], "LIMIT": limit}
        exec(compile((tmp_path / "main.py").read_text(), str(tmp_path / "main.py"), "exec"), imported)
        return fingerprint(imported["main"])

    first = key(1, "return x * 2")
    assert key(1, "return x * 2") == first
    assert len({first, key(2, "return x * 2"), key(1, "return x * 3")}) == 3


def test_python_can_call_a_helper_and_gets_a_kernels_arithmetic():
    assert helper(lambda x: x * 2)(1 << 62) == -(1 << 63)


PROGRAM = """
import os
import sys
from systems.core import kernel_cache
from systems.core.kernel import kernel

kernel_cache.SHIPPED = kernel_cache.Path(sys.argv[1])

@kernel
def square(x):
    return x * x

@kernel
def plus_square(x):
    return x + square(x)

if "FROM_A_KERNEL" in os.environ:
    assert (square(7), plus_square(7)) == (49, 56)
print(square(7), square(1.5), "compiled" if square.stats.cache_misses else "loaded")
"""


@pytest.fixture
def run(tmp_path):
    """Call a kernel in a new process, from a file in some folder, and say how it got its code."""

    def run(folder="here", cache="cache", **variables):
        (tmp_path / folder).mkdir(exist_ok=True)
        (tmp_path / folder / "program.py").write_text(PROGRAM)
        env = os.environ | {"NUMBA_CACHE_DIR": str(tmp_path / cache), "PYTHONPATH": str(ROOT)} | variables
        command = [sys.executable, tmp_path / folder / "program.py", tmp_path / "shipped" / "kernels"]
        whole, fraction, how = subprocess.check_output(command, env=env, text=True).split()
        assert (whole, fraction) == ("49", "2.25")
        return how

    return run


def test_a_kernel_is_compiled_once_wherever_its_source_is_moved_to(run):
    assert [run(), run(folder="moved here")] == ["compiled", "loaded"]


def test_a_new_kernel_can_call_one_that_was_loaded_from_the_cache(run):
    assert [run(), run(FROM_A_KERNEL="1")] == ["compiled", "loaded"]


@pytest.mark.parametrize(
    "damage",
    [lambda data: data[: len(data) // 2], lambda data: b"", lambda data: data[:900] + b"oops" + data[904:]],
    ids=["cut short", "emptied", "overwritten"],
)
def test_a_damaged_kernel_is_compiled_again_and_mended(run, tmp_path, damage):
    run()
    [file] = (tmp_path / "cache").rglob("*.kernel")
    file.write_bytes(damage(file.read_bytes()))
    assert [run(), run()] == ["compiled", "loaded"]


def test_a_shipped_kernel_serves_any_cpu_that_has_its_features_and_nothing_is_written(run, tmp_path):
    run(cache="shipped", NUMBA_CPU_NAME="generic")
    assert run() == "loaded"
    assert not (tmp_path / "cache").exists()


def test_a_cpu_that_lacks_the_features_of_a_shipped_kernel_compiles_its_own(run):
    run(cache="shipped")
    assert [run(NUMBA_CPU_NAME="generic"), run(NUMBA_CPU_NAME="generic")] == ["compiled", "loaded"]


def test_a_kernel_runs_though_its_cache_cannot_be_written(run, tmp_path):
    (tmp_path / "cache").write_text("a file, where the folder should be")
    assert run() == "compiled"
