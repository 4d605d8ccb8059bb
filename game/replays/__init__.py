"""Recording a world as it runs, and playing the recording back. docs/replays.md explains both.

This is deterministic replay. A recording holds a snapshot, and then only the *changes* that came into the
simulation from outside. Running the same systems on those gives the same world, tick for tick.

    changes.py         the changes, and the record of one tick, as plain data
    watches.py         finding what outside code has changed, by comparing fingerprints
    arrangement.py     which systems are external, and which are running
    capture.py         turning all that crosses the simulation's boundary into records
    recorder.py        keeping the last minute or two, and streaming to a file
    frames.py          making each kind of frame of a file. keyframes.py has a keyframe's fields
    file.py            the file's framing and its limits
    value_count.py     counting a frame's values before any is built
    privacy.py         leaving out text that could hold a path, an address or a code
    provenance.py      the version and the mods that a recording was made with
    starting_world.py  the ordinary world file that each recording carries
    checksums.py       telling whether a replay is true
    marks.py           the moments that a viewer may want to find
    applying.py        making a recorded change again
    playback.py        running a recording, seeking in it, and checking it
    to_test.py         a pytest file that plays a recording
"""
