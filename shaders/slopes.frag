// The shape of the water: its height in units of the relief, its two slopes, and by how much it spreads the light that
// falls through it. That is 1 for flat water, and 0 at a focus.
uniform float bend;  // how far a slope of 1 moves the light on the floor
in vec2 uv;
out vec4 result;

// A wall holds exactly no water, and must not look like a dip in it.
float height_at(int x, int y, float in_wall) {
    float value = texelFetch(field, clamp(ivec2(gl_FragCoord.xy) + ivec2(x, y), ivec2(0), textureSize(field, 0) - 1), 0).r;
    return value == 0.0 ? in_wall : height_of(level_of(value));
}

void main() {
    vec2 cell = 1.0 / vec2(textureSize(field, 0));
    float here = height_at(0, 0, 0.0);
    vec2 ahead = vec2(height_at(1, 0, here), height_at(0, 1, here)), behind = vec2(height_at(-1, 0, here), height_at(0, -1, here));
    vec2 stride = cell * extent, second = ahead + behind - 2.0 * here;
    float twist = 0.5 * (height_at(1, 1, here) + height_at(-1, -1, here) - 2.0 * here - second.x - second.y);
    vec2 stretch = 1.0 + bend * second / (stride * stride);
    float shear = bend * twist / (stride.x * stride.y);
    // The cells along an edge or a wall have no neighbours to take a curve from.
    vec2 inside = smoothstep(vec2(1.0), vec2(4.0), min(uv, 1.0 - uv) / cell);
    float clear = inside.x * inside.y * (has_walls ? 1.0 - smoothstep(0.02, 0.3, texture(walls, uv).g) : 1.0);
    result = vec4(here, clear * (ahead - behind) / (2.0 * stride), mix(1.0, stretch.x * stretch.y - shear * shear, clear));
}
