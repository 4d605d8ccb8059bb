"""The Minecraft Pi protocol, so that scripts written for the `mcpi` client drive a world."""
