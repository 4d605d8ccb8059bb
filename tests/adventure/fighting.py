"""A scripted fighter, who plays as a careful player does, and only by intents.

It strikes with the best weapon in its hotbar. When an enemy signals an attack, it raises the shield in its
off hand, or else steps away.
"""

import esper
from pyglm import glm

from components import Body, Dead, Equipment, Hand, Health, Mind, Riding
from systems.actions.attacks import windup_of
from systems.actions.creatures import hostile_near, species_of
from systems.shared.physics.raycast import eye_of, in_sight
from tests.play import tap

STRIKING_BLOCKS = 2.6
"""It stands this far from its enemy: within its own reach, and outside theirs."""
WARY_BLOCKS = 16.0
DODGE_SECONDS = 0.45
"""It begins to dodge this long before an attack is due."""
BURST_DODGE_SECONDS = 1.0


def fight(box, player, enemy, seconds=60):
    """Fight one creature until it is gone. It is an error to die, or to take longer than `seconds`."""
    wield_best_weapon(box, player)
    for _ in range(round(seconds * 60)):
        if not esper.entity_exists(enemy):
            stand_easy(box, player)
            return
        fight_for_a_tick(box, player, enemy)
    raise AssertionError(f"the fight was not over after {seconds} s")


def clear(box, player, radius=12, seconds=120):
    """Fight the hostile creatures that are in sight within `radius`, nearest first, until there are none."""
    wield_best_weapon(box, player)
    for _ in range(round(seconds * 60)):
        if not (enemies := enemies_in_sight(box, player, radius)):
            stand_easy(box, player)
            return
        fight_for_a_tick(box, player, enemies[0])
    raise AssertionError(f"there were still enemies after {seconds} s")


def enemies_in_sight(box, player, radius):
    near = hostile_near(box.world, box.position(player), radius)
    return [enemy for enemy in near if in_sight(box.world.blocks, eye_of(player), eye_of(enemy))]


def wield_best_weapon(box, player):
    content = box.world.content

    def damage(slot):
        if (stack := box.inventory(player).slots[slot]) is None:
            return 1
        item = content.item_definition(stack.item)
        return item.damage + (content.tiers[item.tier].damage if item.tier else 0)

    box.act(player, slot=max(range(9), key=damage))


def fight_for_a_tick(box, player, enemy):
    """Defend against any attack that is coming, or else close with `enemy` and strike. Then step once."""
    assert not esper.has_component(player, Dead), f"the fighter died: {box.get(player, Dead)}"
    threat = next(
        (each for each in enemies_in_sight(box, player, WARY_BLOCKS) if is_due(box, each, player)), None
    )
    box.look_at(player, threat or enemy)
    body = box.get(player, Body)
    offset = box.position(threat or enemy) - box.position(player)
    distance = glm.length(offset)
    if threat is None:
        forward = 1 if distance > STRIKING_BLOCKS else 0
        box.act(player, forward=forward, strafe=0, use=False, attack=distance < STRIKING_BLOCKS + 0.6)
    elif species_of(box.world, threat).bursts:
        box.act(player, forward=-1, strafe=0, use=False, attack=distance < STRIKING_BLOCKS + 0.6)
    elif has_shield(box, player):
        box.act(player, forward=0, strafe=0, use=True, attack=False)
    else:
        shot = species_of(box.world, threat).shoots
        box.act(
            player, forward=0 if shot else -1, strafe=1, use=False, attack=distance < STRIKING_BLOCKS + 0.6
        )
    swims_up = body.submerged > 0.5 and offset.y > -0.5
    box.act(player, jump=swims_up or (body.against_wall and threat is None))
    box.step()
    # The button that raises a shield also boards any cart that is in the way.
    if esper.has_component(player, Riding):
        box.act(player, use=False)
        tap(box, player, "sneak")


def is_due(box, enemy, player):
    """Whether an enemy's attack on the player is about to land, as its pose shows."""
    mind, hand = esper.try_component(enemy, Mind), esper.try_component(enemy, Hand)
    if not (mind and hand and mind.prey == player and hand.engaged_for):
        return False
    species = species_of(box.world, enemy)
    warning = BURST_DODGE_SECONDS if species.bursts else DODGE_SECONDS
    return windup_of(box.world, species) - hand.engaged_for < warning


def has_shield(box, player):
    return box.get(player, Equipment).off_hand.count("shield") > 0


def stand_easy(box, player):
    box.act(player, forward=0, strafe=0, jump=False, attack=False, use=False)
    assert box.get(player, Health).points > 0, "the fighter died"
