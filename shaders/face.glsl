// One corner of one face of a block. systems/shared/chunks/quads.py gives the layout.

uniform usampler2D faces;

struct Corner {
    vec3 position;
    vec2 texel;
    ivec2 texel_axes;
    float layer;
    uint flags;
};

Corner face_corner(int face, int corner) {
    int entry = face * 4 + corner;
    uvec4 row = texelFetch(faces, ivec2(entry % FACE_TABLE_WIDTH, entry / FACE_TABLE_WIDTH), 0);
    vec3 position = vec3(uvec3(row.x, row.x >> 8, row.x >> 16) & 255u) / 16.0;
    uvec4 mapping = uvec4(row.y, row.y >> 8, row.y >> 16, row.y >> 24) & 255u;
    return Corner(position, vec2(mapping.xy) / 16.0, ivec2(mapping.zw), float(row.z), row.w);
}
