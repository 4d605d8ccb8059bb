// Box models. Each instance is one box, whose skin is unfolded as components/content/models.py says.
#include "frame.glsl"
#include "box.glsl"

layout(location = 0) in mat4 placement;   // From the unit cube to the camera.
layout(location = 4) in vec4 origin;      // Its uv, and the size of its skin.
layout(location = 5) in vec4 size;        // In texels; w is the layer.
layout(location = 6) in vec4 paint;       // Multiplies the skin.
layout(location = 7) in vec4 state;       // Sky and block light, and how red it is.

out vec3 texel;
out vec3 tint;
out vec3 glow;
out vec3 mist;

void main() {
    int direction = gl_VertexID / 6;
    vec3 corner = box_vertex(gl_VertexID), position = (placement * vec4(corner, 1.0)).xyz;
    // A little way in, so that no face shows the texels of the next.
    vec3 along = mix(vec3(0.02), size.xyz - 0.02, corner), back = size.xyz - along;
    float w = size.x, d = size.z;
    float s = float[](d + w + along.z, back.z, d + w + back.x, d + back.x, d + back.x, 2.0 * d + w + along.x)[direction];
    float t = direction >> 1 == 1 ? back.z : d + back.y;
    texel = vec3((origin.xy + vec2(s, t)) / origin.zw, size.w);

    vec4 cover = haze(position, state.x);
    glow = paint.rgb * (1.0 - cover.w) * mix(vec3(1.0), vec3(1.0, 0.45, 0.4), state.z);
    tint = lighting_along(mat3(placement) * normal_of(direction), state.x, max(state.y, lamp_level(position))) * glow;
    mist = cover.rgb + vec3(0.25, 0.0, 0.0) * state.z;
    gl_Position = view_projection * vec4(position, 1.0);
}
