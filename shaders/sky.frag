#include "frame.glsl"

in vec3 ray;

out vec4 color;

void main() {
    vec3 direction = normalize(ray);
    // From a cave, the sky overhead stays bright, while the distance is as dark as the cave's haze.
    color = vec4(haze_color(direction, smoothstep(0.15, 0.5, direction.y)), 1.0);
}
