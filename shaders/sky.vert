// One triangle that covers the screen, behind everything.
#include "frame.glsl"

out vec3 ray;

void main() {
    vec2 screen = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 4.0 - 1.0;
    ray = (screen_to_ray * vec4(screen, 1.0, 1.0)).xyz;
    gl_Position = vec4(screen, 1.0, 1.0);
}
