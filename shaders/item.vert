// Dropped items. Each instance is one face of one item.
#include "frame.glsl"
#include "face.glsl"

layout(location = 0) in vec4 placement;   // The middle of its base, and its spin in radians.
layout(location = 1) in vec4 look;        // Its face, its size, and sky and block light from 0 to 1.

out vec2 texel;
flat out float layer;
out vec3 tint;
out vec3 mist;

void main() {
    // A triangle strip visits the corners in the order 0, 1, 3, 2.
    Corner corner = face_corner(int(look.x), gl_VertexID ^ (gl_VertexID >> 1));
    vec3 local = (corner.position - vec3(0.5, 0.0, 0.5)) * look.y;
    float c = cos(placement.w), s = sin(placement.w);
    vec3 position = placement.xyz + vec3(c * local.x + s * local.z, local.y, c * local.z - s * local.x);
    vec4 cover = haze(position, look.z);
    texel = corner.texel;
    layer = corner.layer;
    tint = lighting(look.z, look.w, corner.flags) * (1.0 - cover.w);
    mist = cover.rgb;
    gl_Position = view_projection * vec4(position, 1.0);
}
