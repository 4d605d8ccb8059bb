// The cut face of each block that the ceiling slices through. Meshes have no faces inside solid ground.
#include "frame.glsl"
#include "texture_array.glsl"

uniform sampler2DArray tiles;
uniform usampler2D cut;   // For each block, one more than the layer of its texture, or 0 if it needs no cap.

in vec2 place;
in vec3 position;

out vec4 color;

void main() {
    uint layer = texelFetch(cut, ivec2(place), 0).r;
    vec3 paint = picture(tiles, place, float(layer) - 1.0).rgb;
    if (layer == 0u) discard;
    paint = mix(vec3(0.45), paint, smoothstep(0.5, 1.0, fog.z));   // Underground, it would give the ores away.
    vec4 cover = haze(position, 0.0);
    color = vec4((paint * 0.3 + 0.04) * (0.3 + 0.9 * daylight[UP].rgb * fog.z) * (1.0 - cover.w) + cover.rgb, 1.0);
}
