// The light that falls straight down through the water, as a mesh that is bent onto the floor.
uniform vec2 quads;
uniform float bend;
out float spread;

void main() {
    vec2 uv = vec2(gl_VertexID >> 1, gl_InstanceID + (gl_VertexID & 1)) / quads;
    vec4 shape = texture(slopes, uv);
    spread = shape.w;
    gl_Position = vec4(2.0 * (uv + bend * shape.yz / extent) - 1.0, 0.0, 1.0);
}
