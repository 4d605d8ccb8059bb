from itertools import cycle, islice

import pytest

gymnasium = pytest.importorskip("gymnasium")


@pytest.mark.parametrize(
    ("moves", "gets_out"), [(["jump"] * 5 + ["forward"], True), (["jump"], False)], ids=["twice", "once"]
)
def test_only_a_double_jump_clears_the_ledge(moves, gets_out):
    import climb_ledge  # noqa: F401

    with gymnasium.make("Blockwright/ClimbLedge-v0", obs="voxels") as env:
        env.reset(seed=1)
        actions = (env.unwrapped.action_names.index(move) for move in islice(cycle(moves), 70))
        assert any(env.step(action)[4]["is_success"] for action in actions) == gets_out
