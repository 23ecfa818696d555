// One triangle that covers the viewport.

uniform vec4 window;  // texture coordinates of the viewport's bottom left and top right corners
uniform bool is_turned;  // by a quarter, against the clock
out vec2 uv;

void main() {
    vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0;
    uv = mix(window.xy, window.zw, is_turned ? vec2(corner.y, 1.0 - corner.x) : corner);
    gl_Position = vec4(2.0 * corner - 1.0, 0.0, 1.0);
}
