// A pixel of a block or an item: its texture, lit and fogged. The vertex shader has done most of the work.
// Only the CUTOUT variant may discard, because that turns off early depth testing.
#include "texture_array.glsl"
#ifdef LAMP
#include "frame.glsl"
in vec4 lamp_surface;   // The point's position, and in .w how much of any light it shows.
#endif

uniform sampler2DArray tiles;

in vec2 uv;
flat in float layer;
in vec3 tint;          // Multiplies the texture: the light, less what fog hides.
in vec3 added_color;   // The fog's own colour.

out vec4 color;

void main() {
#ifdef NO_MIPMAPS
    // Clamped for each pixel. Clamped at the corners, the image would stretch, and part from a thick item's edges.
    vec4 albedo = sample_full_size(tiles, clamp(uv, 0.001, 0.999), layer);
#else
    vec4 albedo = sample_image(tiles, uv, layer);
#endif
#ifdef CUTOUT
    if (albedo.a < 0.5) discard;
#endif
    vec3 light = tint;
#ifdef LAMP
    // A merged quad can be wider than the lamp's range, so this cannot be done at its corners.
    light += torchlight(lamp_level(lamp_surface.xyz)) * max(lamp_surface.w - tint.g, 0.0);
#endif
    color = vec4(albedo.rgb * light + added_color, 1.0);
}
