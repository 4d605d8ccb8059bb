// One box of the block that the player points at.
#include "frame.glsl"
#include "box.glsl"

uniform vec3 cell;
uniform vec3 low;
uniform vec3 high;

out vec2 across;   // From 0 to 1 over a face.
out vec2 texel;

vec2 on_face(vec3 v) { return gl_VertexID < 12 ? v.zy : gl_VertexID < 24 ? v.xz : v.xy; }

void main() {
    vec3 corner = box_vertex(gl_VertexID), in_cell = mix(low, high, corner);
    across = on_face(corner);
    texel = on_face(in_cell);
    // Drawn a little nearer along the line of sight, it wins the depth test and does not shift.
    gl_Position = view_projection * vec4(cell + in_cell - sight_to(cell + in_cell) * 0.005, 1.0);
}
