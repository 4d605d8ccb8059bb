// What is the same for everything in one frame, and the light and haze that follow from it.
// systems/rendering/frame.py fills the block. All positions are relative to the camera.

layout(std140) uniform Frame {
    mat4 view_projection;
    mat4 screen_to_ray;
    vec4 camera;          // Its place within its column; w is the time in seconds.
    vec4 camera_column;   // x and z modulo WRAP.
    vec4 sun;             // The direction to it; w is how dark the night is.
    vec4 zenith;          // Its colour; w is how plainly the camera sees the sun.
    vec4 horizon;
    vec4 sunset;          // The colour round a low sun; w is its strength.
    vec4 fluid;           // The colour of the fluid that the camera is in; w is 1 if there is one.
    vec4 fog;             // Where it starts and ends, how much sky the camera sees, and brightness.
    vec4 parallel;        // The way that the camera looks; w is 1 if all its rays go that way.
    vec4 ceiling;         // Terrain above x is cut away.
    vec4 lamp;            // Where the viewer's own light is; w is its level, from 0 to 1.
    vec4 daylight[DIRECTIONS];
};

const vec3 TORCHLIGHT = vec3(1.2, 0.99, 0.72);
const vec3 CAVE_HAZE = vec3(0.015, 0.017, 0.028);
const float FACE_SHADE[DIRECTIONS] = float[](0.76, 0.76, 0.6, 1.0, 0.86, 0.86, 0.95);

// The line of sight to a point.
vec3 sight_to(vec3 position) { return mix(position, parallel.xyz * 30.0, parallel.w); }

// The sky along a ray, which is also the colour of haze. Underground it fades to black, except on
// surfaces that have `sky` light.
vec3 haze_color(vec3 ray, float sky) {
    if (parallel.w > 0.0) return mix(CAVE_HAZE, mix(horizon.rgb, zenith.rgb, 0.3), fog.z);
    float up = max(ray.y, 0.0), low = 1.0 - up;
    float toward = max(dot(ray, sun.xyz), 0.0), toward4 = toward * toward * toward * toward;
    float low4 = low * low * low * low;
    vec3 color = mix(zenith.rgb, horizon.rgb, low4 * 0.75 + low * 0.25);
    color = mix(color, sunset.rgb, sunset.w * min(low4 * (0.18 + 0.45 * toward + 0.5 * toward4), 1.0));
    float halo = toward4 * toward4 * toward4 * toward4;
    color += (1.0 - sun.w) * vec3(0.20, 0.15, 0.06) * (halo * halo * halo + 0.25 * halo);
    return mix(mix(CAVE_HAZE, color, max(fog.z, sky)), fluid.rgb, fluid.w);
}

// The haze in front of a point, premultiplied, with its cover in w.
vec4 haze(vec3 position, float sky) {
    float range = length(position);
    float edge = smoothstep(fog.x, fog.y, mix(length(position.xz), range, fluid.w));
    float cover = max(edge, 0.22 * min(range / fog.y, 1.0) * (1.0 - parallel.w));
    return vec4(haze_color(position / max(range, 0.001), sky) * cover, cover);
}

// The block light that whatever the viewer holds gives to a point.
float lamp_level(vec3 position) { return max(lamp.w - distance(position, lamp.xyz) / 15.0, 0.0); }

vec3 torchlight(float level) { return TORCHLIGHT * level * (0.7 + 0.4 * level); }

// The colour that light levels from 0 to 1 give a face.
vec3 lighting(float sky, float block, uint flags) {
    if ((flags & uint(FLAG_GLOWS)) != 0u) return vec3(1.0);
    int direction = int(flags & 7u);
    // Water swallows light within a few blocks. A diver's eyes are allowed to adjust.
    sky = mix(sky, 0.55 * fog.z + 0.45 * sqrt(sky), fluid.w);
    vec3 from_sky = daylight[direction].rgb * sky * (0.3 + 0.7 * sky * sky);
    vec3 from_blocks = torchlight(block) * FACE_SHADE[direction];
    // From above, an unlit cave must stand out from the rock that is cut away round it.
    vec3 gloom = vec3(0.85, 0.92, 1.15) * (0.05 + 0.2 * fog.w + 0.12 * parallel.w * (1.0 - fog.z)) * FACE_SHADE[direction];
    // Each source fills only what the others leave, so a torch hardly shows at noon.
    vec3 natural = gloom + from_sky * (1.0 - gloom);
    return (natural + from_blocks * max(1.0 - natural.g, 0.0)) * mix(vec3(1.0), vec3(0.6, 0.9, 1.05), fluid.w);
}

vec3 normal_of(int direction) {
    return direction == SLANTED ? vec3(0.0, 1.0, 0.0) : vec3(equal(ivec3(0, 1, 2), ivec3(direction >> 1))) * float(2 * (direction & 1) - 1);
}

// The same for a face at any angle, as a blend of the three directions that it leans towards.
vec3 lighting_along(vec3 normal, float sky, float block) {
    vec3 share = normal * normal / dot(normal, normal);
    uvec3 directions = uvec3(0u, 2u, 4u) + uvec3(greaterThan(normal, vec3(0.0)));
    return lighting(sky, block, directions.x) * share.x + lighting(sky, block, directions.y) * share.y
        + lighting(sky, block, directions.z) * share.z;
}
