// An outline of constant width on screen, and the cracks of mining.
#include "texture_array.glsl"

uniform sampler2DArray tiles;
uniform float crack_layer;   // Negative when there are no cracks.
uniform float line_pixels;

in vec2 face_position;
in vec2 uv;

out vec4 color;

const vec4 LINE_COLOR = vec4(0.08, 0.06, 0.05, 0.7);

void main() {
    // fwidth is how much a value changes from one pixel to the next, so dividing by it gives pixels.
    vec2 pixels_to_edge = min(face_position, 1.0 - face_position) / fwidth(face_position);
    float line = clamp(line_pixels + 0.5 - min(pixels_to_edge.x, pixels_to_edge.y), 0.0, 1.0);
    vec4 cracks = sample_image(tiles, uv, crack_layer) * step(0.0, crack_layer);
    color = mix(cracks, LINE_COLOR, line);
}
