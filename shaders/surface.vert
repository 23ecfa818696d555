// The water as a mesh with no vertex data: an instance for each row, and a skirt around it for the sides of the tank.
uniform mat4 camera;
uniform vec2 quads;
out vec2 uv;
out vec3 position;
out float depth;  // 0 on the surface, 1 at the foot of the skirt

void main() {
    vec2 corner = vec2(gl_VertexID >> 1, gl_InstanceID + (gl_VertexID & 1)) - 1.0;
    uv = clamp(corner / quads, 0.0, 1.0);
    depth = any(lessThan(corner, vec2(0.0))) || any(greaterThan(corner, quads)) ? 1.0 : 0.0;
    position = vec3((uv.x - 0.5) * extent.x, mix(relief * texture(slopes, uv).x, -water_depth, depth), (uv.y - 0.5) * extent.y);
    gl_Position = camera * vec4(position, 1.0);
}
