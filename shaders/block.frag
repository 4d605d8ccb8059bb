// A lit texel in haze. Only CUTOUT may discard, because that turns off early depth testing.

uniform sampler2DArray tiles;

in vec2 texel;
flat in float layer;
in vec3 tint;
in vec3 mist;

out vec4 color;

void main() {
#ifdef SHARP
    vec4 paint = textureLod(tiles, vec3(texel, layer), 0.0);
#else
    vec4 paint = texture(tiles, vec3(texel, layer));
#endif
#ifdef CUTOUT
    if (paint.a < 0.5) discard;
#endif
    color = vec4(paint.rgb * tint + mist, 1.0);
}
