// One level square at the height where the isometric view cuts the world.
#include "frame.glsl"

uniform vec3 corner;
uniform float side;

out vec2 map_position;   // In blocks from its corner.
out vec3 position;

void main() {
    map_position = vec2(gl_VertexID >> 1, gl_VertexID & 1) * side;
    position = corner + vec3(map_position.x, 0.0, map_position.y);
    gl_Position = view_projection * vec4(position, 1.0);
}
