// A pixel of the sun or moon, which have textures, or of a star, which is a plain square.
#include "texture_array.glsl"

uniform sampler2DArray tiles;

in vec2 uv;
flat in float layer;   // Negative for a star.
in vec4 tint;

out vec4 color;

void main() {
    color = layer < 0.0 ? tint : sample_full_size(tiles, clamp(uv, 0.01, 0.99), layer) * tint;
}
