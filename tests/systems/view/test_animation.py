from pyglm import glm

from components import Appearance, Camera, Intent
from game.testing import Sandbox
from systems import AnimationSystem


def frames_that_pose_a_distant_creature(unrelated_entities):
    with Sandbox([AnimationSystem]) as box:
        box.add(Camera(eye=glm.dvec3(0, 10, 0)))
        for _ in range(unrelated_entities):
            box.add(Intent())
        creature = box.spawn("woolback", at=(40.5, 10, 0.5))
        pose = box.get(creature, Appearance).pose
        box.step()
        box.get(creature, Intent).yaw = 90
        posed = []
        for _ in range(9):
            before = pose.yaw
            box.step()
            posed.append(pose.yaw != before)
        return posed


def test_a_distant_creature_is_posed_on_every_third_frame_whatever_its_id():
    posed = frames_that_pose_a_distant_creature(unrelated_entities=0)
    assert posed.count(True) == 3
    assert frames_that_pose_a_distant_creature(unrelated_entities=1) == posed
