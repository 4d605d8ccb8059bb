// Translucent blocks. The top of a fluid ripples, and mirrors the sky at a low angle.
#include "frame.glsl"
#include "texture_array.glsl"

uniform sampler2DArray tiles;

in vec2 texel;
flat in float layer;
in vec3 tint;
in vec3 mist;
in vec3 ray;
in vec2 openness;
flat in uint flags;

out vec4 color;

void main() {
    vec4 paint = picture(tiles, texel, layer);
    color = vec4(paint.rgb * tint, paint.a);
    if ((flags & uint(FLAG_FLOWS + 7)) == uint(FLAG_FLOWS + UP) && ray.y < 0.0) {
        vec3 mirrored = normalize(ray) * vec3(1.0, -1.0, 1.0);
        float ripple = paint.g - 0.55;
        float glancing = clamp(1.0 - mirrored.y + ripple * 0.3, 0.0, 1.0);
        glancing *= glancing * glancing;
        float glint = smoothstep(0.992, 1.004, dot(mirrored, sun.xyz) + ripple * 0.09) * (1.0 - sun.w) * zenith.w;
        vec3 sky = haze_color(mirrored, 1.0) + glint * mix(vec3(0.6), sunset.rgb * 0.6, sunset.w);
        float mirror = min(0.5 * glancing + 0.5 * glint, 0.9) * openness.x * openness.x;
        color = vec4(mix(color.rgb, sky * openness.y, mirror), mix(color.a, 1.0, glancing * 0.9));
    }
    color = vec4(color.rgb + mist, mix(1.0, color.a, openness.y));
    // From outside, the far side of a stream would show through its top as a dark patch.
    bool side = (flags & uint(FLAG_FLOWS)) != 0u && (flags & 7u) != uint(UP);
    if (side && !gl_FrontFacing && fluid.w == 0.0) color.a = 0.0;
}
