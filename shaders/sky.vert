// A grid that covers the screen, behind everything. The sky changes so gently that only its corners need a colour.
#include "frame.glsl"

layout(location = 0) in vec4 screen;   // In clip coordinates.

out vec4 tint;

void main() {
    vec3 direction = normalize((screen_to_ray * screen).xyz);
    // From a cave, the sky overhead stays bright, while the distance is as dark as the cave's fog.
    tint = vec4(fog_color(direction, smoothstep(0.15, 0.5, direction.y)), 1.0);
    gl_Position = screen;
}
