// Six vertices each for the moon, the sun and then the stars. They all turn together.
#include "frame.glsl"

uniform float sun_layer;
uniform float moon_layer;

out vec2 texel;
flat out float layer;   // Negative for a star.
out vec4 tint;

vec3 random(int seed) {
    uvec3 bits = uint(seed + 1) * uvec3(747796405u, 2891336453u, 1181783497u);
    bits = (bits ^ (bits >> 15u)) * 2246822519u;
    return vec3((bits ^ (bits >> 13u)) >> 8u) / 16777216.0;
}

void main() {
    vec3 pole = normalize(SKY_POLE);
    mat3 heavens = mat3(sun.xyz, cross(pole, sun.xyz), pole);
    vec3 middle;
    float size;
    int body = gl_VertexID / 6, corner = int[](0, 1, 2, 2, 1, 3)[gl_VertexID % 6];
    if (body > 1) {
        vec3 roll = random(body);
        float height = roll.x * 1.98 - 0.99, bearing = roll.y * 6.2832;
        middle = heavens * vec3(vec2(cos(bearing), sin(bearing)) * sqrt(1.0 - height * height), height);
        size = 0.0011 + 0.0018 * roll.z * roll.z * roll.z;
        float twinkle = 0.85 + 0.15 * sin(camera.w * 2.0 + roll.x * 400.0);
        tint = vec4(1.0, 0.95, 0.8 + 0.2 * fract(roll.y * 50.0), sun.w * sun.w * twinkle * (0.4 + 0.6 * roll.z));
        layer = -1.0;
    } else if (body == 0) {
        middle = -sun.xyz;
        size = 0.06;
        tint = vec4(1.0, 1.0, 1.0, 0.35 + 0.65 * sun.w);
        layer = moon_layer;
    } else {
        middle = sun.xyz;
        size = 0.075;
        tint = vec4(mix(vec3(1.25), vec3(1.3, 1.05, 0.75), sunset.w), 1.0);
        layer = sun_layer;
    }
    texel = vec2(corner & 1, 1 - (corner >> 1));
    vec3 right = normalize(cross(middle, pole)), up = cross(right, middle);
    vec3 ray = middle + (right * (texel.x - 0.5) + up * (0.5 - texel.y)) * 2.0 * size;
    tint.a *= smoothstep(-0.05, 0.05, ray.y) * max(fog.z, smoothstep(0.15, 0.5, ray.y));
    gl_Position = (view_projection * vec4(ray, 0.0)).xyww;
}
