"""What streaming, lighting, meshing and rendering share.

view_range     which columns a viewer needs
priority       which of them to work on first
jobs           a system's queue of background jobs, one for each column
neighbourhood  a column with its eight neighbours, as kernels take it
palettes       which block ids a section holds
faces          from a block's boxes to textured faces, by box_faces and part_faces
block_models   all those faces, numbered
quads          the bit layout of a mesh
"""
