"""A boss's state machine: it sleeps, roars, stalks, winds up, strikes, is left open, and at last falls."""

import esper
from pyglm import glm

from components import Appearance, Phrase
from components.content.bosses import Attack
from components.entities.fight import Fight, Stage
from components.rules import TICK, TICKS_PER_SECOND
from systems.actions.creatures import species_of
from systems.actions.ordering import position_key
from systems.combat.bosses.arena import altar_under, crumble
from systems.combat.bosses.attacks import MOVES
from systems.combat.bosses.marks import Pen
from systems.combat.bosses.moving import run, stand
from systems.combat.bosses.outcomes import begin_phase, defeat, dismiss_helpers, go_back_to_sleep, title_of
from systems.combat.bosses.scene import Scene, feet_of
from systems.core.run_conditions import any_with, run_if
from systems.core.system import System

ROAR_SECONDS = 3.0
FALL_SECONDS = 3.0
PATIENCE_SECONDS = 2.0
"""After walking for so long towards its target, it uses an attack that reaches further."""
PERSONAL_SPACE_BLOCKS = 2.0
"""It stops when its side is this near its target."""
RESET_SECONDS = 10.0
"""With nobody in its arena for so long, it goes back to sleep."""
ALONE_HEALING = 0.03
"""The share of its health that it regains in each second until then."""
CRUMBLE_TICKS = 30
BEAT_TICKS = 100
DOZE_TICKS = 10
"""While it sleeps, it is looked at on only one tick in so many."""
OPENING_COLOR = "#ffe27a"
STAGE_POSES = {Stage.ASLEEP: "asleep", Stage.ROARING: "roar", Stage.OPEN: "open", Stage.FALLING: "open"}


@run_if(any_with(Fight))
class BossSystem(System):
    """Plays the fight of each creature whose species has a `boss`.

    Reads players. Writes `Fight`, the boss's `Intent`, `Velocity` and `Appearance`, and the `Health` of those
    whom it hits. Shows its health bar and the marks of its attacks. Emits `Deed`.
    """

    def process(self, dt: float) -> None:
        fights = esper.get_component(Fight)
        if not fights:
            return
        is_dozing = self.world.clock.ticks % DOZE_TICKS != 0
        due = [entity for entity, fight in fights if not (is_dozing and fight.stage is Stage.ASLEEP)]
        for entity in sorted(due, key=position_key):
            scene = Scene.of(self.world, entity)
            if scene and scene.fight.stage is not Stage.BEATEN:
                stand(scene)
                self._advance(scene)
                _set_poses(scene)

    def _advance(self, scene: Scene) -> None:
        fight = scene.fight
        if fight.stage is Stage.ASLEEP:
            _sleep(scene)
            return
        fight.seconds += TICK
        if fight.stage is Stage.FALLING:
            _fall(scene)
        elif self.world.clock.ticks - fight.last_faced > RESET_SECONDS * TICKS_PER_SECOND:
            go_back_to_sleep(scene)
        elif scene.health.points <= scene.least_health + 1e-9:
            _end_phase(scene)
        elif scene.players:
            _face_players(scene)
        else:
            # The attack is dropped, so that stepping outside never earns an opening.
            fight.enter(Stage.STALKING)
            scene.heal(ALONE_HEALING * scene.health.maximum * TICK)


def _sleep(scene: Scene) -> None:
    """It lies facing the way in."""
    if (altar := altar_under(scene.world, scene.home)) and altar[1].leads_to:
        scene.face(scene.home + glm.dvec3(*altar[1].leads_to))
    if scene.world.clock.ticks % BEAT_TICKS == 0:
        scene.play(scene.boss.sounds.get("beat"))
    for player in scene.players:
        advice = Phrase("{boss} sleeps. Strike it when you are ready.", boss=title_of(scene))
        scene.world.show.hud(advice, corner="top", seconds=DOZE_TICKS * TICK, to=player)


def _end_phase(scene: Scene) -> None:
    if scene.phase_number + 1 < len(scene.boss.phases):
        begin_phase(scene, scene.phase_number + 1)
    else:
        dismiss_helpers(scene)
        scene.play(scene.boss.sounds.get("fall"), volume=4)
        scene.fight.enter(Stage.FALLING)


def _fall(scene: Scene) -> None:
    """It spins faster and faster, shedding sparks, and then bursts."""
    scene.intent.yaw = (scene.intent.yaw + 5 * scene.fight.seconds) % 360
    if scene.world.clock.ticks % 10 == 0:
        scene.world.show.particles(scene.heart, scene.phase.color, 30, 7, 0.8, size=0.14)
    if scene.fight.seconds >= FALL_SECONDS:
        defeat(scene)


def _face_players(scene: Scene) -> None:
    world, fight, attack = scene.world, scene.fight, scene.attack
    fight.last_faced = world.clock.ticks
    for player in scene.players:
        if (stable_id := world.identify(player)) not in fight.fighters:
            fight.fighters.append(stable_id)
        share = scene.health.points / scene.health.maximum
        world.show.hud(title_of(scene), share, scene.phase.color, "top", to=player)
    if world.clock.ticks % CRUMBLE_TICKS == 0:
        crumble(world, scene.boss, scene.home, scene.entity)

    if fight.stage is Stage.ROARING:
        scene.face(feet_of(scene.target))
        if fight.seconds >= ROAR_SECONDS:
            _choose_attack(scene)
    elif attack is None:  # A mod has taken it away.
        _choose_attack(scene)
    elif fight.stage is Stage.STALKING:
        _stalk(scene, attack)
    elif fight.stage is Stage.WINDUP:
        _wind_up(scene, attack)
    elif fight.stage is Stage.STRIKING:
        _strike(scene, attack)
    else:
        _advise(scene, Phrase("Strike the heart!"), OPENING_COLOR)
        if fight.seconds >= attack.opening:
            _choose_attack(scene)


def _choose_attack(scene: Scene) -> None:
    """Take the next of the phase's shuffled attacks, and a player to use it on."""
    fight, random = scene.fight, scene.world.random
    if not fight.upcoming:
        fight.upcoming = random.sample(scene.phase.attacks, len(scene.phase.attacks))
        if fight.upcoming[-1] == fight.attack:
            fight.upcoming.reverse()
    fight.attack = fight.upcoming.pop()
    fight.target = scene.world.identify(random.choice(scene.players))
    fight.enter(Stage.STALKING)


def _stalk(scene: Scene, attack: Attack) -> None:
    fight, distance = scene.fight, scene.distance_to(scene.target)
    species = species_of(scene.world, scene.entity)
    scene.face(feet_of(scene.target))
    if fight.seconds >= scene.phase.rest and distance <= attack.within:
        _begin_windup(scene, attack)
    elif fight.seconds >= scene.phase.rest + PATIENCE_SECONDS:
        attacks = scene.boss.attacks
        reaching = [name for name in scene.phase.attacks if attacks[name].within >= distance]
        harmful = [name for name in reaching if attacks[name].kind != "mend"]
        fight.attack = scene.world.random.choice(harmful or [fight.attack])
        _begin_windup(scene, attacks[fight.attack])
    elif species and distance > PERSONAL_SPACE_BLOCKS + species.width / 2:
        run(scene, species.speed * scene.phase.pace)


def _begin_windup(scene: Scene, attack: Attack) -> None:
    fight = scene.fight
    fight.marks, fight.struck, fight.count = [], [], 0
    fight.enter(Stage.WINDUP)
    MOVES[attack.kind].aim(scene, attack)
    scene.play(attack.sounds.get("windup"))


def _wind_up(scene: Scene, attack: Attack) -> None:
    move = MOVES[attack.kind]
    progress = scene.fight.seconds / scene.windup_seconds(attack)
    move.signal(scene, attack, Pen(scene.world, attack.color, progress))
    _advise(scene, move.advice, attack.color)
    if progress >= 1:
        crumble(scene.world, scene.boss, scene.home, scene.entity)
        scene.fight.enter(Stage.STRIKING)
        scene.play(attack.sounds.get("strike"))
        move.land(scene, attack)


def _strike(scene: Scene, attack: Attack) -> None:
    move = MOVES[attack.kind]
    move.go_on(scene, attack, Pen(scene.world, attack.color, 1))
    _advise(scene, move.advice, attack.color)
    if scene.fight.seconds < attack.seconds and not move.is_cut_short(scene, attack):
        return
    if attack.opening and move.leaves_opening(scene, attack):
        scene.play(scene.boss.sounds.get("open"))
        scene.fight.enter(Stage.OPEN)
    else:
        _choose_attack(scene)


def _advise(scene: Scene, advice: Phrase, color: str) -> None:
    for player in scene.players:
        scene.world.show.hud(advice, color=color, corner="top", to=player)


def _set_poses(scene: Scene) -> None:
    stage, attack = scene.fight.stage, scene.attack
    pose = STAGE_POSES.get(stage)
    if attack and stage in (Stage.WINDUP, Stage.STRIKING):
        pose = attack.poses.get("windup" if stage is Stage.WINDUP else "strike")
    if appearance := esper.try_component(scene.entity, Appearance):
        appearance.poses = " ".join(filter(None, (scene.phase.pose, pose)))
