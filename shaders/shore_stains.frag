// For each cell: its foam and its mud, or else the level of the field and whether it has one; then the share of the
// cells around it that have been wet, and the share that are land too. Walls and houses have no say in those.
uniform sampler2D deepest, fastest;
uniform sampler2D footing;  // -1 in the sea, 1 on land, and 0 where something is built
uniform bool is_arrival, is_difference;
uniform bool is_over_land;  // the sea has no value
uniform float waterline;    // the height above which the ground is soil
out vec4 result;

vec2 flood_around(ivec2 cell) {
    vec3 sum = vec3(0.0);
    for (int i = 0; i < 9; ++i) {
        float kind = cell_of(footing, cell + neighbour(i)).r;
        bool has_been_wet = kind < 0.0 || cell_of(deepest, cell + neighbour(i)).r > 0.0;
        sum += weight_of(neighbour(i)) * vec3(has_been_wet, has_been_wet && kind >= 0.0, has_been_wet || kind != 0.0);
    }
    return sum.xy / max(sum.z, 1.0);
}

// It is made just behind the face of a bore, which it should cover too.
float foam_in(ivec2 cell) {
    float foam = cell_of(field, cell).r;
    for (int i = 1; i < 9; i += 2) foam = max(foam, 0.8 * cell_of(field, cell + neighbour(i)).r);
    return foam;
}

// Fast, shallow water stirs up its bed, and land most of all.
float mud_in(ivec2 cell) {
    vec2 sum = vec2(0.0);
    for (int i = 1; i < 9; i += 2) {
        ivec2 other = cell + neighbour(i);
        float depth = cell_of(deepest, other).r, froude = cell_of(fastest, other).r * inversesqrt(9.81 * depth + 1e-9);
        float bare = cell_of(ground, other).r - cell_of(structure, other).r;
        float on_land = smoothstep(-0.7 * swell, 0.7 * swell, bare - waterline);
        sum += depth > 0.0 ? vec2(smoothstep(0.08, 0.6, froude) * (0.22 + 0.78 * on_land), 1.0) : vec2(0.0);
    }
    return sum.x / max(sum.y, 1.0);
}

// A cell that has no value takes that of its neighbours, so that colours do not fade toward the shoreline.
vec2 field_in(ivec2 cell, float flooded) {
    vec3 sum = vec3(0.0);
    for (int i = 0; i < 9; ++i) {
        float value = cell_of(field, cell + neighbour(i)).r, kind = cell_of(footing, cell + neighbour(i)).r;
        bool has_value = value != 0.0 && !(is_over_land && kind < 0.0);
        sum += weight_of(neighbour(i)) * vec3(has_value ? value : 0.0, has_value, has_value || kind != 0.0);
    }
    float own = cell_of(field, cell).r;
    // A new wall is no difference in the water.
    if (is_difference && cell_of(structure, cell).r > 0.0) own = 0.0;
    if (own == 0.0 && !is_difference) own = sum.x / max(sum.y, 1.0);
    float level = is_arrival ? max(1.0 - own * gain, 0.0) : clamp(level_of(own), -2.0, 2.0);
    if (is_difference) return vec2(level, max(20.0 * abs(level), step(0.0, cell_of(water, cell).y)));
    return vec2(level, is_arrival || is_over_land ? sum.y / max(sum.z, 1.0) : flooded);
}

void main() {
    ivec2 cell = ivec2(gl_FragCoord.xy);
    vec2 flood = flood_around(cell);
    if (is_lifelike) result = vec4(foam_in(cell), mud_in(cell), flood);
    else result = vec4(field_in(cell, flood.x), flood);
}
