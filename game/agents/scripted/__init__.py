"""An agent that solves the built-in tasks by following a script, through the discrete actions.

It reads the world itself and not its observations, so it is a teacher to imitate and not a fair rival.

`routes` finds a way through the blocks, `motor` turns, walks and digs, `skills` fetches and makes things,
`scripts` has the script of each task, and `agent` runs one.
"""
