"""What a player sees and hears, apart from the drawing itself.

- `camera` and `isometric_camera` place the camera.
- `animation` poses models, and `name_tags` labels players.
- `effects` and `footsteps` emit sounds and particles, and `audio` plays the sounds.
"""
