// Unpacks a quad. There are no vertex attributes: the vertex number says which quad and corner.
#include "frame.glsl"
#include "face.glsl"

uniform usamplerBuffer quads;
// Merged quads meet at T-junctions, where rounding leaves pinholes. Each is grown by this share
// of its distance, a fraction of a pixel, to close them.
uniform float overlap;

out vec2 texel;
flat out float layer;
out vec3 tint;
out vec3 mist;
#ifdef LAMP
out vec4 lampward;
#endif
#ifdef TRANSLUCENT
out vec3 ray;
out vec2 openness;   // Sky light, and how much the haze lets through.
flat out uint flags;
#endif

const float OCCLUSION[4] = float[](1.0, 0.82, 0.7, 0.56);

float pick(vec3 v, int axis) { return axis == 0 ? v.x : axis == 1 ? v.y : v.z; }

void main() {
#if INDEXED
    int quad_number = gl_VertexID >> 2, vertex = gl_VertexID & 3;
#else
    int quad_number = gl_VertexID / 6, vertex = int[](0, 1, 2, 0, 2, 3)[gl_VertexID % 6];
#endif
    uvec4 quad = texelFetch(quads, quad_number);
    int index = (vertex + int(quad.x >> FLIP_SHIFT)) & 3;
    Corner corner = face_corner(int(quad.y & ((1u << FACE_BITS) - 1u)), index);

    uvec3 cell = uvec3(quad.x >> X_SHIFT, quad.x >> Y_SHIFT, quad.x >> Z_SHIFT) & uvec3(15u, 255u, 15u);
    vec3 size = vec3((uvec3(quad.x, quad.x >> 4, quad.x >> 8) >> SIZE_SHIFT) & 15u) + 1.0;
    ivec2 column = ivec2(quad.y >> FACE_BITS, quad.y >> (FACE_BITS + WRAP_BITS));
    ivec2 away = ((column - ivec2(camera_column.xy) + WRAP / 2) & (WRAP - 1)) - WRAP / 2;
    vec3 in_column = vec3(cell) + corner.position * size;
    vec3 position = vec3(away.x, 0, away.y) * 16.0 + in_column - camera.xyz;

    if ((corner.flags & uint(FLAG_SWAYS)) != 0u) {
        // The phase repeats every 16 blocks, so it is the same on both sides of a column's edge.
        float phase = camera.w * 1.6 + (in_column.x + 2.0 * in_column.z) * 0.3927;
        vec2 scatter = fract(vec2(cell.xz * 7u + cell.zx * 3u + cell.xz * cell.zx) * 0.31) - 0.5;
        position.xz += scatter * 0.24 + corner.position.y * 0.05 * vec2(sin(phase), cos(phase * 2.0) * 0.5);
    }
    vec3 along_face = vec3(notEqual(ivec3(0, 1, 2), ivec3(corner.flags & 7u) >> 1));
    position += along_face * (corner.position - 0.5) * overlap * length(sight_to(position));

    texel = corner.texel * vec2(pick(size, corner.texel_axes.x), pick(size, corner.texel_axes.y));
    layer = corner.layer;

    uint light = (index < 2 ? quad.z : quad.w) >> (16 * (index & 1));
    vec2 levels = vec2(uvec2(light, light >> LIGHT_BITS) & ((1u << LIGHT_BITS) - 1u)) / 60.0;
    float occlusion = OCCLUSION[(light >> OCCLUSION_SHIFT) & 3u];
    if ((corner.flags & uint(FLAG_FLOWS)) != 0u) {
        bool pours = (corner.flags & 6u) != 2u;
        texel -= camera.w * (pours ? vec2(0.0, 0.75) : vec2(1.0 / 32.0, 1.0 / 16.0));
        uint sunk = (light >> OCCLUSION_SHIFT) & 15u;
        position.y -= sunk == uint(GROUNDED) ? 0.985 : float(sunk) / 16.0;
        occlusion = 1.0;
    }
    vec4 cover = haze(position, levels.x);
    tint = lighting(levels.x, levels.y, corner.flags) * occlusion * (1.0 - cover.w);
    mist = cover.rgb;
#ifdef LAMP
    lampward = vec4(position, occlusion * (1.0 - cover.w) * FACE_SHADE[corner.flags & 7u]);
#endif
#ifdef TRANSLUCENT
    ray = sight_to(position);
    openness = vec2(levels.x, 1.0 - cover.w);
    flags = corner.flags;
#endif
    gl_ClipDistance[0] = ceiling.x + 0.02 - position.y;
    gl_Position = view_projection * vec4(position, 1.0);
}
