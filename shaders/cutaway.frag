// The cut face of each block that the ceiling slices through. Meshes have no faces inside solid ground.
#include "frame.glsl"
#include "texture_array.glsl"

uniform sampler2DArray tiles;
uniform usampler2D cutaway_map;   // For each block, one more than its texture's layer, or 0 if it needs no cap.

in vec2 map_position;
in vec3 position;

out vec4 color;

void main() {
    uint entry = texelFetch(cutaway_map, ivec2(map_position), 0).r;
    vec3 albedo = sample_image(tiles, map_position, float(entry) - 1.0).rgb;
    if (entry == 0u) discard;
    // Underground it is plain grey, because the textures would give the ores away.
    albedo = mix(vec3(0.45), albedo, smoothstep(0.5, 1.0, sky_exposure));
    vec3 darkened = albedo * 0.3 + 0.04;
    vec3 light = 0.3 + 0.9 * daylight[UP].rgb * sky_exposure;
    vec4 fog = fog_at(position, 0.0);
    color = vec4(darkened * light * (1.0 - fog.a) + fog.rgb, 1.0);
}
