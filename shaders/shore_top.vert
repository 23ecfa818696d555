// The ground and the water as one mesh with no vertex data: an instance for each row.
uniform vec2 quads;
out vec3 place;

void main() {
    vec2 uv = on_mesh(vec2(gl_VertexID >> 1, gl_InstanceID + (gl_VertexID & 1)), quads);
    place = vec3(uv.x, texture(water, uv).x, uv.y);
    gl_Position = camera * vec4(place, 1.0);
}
