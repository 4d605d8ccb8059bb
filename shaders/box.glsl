// The 36 vertices of a unit cube, from their numbers: two anticlockwise triangles for each direction in turn.

vec3 box_vertex(int vertex) {
    int direction = vertex / 6;
    int corner = int[](0, 1, 2, 0, 2, 3)[vertex % 6];
    vec2 on_face = vec2(corner == 1 || corner == 2, corner >= 2);
    // Make the face for the x axis, and then swizzle it round to its own axis.
    vec3 point = (direction & 1) == 1 ? vec3(1.0, on_face) : vec3(0.0, on_face.yx);
    if (direction < 2) return point;
    return direction < 4 ? point.zxy : point.yzx;
}
