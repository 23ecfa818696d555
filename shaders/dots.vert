// A lattice of points with no vertex data, each moved by the displacement of the material where it rests.

uniform sampler2D across, down;
uniform vec4 window;   // as in fill.vert
uniform vec4 lattice;  // texture coordinates of the first point, and from one to the next
uniform int columns;
uniform float travel;  // takes a displacement to lattice steps
uniform float diameter;
uniform bool is_turned;

void main() {
    vec2 uv = lattice.xy + lattice.zw * vec2(gl_VertexID % columns, gl_VertexID / columns);
    vec2 moved = clamp(travel * vec2(texture(across, uv).r, texture(down, uv).r), -1e3, 1e3);
    // It levels off, so that the dots beside a source are not flung across the view.
    moved *= inversesqrt(1.0 + dot(moved, moved) / 4.0);
    vec2 place = (uv + moved * lattice.zw - window.xy) / (window.zw - window.xy);
    if (is_turned) place = vec2(1.0 - place.y, place.x);
    bool is_masked = texture(backdrop, uv).a > 0.3;
    gl_Position = vec4(2.0 * place - 1.0, is_masked ? 2.0 : 0.0, 1.0);
    gl_PointSize = diameter + 2.0;
}
