"""The window, its OpenGL context, and its keyboard, mouse and speaker."""
