"""Running the systems in order, and keeping a mod's errors from ending the game.

`order` says where and when each system runs, `factory` constructs one, and `schedule` runs them all.
`running_system` is what the schedule keeps for each. `switches` switches one off for a while, and
`backlog` says which events wait for it meanwhile.
`mod_errors` catches and reports a mod's exceptions, `player_guard` undoes harm to players, and
`sanity_checks` finds the mistakes that raise nothing.
"""
