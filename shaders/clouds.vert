// The faces of the boxes of cloud. The pattern repeats, and is wrapped round to stay centred on the camera.
#include "frame.glsl"
#include "box.glsl"

layout(location = 0) in vec4 cloud_vertex;   // Its box's x and z in the pattern, and a vertex of the unit cube.

uniform vec3 origin;    // Where the pattern starts.
uniform vec3 box_size;
uniform float period;   // The width of the pattern, in blocks.

out vec4 tint;

const float SHADE[6] = float[](0.93, 0.93, 0.86, 1.0, 0.96, 0.96);
const vec3 NIGHT_COLOR = vec3(0.13, 0.15, 0.25);

void main() {
    int cube_vertex = int(cloud_vertex.z);
    int direction = cube_vertex / 6;
    vec3 position = origin + vec3(cloud_vertex.x, 0.0, cloud_vertex.y) * box_size;
    position.xz = mod(position.xz + period / 2.0, period) - period / 2.0;
    position += box_vertex(cube_vertex) * box_size;

    vec3 ray = normalize(position);
    // Clouds fade into the sky before the edge of the pattern, where they wrap round.
    float fade = smoothstep(0.2 * period, 0.47 * period, length(position.xz));
    vec3 lit = mix(vec3(1.0), NIGHT_COLOR, night);
    lit = mix(lit, sunset_color.rgb * 0.75 + 0.25, sunset_strength * (0.55 + 0.35 * dot(ray, sun_direction.xyz)));
    vec3 color = mix(lit * SHADE[direction], fog_color(ray, 1.0), 0.12 + 0.88 * fade);
    // From a cave, only the clouds overhead show.
    float visibility = max(sky_exposure, smoothstep(0.15, 0.5, ray.y));
    tint = vec4(color, (1.0 - fade * fade * fade) * visibility);
    gl_Position = view_projection * vec4(position, 1.0);
}
