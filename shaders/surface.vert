// The water as a mesh with no vertex data: an instance for each row, and a skirt around it for the sides of the tank.

uniform mat4 camera;
uniform vec2 extent;  // of the tank; its longer side is 1
uniform vec2 quads;
uniform float relief;
out vec2 uv;
out vec3 position;
out float depth;  // 0 on the surface, 1 at the foot of the skirt

void main() {
    vec2 corner = vec2(gl_VertexID >> 1, gl_InstanceID + (gl_VertexID & 1)) - 1.0;
    uv = clamp(corner / quads, 0.0, 1.0);
    depth = any(lessThan(corner, vec2(0.0))) || any(greaterThan(corner, quads)) ? 1.0 : 0.0;
    float water = relief * height_of(level_of(texture(field, uv).r));
    float height = mix(mix(water, 0.012, texture(backdrop, uv).a), -0.045, depth);
    position = vec3((uv.x - 0.5) * extent.x, height, (uv.y - 0.5) * extent.y);
    gl_Position = camera * vec4(position, 1.0);
}
