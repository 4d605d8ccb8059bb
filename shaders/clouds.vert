// The sides of the boxes of cloud. The pattern repeats, and is kept centred on the camera.
#include "frame.glsl"
#include "box.glsl"

layout(location = 0) in vec4 side;   // The box's x and z in the pattern, and a vertex of the unit cube.

uniform vec3 origin;   // Where the pattern starts.
uniform vec3 box;
uniform float period;

out vec4 tint;

const float SHADE[6] = float[](0.93, 0.93, 0.86, 1.0, 0.96, 0.96);

void main() {
    int direction = int(side.z) / 6;
    vec3 position = origin + vec3(side.x, 0.0, side.y) * box;
    position.xz = mod(position.xz + period / 2.0, period) - period / 2.0;
    position += box_vertex(int(side.z)) * box;

    vec3 ray = normalize(position);
    float far = smoothstep(0.2 * period, 0.47 * period, length(position.xz));
    vec3 lit = mix(vec3(1.0), vec3(0.13, 0.15, 0.25), sun.w);
    lit = mix(lit, sunset.rgb * 0.75 + 0.25, sunset.w * (0.55 + 0.35 * dot(ray, sun.xyz)));
    vec3 color = mix(lit * SHADE[direction], haze_color(ray, 1.0), 0.12 + 0.88 * far);
    tint = vec4(color, (1.0 - far * far * far) * max(fog.z, smoothstep(0.15, 0.5, ray.y)));
    gl_Position = view_projection * vec4(position, 1.0);
}
