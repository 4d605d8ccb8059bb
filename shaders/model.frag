// A texel of skin. One that is partly clear glows in the dark.
#include "texture_array.glsl"

uniform sampler2DArray skins;
uniform float silhouette;

in vec3 texel;
in vec3 tint;
in vec3 glow;
in vec3 mist;

out vec4 color;

void main() {
    vec4 paint = sharp_picture(skins, texel.xy, texel.z);
    if (paint.a < 0.5) discard;
    color = vec4(paint.rgb * (paint.a < 0.98 ? glow : tint) + mist, 1.0);
    if (silhouette > 0.0) color = vec4(mix(paint.rgb, vec3(1.0, 0.9, 0.6), 0.35) * 0.75, 1.0);
}
