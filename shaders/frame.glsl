// The uniforms that are the same for everything in one frame, and the lighting and fog that follow from them.
// systems/rendering/uniforms.py fills the block. All positions are relative to the camera.

// The vectors use only x, y and z. They are vec4s because drivers disagree on how to pack a vec3.
layout(std140) uniform Frame {
    mat4 view_projection;
    mat4 screen_to_ray;          // The inverse of view_projection.
    vec4 eye_in_column;          // The camera's position within its column.
    vec4 eye_column;             // That column's x and z modulo WRAP, in .x and .y.
    vec4 view_direction;
    vec4 lamp_position;          // Of the torch, or other light, that the viewer holds.
    vec4 sun_direction;
    vec4 zenith_color;
    vec4 horizon_color;
    vec4 sunset_color;           // The colour round a low sun.
    vec4 fluid_color;            // Of the fluid that the camera is in.
    vec4 daylight[DIRECTIONS];   // The colour of full sky light on a face in each direction.
    float seconds;
    float night;                 // This and the next four are from 0 to 1.
    float sunset_strength;
    float sun_visibility;        // 0 when terrain hides the sun from the camera.
    float sky_exposure;          // 0 deep in a cave.
    float brightness;            // The player's setting.
    float fog_start;             // In blocks.
    float fog_end;
    float in_fluid;              // This and the next are 0 or 1, so that mix() can choose by them.
    float isometric;
    float ceiling_height;        // Terrain above this is cut away.
    float lamp_strength;         // From 0 to 1.
};

const vec3 TORCHLIGHT = vec3(1.2, 0.99, 0.72);
const vec3 CAVE_FOG = vec3(0.015, 0.017, 0.028);
const vec3 UNDERWATER_TINT = vec3(0.6, 0.9, 1.05);
// Light with no direction is shaded by the way that a face points, so that edges still show.
const float FACE_SHADE[DIRECTIONS] = float[](0.76, 0.76, 0.6, 1.0, 0.86, 0.86, 0.95);
const uint DIRECTION_MASK = 7u;   // A face's direction is the low bits of its flags.
const float LAMP_RANGE = 15.0;    // In blocks, at full strength.
const float ISOMETRIC_DISTANCE = 30.0;

// The line of sight from the eye to a point. In the isometric view it is the same for every point.
vec3 line_of_sight(vec3 position) { return mix(position, view_direction.xyz * ISOMETRIC_DISTANCE, isometric); }

// The colour of the sky along a ray, which is also the colour of fog. With the camera underground it fades
// to black, except on surfaces that have `sky_light`.
vec3 fog_color(vec3 ray, float sky_light) {
    if (isometric > 0.0) return mix(CAVE_FOG, mix(horizon_color.rgb, zenith_color.rgb, 0.3), sky_exposure);
    // Powers of these two gather the horizon's colour low down, and the sunset and halo round the sun.
    float low = 1.0 - max(ray.y, 0.0);
    float sunward = max(dot(ray, sun_direction.xyz), 0.0);
    float low4 = low * low * low * low;
    float sunward4 = sunward * sunward * sunward * sunward;
    float halo = sunward4 * sunward4 * sunward4 * sunward4;

    vec3 color = mix(zenith_color.rgb, horizon_color.rgb, low4 * 0.75 + low * 0.25);
    color = mix(color, sunset_color.rgb, sunset_strength * min(low4 * (0.18 + 0.45 * sunward + 0.5 * sunward4), 1.0));
    color += (1.0 - night) * vec3(0.20, 0.15, 0.06) * (halo * halo * halo + 0.25 * halo);
    color = mix(CAVE_FOG, color, max(sky_exposure, sky_light));
    return mix(color, fluid_color.rgb, in_fluid);
}

// The distance fog in front of a point: its premultiplied colour, and in .a how much it hides.
vec4 fog_at(vec3 position, float sky_light) {
    float range = length(position);
    // Thick fog hides the edge of the loaded terrain. That edge is a cylinder, so in air height is ignored.
    float edge_fog = smoothstep(fog_start, fog_end, mix(length(position.xz), range, in_fluid));
    // A thin haze over everything gives a sense of depth.
    float haze = 0.22 * min(range / fog_end, 1.0) * (1.0 - isometric);
    float opacity = max(edge_fog, haze);
    return vec4(fog_color(position / max(range, 0.001), sky_light) * opacity, opacity);
}

// The block light, from 0 to 1, that the viewer's held lamp gives to a point.
float lamp_level(vec3 position) { return max(lamp_strength - distance(position, lamp_position.xyz) / LAMP_RANGE, 0.0); }

// The colour of a level of block light.
vec3 torchlight(float level) { return TORCHLIGHT * level * (0.7 + 0.4 * level); }

// The colour of the light on a face, from its levels of sky light and block light, each from 0 to 1.
vec3 lighting(float sky, float block, uint flags) {
    if ((flags & uint(FLAG_GLOWS)) != 0u) return vec3(1.0);
    int direction = int(flags & DIRECTION_MASK);
    // Water swallows light within a few blocks, so it is brightened for a camera that is under water.
    sky = mix(sky, 0.55 * sky_exposure + 0.45 * sqrt(sky), in_fluid);
    vec3 from_sky = daylight[direction].rgb * sky * (0.3 + 0.7 * sky * sky);
    vec3 from_blocks = torchlight(block) * FACE_SHADE[direction];
    // Ambient light is what shows in total darkness. The isometric view has more underground, because an
    // unlit cave must stand out from the rock that is cut away round it.
    float ambient_level = 0.05 + 0.2 * brightness + 0.12 * isometric * (1.0 - sky_exposure);
    vec3 ambient = vec3(0.85, 0.92, 1.15) * ambient_level * FACE_SHADE[direction];
    // Each source fills only what the others leave, so a torch hardly shows at noon.
    vec3 natural = ambient + from_sky * (1.0 - ambient);
    return (natural + from_blocks * max(1.0 - natural.g, 0.0)) * mix(vec3(1.0), UNDERWATER_TINT, in_fluid);
}

// Directions go -x, +x, -y, +y, -z, +z. A slanted face is lit as if it pointed up.
vec3 normal_of(int direction) {
    vec3 axis = vec3(equal(ivec3(0, 1, 2), ivec3(direction >> 1)));
    float way = float(2 * (direction & 1) - 1);
    return direction == SLANTED ? vec3(0.0, 1.0, 0.0) : axis * way;
}

// The light on a face at any angle, by an ambient cube: a blend of the three directions that it leans towards.
vec3 lighting_for_normal(vec3 normal, float sky, float block) {
    vec3 share = normal * normal / dot(normal, normal);
    uvec3 directions = uvec3(0u, 2u, 4u) + uvec3(greaterThan(normal, vec3(0.0)));
    return lighting(sky, block, directions.x) * share.x + lighting(sky, block, directions.y) * share.y
        + lighting(sky, block, directions.z) * share.z;
}
