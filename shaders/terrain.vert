// One corner of one of the terrain's quads, by vertex pulling: there are no vertex attributes, and the
// vertex number says which quad to fetch and which corner. systems/shared/chunks/quads.py gives the layout.
#include "frame.glsl"
#include "face.glsl"

uniform usamplerBuffer quads;
// Merged quads meet at T-junctions, where rounding leaves pinholes. Each is grown by this share
// of its distance, a fraction of a pixel, to close them.
uniform float overlap;

out vec2 uv;
flat out float layer;
out vec3 tint;
out vec3 added_color;
#ifdef LAMP
out vec4 lamp_surface;
#endif
#ifdef TRANSLUCENT
out vec3 ray;
out vec2 sky_and_clarity;   // Sky light, and how much the fog lets through.
flat out uint flags;
#endif

// Ambient occlusion: how bright a corner is, by how many solid blocks crowd it.
const float OCCLUSION[4] = float[](1.0, 0.82, 0.7, 0.56);
const float FULL_LIGHT = 60.0;   // 15 levels, in quarters.

float component(vec3 v, int axis) {
    if (axis == 0) return v.x;
    return axis == 1 ? v.y : v.z;
}

void main() {
#if INDEXED
    int quad_number = gl_VertexID >> 2;
    int vertex = gl_VertexID & 3;
#else
    int quad_number = gl_VertexID / 6;
    int vertex = int[](0, 1, 2, 0, 2, 3)[gl_VertexID % 6];
#endif
    uvec4 quad = texelFetch(quads, quad_number);
    // A flipped quad starts one corner further round, which splits it along its other diagonal.
    int index = (vertex + int(quad.x >> FLIP_SHIFT)) & 3;
    Corner corner = face_corner(int(quad.y & ((1u << FACE_BITS) - 1u)), index);
    uint direction = corner.flags & DIRECTION_MASK;

    // Position. The column is known only modulo WRAP, so it is taken to be the one nearest to the camera.
    uvec3 cell = uvec3(quad.x >> X_SHIFT, quad.x >> Y_SHIFT, quad.x >> Z_SHIFT) & uvec3(15u, 255u, 15u);
    vec3 size = vec3((uvec3(quad.x, quad.x >> 4, quad.x >> 8) >> SIZE_SHIFT) & 15u) + 1.0;
    ivec2 column = ivec2(quad.y >> FACE_BITS, quad.y >> (FACE_BITS + WRAP_BITS));
    ivec2 columns_away = ((column - ivec2(eye_column.xy) + WRAP / 2) & (WRAP - 1)) - WRAP / 2;
    vec3 in_column = vec3(cell) + corner.position * size;
    vec3 position = vec3(columns_away.x, 0, columns_away.y) * 16.0 + in_column - eye_in_column.xyz;

    if ((corner.flags & uint(FLAG_SWAYS)) != 0u) {
        // A plant is moved off the grid by a hash of its cell, and its top sways in the wind.
        // The phase repeats every 16 blocks, so it is the same on both sides of a column's edge.
        float phase = seconds * 1.6 + (in_column.x + 2.0 * in_column.z) * 0.3927;
        vec2 scatter = fract(vec2(cell.xz * 7u + cell.zx * 3u + cell.xz * cell.zx) * 0.31) - 0.5;
        position.xz += scatter * 0.24 + corner.position.y * 0.05 * vec2(sin(phase), cos(phase * 2.0) * 0.5);
    }
    vec3 along_face = vec3(notEqual(ivec3(0, 1, 2), ivec3(direction) >> 1));
    position += along_face * (corner.position - 0.5) * overlap * length(line_of_sight(position));

    // Texture. It repeats once for each block of a merged quad.
    uv = corner.uv * vec2(component(size, corner.uv_axes.x), component(size, corner.uv_axes.y));
    layer = corner.layer;

    // Light. Each of the last two words holds two corners.
    uint light = (index < 2 ? quad.z : quad.w) >> (16 * (index & 1));
    vec2 levels = vec2(uvec2(light, light >> LIGHT_BITS) & ((1u << LIGHT_BITS) - 1u)) / FULL_LIGHT;
    float sky_light = levels.x, block_light = levels.y;
    float occlusion = OCCLUSION[(light >> OCCLUSION_SHIFT) & 3u];
    if ((corner.flags & uint(FLAG_FLOWS)) != 0u) {
        // A fluid's texture scrolls: fast down its sides, and slowly over its top.
        bool is_side = direction >> 1 != 1u;
        uv -= seconds * (is_side ? vec2(0.0, 0.75) : vec2(1.0 / 32.0, 1.0 / 16.0));
        uint sixteenths_down = (light >> OCCLUSION_SHIFT) & 15u;
        position.y -= sixteenths_down == uint(GROUNDED) ? 0.985 : float(sixteenths_down) / 16.0;
        occlusion = 1.0;
    }
    vec4 fog = fog_at(position, sky_light);
    tint = lighting(sky_light, block_light, corner.flags) * occlusion * (1.0 - fog.a);
    added_color = fog.rgb;
#ifdef LAMP
    lamp_surface = vec4(position, occlusion * (1.0 - fog.a) * FACE_SHADE[direction]);
#endif
#ifdef TRANSLUCENT
    ray = line_of_sight(position);
    sky_and_clarity = vec2(sky_light, 1.0 - fog.a);
    flags = corner.flags;
#endif
    // The clip plane is a little above the ceiling, so that a top face which is exactly there is kept.
    gl_ClipDistance[0] = ceiling_height + 0.02 - position.y;
    gl_Position = view_projection * vec4(position, 1.0);
}
