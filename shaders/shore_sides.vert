// The four cut sides of the block, an instance each, down from the rim of shore_top.vert.
uniform vec2 quads;
uniform float base;  // the height of their foot
out vec3 place;
flat out vec2 outward;

void main() {
    vec2 along = gl_InstanceID < 2 ? vec2(1.0, 0.0) : vec2(0.0, 1.0);
    float end = float(gl_InstanceID & 1);
    vec2 uv = on_mesh(along * float(gl_VertexID >> 1) + along.yx * end * quads, quads);
    outward = along.yx * (2.0 * end - 1.0);
    place = vec3(uv.x, (gl_VertexID & 1) == 0 ? texture(water, uv).x : base, uv.y);
    gl_Position = camera * vec4(place, 1.0);
}
