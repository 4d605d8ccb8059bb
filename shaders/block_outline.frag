// An outline of constant width on screen, and the cracks of digging.
#include "texture_array.glsl"

uniform sampler2DArray tiles;
uniform float crack_layer;   // Negative when there are none.
uniform float line_pixels;

in vec2 across;
in vec2 texel;

out vec4 color;

void main() {
    vec2 pixels = min(across, 1.0 - across) / fwidth(across);
    float line = clamp(line_pixels + 0.5 - min(pixels.x, pixels.y), 0.0, 1.0);
    vec4 cracks = picture(tiles, texel, crack_layer) * step(0.0, crack_layer);
    color = mix(cracks, vec4(0.08, 0.06, 0.05, 0.7), line);
}
