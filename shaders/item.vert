// Items and loose blocks. Each instance is one face of one of them.
#include "frame.glsl"
#include "face.glsl"

layout(location = 0) in mat4 placement;   // From its cell to the camera.
layout(location = 4) in vec4 look;        // Its face, its layer if not the face's own, and sky and block light.
layout(location = 5) in vec4 flash;       // A colour that is mixed in, by its w.

out vec2 texel;
flat out float layer;
out vec3 tint;
out vec3 mist;

void main() {
    // A triangle strip visits the corners in the order 0, 1, 3, 2.
    Corner corner = face_corner(int(look.x), gl_VertexID ^ (gl_VertexID >> 1));
    vec3 position = (placement * vec4(corner.position, 1.0)).xyz;
    vec3 light = lighting_along(mat3(placement) * normal_of(int(corner.flags & 7u)), look.z, max(look.w, lamp_level(position)));
    vec4 cover = haze(position, look.z);
    texel = corner.texel;
    layer = look.y < 0.0 ? corner.layer : look.y;
    tint = ((corner.flags & uint(FLAG_GLOWS)) != 0u ? vec3(1.0) : light) * (1.0 - cover.w) * (1.0 - flash.w);
    mist = cover.rgb + flash.rgb * flash.w;
    gl_Position = view_projection * vec4(position, 1.0);
}
