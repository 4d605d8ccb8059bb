// One corner of a quad of the far land. systems/rendering/horizon/meshing.py gives the layout.
#include "water.glsl"
#include "box.glsl"
#include "quad_corner.glsl"

uniform float inner_radius;   // The loaded terrain covers all that is nearer than this.

INSIDE out vec3 tint;
#if FINE_HORIZON || RICH_WATER || CLOUD_SHADOWS
INSIDE out vec4 sun_tint;     // For water, .a is its depth.
INSIDE out vec4 fog;
INSIDE out vec3 point;
flat out vec3 bed;
#endif

vec3 unpack_color(uint bits) { return vec3(uvec3(bits, bits >> 8, bits >> 16) & 255u) / 255.0; }

void main() {
    uvec4 quad = this_quad();
    uint direction = quad.x >> 28 & DIRECTION_MASK;
    vec3 corner = box_vertex(int(direction) * 6 + int[](0, 1, 2, 5)[this_corner()]);

    // The corner is known only modulo FAR_WRAP, so it is taken to be the one nearest to the camera.
    ivec2 wrapped = ivec2(quad.x, quad.x >> FAR_WRAP_BITS) - ivec2(eye_wrapped.xz) + FAR_WRAP / 2;
    vec2 low = vec2((wrapped & (FAR_WRAP - 1)) - FAR_WRAP / 2) - fract(eye_wrapped.xz);
    vec2 heights = vec2(uvec2(quad.y, quad.y >> 9) & 511u) - eye_wrapped.y;
    vec2 size = vec2(float((quad.y >> 22 & 15u) + 1u), 1.0) * float(1u << (quad.y >> 18 & 15u));
    vec3 position = vec3(low + corner.xz * size, mix(heights.x, heights.y, corner.y)).xzy;
    vec3 along_face = vec3(notEqual(ivec3(0, 1, 2), ivec3(direction) >> 1));
    along_face.y *= 1.0 - corner.y;   // A wall does not grow upwards, or a skirt would poke through level ground.
    position += along_face * (corner - 0.5) * FAR_OVERLAP * length(position);

    // A top has a value for each corner, and a wall has one for its foot and one for its head.
    int corner_number = direction >> 1 == 1u ? int(corner.x + 2.0 * corner.z) : int(corner.y);
    float value = float(quad.w >> 8 * corner_number & 255u);
    vec3 albedo = unpack_color(quad.z);
    Light light = lighting(1.0, 0.0, direction | (quad.x >> 31) * uint(FLAG_GLOWS));
#ifdef WATER
    position.y -= FAR_WATER_DROP;
    vec3 bed_color = vec3(uvec3(quad.y >> 26, quad.z >> 24, quad.z >> 28) & 15u) / 15.0;
    // Sky light loses a level for each block of water.
    bed_color *= unshadowed(lighting(max(1.0 - value / 15.0, 0.0), 0.0, direction));
#else
    vec3 bed_color = vec3(0.0);
    albedo *= value / 255.0;
#endif

    vec4 haze = fog_at(position, 0.0);
    albedo *= 1.0 - haze.a;
#if FINE_HORIZON || RICH_WATER || CLOUD_SHADOWS
    tint = albedo * light.shade;
    sun_tint = vec4(albedo * light.sun, value);
    fog = haze;
    point = position;
    bed = bed_color;
#elif defined(WATER)
    vec4 water = plain_water(vec4(albedo * unshadowed(light), FAR_WATER_ALPHA), position, 0.0, 1.0, 1.0 - haze.a);
    tint = mix(bed_color * (1.0 - haze.a), water.rgb, water.a) + haze.rgb;
#else
    tint = albedo * unshadowed(light) + haze.rgb;
#endif

    gl_Position = far_view_projection * vec4(position, 1.0);
    // This pass's depth range does the squeezing instead, so that each pixel's depth can be clamped to it.
    gl_Position.z = (gl_Position.z - FAR_DEPTH * gl_Position.w) / (1.0 - FAR_DEPTH);
#ifndef WATER
    // Water is kept even there, since it shows only where a ray through real water finds no bed.
    if (length(max(abs(low), abs(low + size))) < inner_radius) gl_Position = vec4(2.0, 2.0, 2.0, 1.0);
#endif
}
