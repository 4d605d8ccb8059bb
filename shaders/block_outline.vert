// One box of the block that the player points at.
#include "frame.glsl"
#include "box.glsl"

uniform vec3 cell;   // The block's lowest corner.
uniform vec3 low;    // The box's corners within the block, from 0 to 1.
uniform vec3 high;

out vec2 face_position;   // From 0 to 1 over a face.
out vec2 uv;

// The two coordinates of a point that run along this vertex's face. Each axis has 12 vertices.
vec2 on_face(vec3 point) {
    if (gl_VertexID < 12) return point.zy;
    return gl_VertexID < 24 ? point.xz : point.xy;
}

void main() {
    vec3 corner = box_vertex(gl_VertexID);
    vec3 in_cell = mix(low, high, corner);
    face_position = on_face(corner);
    uv = on_face(in_cell);
    // Drawn a little nearer along the line of sight, it does not z-fight with the block, and does not shift.
    vec3 position = cell + in_cell;
    gl_Position = view_projection * vec4(position - line_of_sight(position) * 0.005, 1.0);
}
