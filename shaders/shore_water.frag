// For each cell: the height of what is seen, the depth of water, and the slope of that. Beside the water the depth is
// negative, by as much as puts the shoreline where the level would meet the ground.
uniform sampler2D surface, brim;  // see Landscape::brim
uniform vec2 steepening;  // takes the rise over a cell to a slope that catches the light
uniform float film;   // less water than this is only a rounding error
uniform float climb;  // how far up a cliff the water may be drawn
out vec4 result;

// The level and the depth.
vec2 water_in(ivec2 cell) {
    float level = cell_of(surface, cell).r;
    return vec2(level - datum, level - cell_of(brim, cell).r);
}

float slope_along(ivec2 cell, ivec2 way, float level) {
    vec2 back = water_in(cell - way), on = water_in(cell + way), is_wet = step(film, vec2(back.y, on.y));
    return dot(is_wet, vec2(level - back.x, on.x - level)) / max(is_wet.x + is_wet.y, 1.0);
}

vec2 beside_water(ivec2 cell, float top) {
    vec3 sum = vec3(0.0);
    for (int i = 0; i < 9; ++i) {
        vec2 other = water_in(cell + neighbour(i));
        sum += step(film, other.y) * weight_of(neighbour(i)) * vec3(other, 1.0);
    }
    float bare = top - cell_of(structure, cell).r;
    if (sum.z == 0.0) return vec2(bare, -4.0 * swell);
    float level = sum.x / sum.z, depth = sum.y / sum.z, over = level - bare;
    if (over <= 0.0) return vec2(bare, max(over * (-over > climb ? max(depth / climb, 1.0) : 1.0), -6e4));
    // It runs on under a wall, which hides its edge.
    return top > bare ? vec2(min(level, top), over) : vec2(bare, -0.5 * min(over, depth));
}

void main() {
    ivec2 cell = ivec2(gl_FragCoord.xy);
    vec2 own = water_in(cell);
    if (own.y < film) {
        result = vec4(beside_water(cell, cell_of(ground, cell).r - datum), 0.0, 0.0);
        return;
    }
    vec2 slope = vec2(slope_along(cell, ivec2(1, 0), own.x), slope_along(cell, ivec2(0, 1), own.x));
    // The ragged foot of a wall is no shoal.
    result = vec4(own.x, own.y + 0.6 * cell_of(structure, cell).r, clamp(slope * steepening, -1e3, 1e3));
}
