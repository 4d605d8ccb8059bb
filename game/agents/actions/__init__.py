"""From an agent's action to a player's `Intent`.

`spaces` has the two sets of actions, and decodes either into `Controls`. `controls` applies those over the
ticks of one step, and `clicks` works out the clicks that craft, smelt and bring an item to the hand.
"""
