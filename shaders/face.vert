// A face of a 3D model, as a mesh with no vertex data. Places are shares of the model: east, down and north.

uniform mat4 camera;
uniform vec3 extent;     // of the model; its longest side is 1
uniform vec3 low, high;  // two corners
uniform int normal;
uniform vec2 quads;
uniform sampler2D east, up, north;  // how far the ground has moved
uniform float travel, relief;
out vec3 place;

void main() {
    vec2 corner = vec2(gl_VertexID >> 1, gl_InstanceID + (gl_VertexID & 1)) / quads;
    place = mix(low, high, normal == 0 ? corner.xxy : normal == 1 ? corner.xyy : corner.xyx);
    vec3 moved = travel * vec3(texture(east, place.xz).r, -texture(up, place.xz).r, texture(north, place.xz).r);
    // The rim stays put, where it meets the sides.
    vec2 inside = smoothstep(0.0, 0.04, min(place.xz, 1.0 - place.xz));
    float held = inside.x * inside.y * inversesqrt(1.0 + dot(moved, moved) / 2.25);
    // Less sideways, or the ground would fold over itself.
    gl_Position = camera * vec4(place + relief * held * vec3(0.35, 1.0, 0.35) * moved / extent, 1.0);
}
