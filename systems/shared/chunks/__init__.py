"""What streaming, lighting, meshing and rendering all need to know of columns."""
