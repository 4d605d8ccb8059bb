// A texel of skin. One that is partly clear glows in the dark.

uniform sampler2DArray skins;

in vec3 texel;
in vec3 tint;
in vec3 glow;
in vec3 mist;

out vec4 color;

void main() {
    vec4 paint = texture(skins, texel);
    if (paint.a < 0.5) discard;
    color = vec4(paint.rgb * (paint.a < 0.98 ? glow : tint) + mist, 1.0);
}
