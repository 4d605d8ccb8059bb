// Lines and particles. Each instance is a strip that faces the camera; a particle has no length.
#include "frame.glsl"

layout(location = 0) in vec4 start;   // w is the width.
layout(location = 1) in vec4 end;     // w is its sky light, or negative if it needs no light.
layout(location = 2) in vec4 paint;   // w is its block light.

out vec4 tint;

void main() {
    vec3 position = (gl_VertexID & 1) == 0 ? start.xyz : end.xyz;
    vec3 along = end.xyz - start.xyz;
    along = dot(along, along) > 0.0 ? normalize(along) : normalize(cross(sight_to(position), vec3(0.001, 1.0, 0.0)));
    vec3 across = normalize(cross(sight_to(position), along) + 1e-9);
    position += (along * (float(gl_VertexID & 1) - 0.5) + across * (float(gl_VertexID >> 1) - 0.5)) * start.w;
    vec4 cover = haze(position, 1.0);
    vec3 light = end.w < 0.0 ? vec3(1.0) : lighting(end.w, max(paint.w, lamp_level(position)), uint(SLANTED));
    tint = vec4(paint.rgb * light * (1.0 - cover.w) + cover.rgb, 1.0);
    gl_Position = view_projection * vec4(position, 1.0);
}
