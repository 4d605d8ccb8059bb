"""The rules of what holds a block up, and of how trees grow."""
