"""The chat line: from what is typed to a message, or to a command and its reply.

    console.py      parses and runs a typed line
    completion.py   tab completion and usage hints
    reader.py       picks out the messages that one player should see

The commands themselves are in `game/commands`.
"""
