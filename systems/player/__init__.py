"""The systems that only players need.

- `interaction`: digging, placing and using.
- `inventory` and `pickup`: moving items between slots, and collecting them from the ground.
- `eating`, `hunger`, `beds` and `life`: survival.
- `hints` and `selecting`: the tutorial, and a builder's selection box.
"""
