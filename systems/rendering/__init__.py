"""Drawing the world through OpenGL 3.3. Importing this package, or `system`, loads no GL."""
