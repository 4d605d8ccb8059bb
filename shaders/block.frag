// A pixel of a block or an item: its texture, lit and fogged. The vertex shader has done most of the work.
// It discards only where it must, because that turns off early depth testing.
#include "lighting.glsl"
#include "surface_in.glsl"
#include "texture_array.glsl"

uniform sampler2DArray tiles;

INSIDE in vec2 uv;
flat in float layer;
#if BLOOM || SMOOTH_TEXTURES
flat in uint flags;
#endif
#if FINE_HORIZON && defined(TERRAIN)
in float fade;
#endif
#ifdef LAMP
in vec4 lamp_surface;   // The point's position, and in .w how much of any light it shows.
#endif

out vec4 color;   // Its alpha is 1 less how much it glows, for bloom.

void main() {
#ifndef TERRAIN
    // Clamped for each pixel. Clamped at the corners, the image would stretch, and part from a thick item's edges.
    vec4 albedo = sample_full_size(tiles, clamp(uv, 0.001, 0.999), layer);
#elif SMOOTH_TEXTURES
    vec4 albedo = sample_smoothly(tiles, uv, layer, flags);
#else
    vec4 albedo = sample_image(tiles, uv, layer);
#endif
    vec3 light = surface_light(sun_share());
#ifdef CUTOUT
    if (albedo.a < 0.5) discard;
#endif
#if FINE_HORIZON && defined(TERRAIN)
    if (fade > dither(gl_FragCoord.xy)) discard;
#endif
#ifdef LAMP
    // A merged quad can be wider than the lamp's range, so this cannot be done at its corners.
    light += torchlight(lamp_level(lamp_surface.xyz)) * max(lamp_surface.w - light.g, 0.0);
#endif
    color = vec4(albedo.rgb * light + added_color, 1.0);
#if BLOOM
    if ((flags & uint(FLAG_GLOWS)) != 0u) color.a -= light.g * smoothstep(0.6, 0.95, max(albedo.r, max(albedo.g, albedo.b)));
#endif
}
