// The 36 vertices of a unit cube: two anticlockwise triangles for each direction in turn.

vec3 box_vertex(int vertex) {
    int direction = vertex / 6;
    int corner = int[](0, 1, 2, 0, 2, 3)[vertex % 6];
    vec2 along = vec2(corner == 1 || corner == 2, corner >= 2);
    vec3 point = (direction & 1) == 1 ? vec3(1.0, along) : vec3(0.0, along.yx);
    return direction < 2 ? point : direction < 4 ? point.zxy : point.yzx;
}
