// A lit texel in haze. Only CUTOUT may discard, because that turns off early depth testing.
#include "texture_array.glsl"
#ifdef LAMP
#include "frame.glsl"
in vec4 lampward;   // The point's position, and how much of any light it shows.
#endif

uniform sampler2DArray tiles;

in vec2 texel;
flat in float layer;
in vec3 tint;
in vec3 mist;

out vec4 color;

void main() {
#ifdef SHARP
    // Clamped at the corners, a picture would stretch, and part from the edges of a thick item.
    vec4 paint = sharp_picture(tiles, clamp(texel, 0.001, 0.999), layer);
#else
    vec4 paint = picture(tiles, texel, layer);
#endif
#ifdef CUTOUT
    if (paint.a < 0.5) discard;
#endif
    vec3 light = tint;
#ifdef LAMP
    // A merged quad can be wider than the lamp's reach, so its corners cannot do this.
    light += torchlight(lamp_level(lampward.xyz)) * max(lampward.w - tint.g, 0.0);
#endif
    color = vec4(paint.rgb * light + mist, 1.0);
}
