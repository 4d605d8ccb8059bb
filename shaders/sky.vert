// A grid that covers the screen, behind everything. The sky changes so gently that only its corners need a colour.
#include "frame.glsl"

layout(location = 0) in vec4 screen;

out vec4 tint;

void main() {
    vec3 direction = normalize((screen_to_ray * screen).xyz);
    // From a cave, the sky overhead stays bright, while the distance is as dark as the cave's haze.
    tint = vec4(haze_color(direction, smoothstep(0.15, 0.5, direction.y)), 1.0);
    gl_Position = screen;
}
