// The colour that the vertex shader gave, interpolated across the triangle.
in vec4 tint;

out vec4 color;

void main() {
    color = tint;
}
