// Translucent blocks. The top of a fluid ripples, glints in the sun, and has a Fresnel reflection: the lower
// the angle that it is seen from, the more it mirrors the sky.
#include "frame.glsl"
#include "texture_array.glsl"

uniform sampler2DArray tiles;

in vec2 uv;
flat in float layer;
in vec3 tint;
in vec3 added_color;
in vec3 ray;
in vec2 sky_and_clarity;   // Sky light, and how much the fog lets through.
flat in uint flags;

out vec4 color;

void main() {
    float sky_light = sky_and_clarity.x, clarity = sky_and_clarity.y;
    bool is_fluid = (flags & uint(FLAG_FLOWS)) != 0u;
    bool is_top = (flags & DIRECTION_MASK) == uint(UP);
    vec4 albedo = sample_image(tiles, uv, layer);
    color = vec4(albedo.rgb * tint, albedo.a);
    if (is_fluid && is_top && ray.y < 0.0) {
        vec3 reflected = normalize(ray) * vec3(1.0, -1.0, 1.0);
        float ripple = albedo.g - 0.55;   // The scrolling texture stands in for the slope of the waves.
        float fresnel = clamp(1.0 - reflected.y + ripple * 0.3, 0.0, 1.0);
        fresnel *= fresnel * fresnel;
        float sunward = dot(reflected, sun_direction.xyz) + ripple * 0.09;
        float glint = smoothstep(0.992, 1.004, sunward) * (1.0 - night) * sun_visibility;
        vec3 sky = fog_color(reflected, 1.0) + glint * mix(vec3(0.6), sunset_color.rgb * 0.6, sunset_strength);
        float reflectance = min(0.5 * fresnel + 0.5 * glint, 0.9) * sky_light * sky_light;
        color = vec4(mix(color.rgb, sky * clarity, reflectance), mix(color.a, 1.0, fresnel * 0.9));
    }
    color = vec4(color.rgb + added_color, mix(1.0, color.a, clarity));
    // From outside, the far side of a stream would show through its top as a dark patch.
    if (is_fluid && !is_top && !gl_FrontFacing && in_fluid == 0.0) color.a = 0.0;
}
