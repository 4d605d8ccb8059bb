#include "texture_array.glsl"

uniform sampler2DArray tiles;

in vec2 texel;
flat in float layer;
in vec4 tint;

out vec4 color;

void main() {
    color = layer < 0.0 ? tint : sharp_picture(tiles, clamp(texel, 0.01, 0.99), layer) * tint;
}
