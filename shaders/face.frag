// The wavefield on a face of a 3D model, over the rock, with a grid that moves with the ground.

uniform sampler2D second, property, up;
uniform bool paired;
uniform vec2 property_scale;
uniform float strength, travel, relief;
uniform vec3 extent;
uniform int normal;
uniform vec3 corner, cut;  // what lies between these is cut away
uniform vec3 lines;        // of the grid, across the whole model
in vec3 place;
out vec4 result;

vec2 in_face(vec3 v) { return normal == 0 ? v.yz : normal == 1 ? v.xz : v.xy; }

float rise(vec2 uv) { return height_of(travel * texture(up, uv).r); }

// From the north-west, as on a map.
float hill_shade(vec2 uv) {
    vec2 cell = 1.0 / vec2(textureSize(up, 0));
    vec2 slope = vec2(rise(uv + vec2(cell.x, 0.0)) - rise(uv - vec2(cell.x, 0.0)),
                      rise(uv + vec2(0.0, cell.y)) - rise(uv - vec2(0.0, cell.y))) * relief / (2.0 * cell * extent.xz);
    return (slope.x - slope.y) * inversesqrt(1.0 + dot(slope, slope));
}

void main() {
    vec2 uv = in_face(place), ruled = in_face(place * lines);
    vec2 to_line = abs(fract(ruled + 0.5) - 0.5) / fwidth(ruled);
    if (cut != corner && all(lessThanEqual(in_face((place - corner) * (place - cut)), vec2(0.0))) && cut[normal] != corner[normal]) discard;

    float lit = normal == 1 ? 1.0 : normal == 0 ? 0.62 : 0.8;
    vec3 rock = tint_of(property, uv, property_scale) + lit * lit * vec3(0.075, 0.08, 0.09);
    vec4 model = strength * vec4(rock + 0.05 * lit * clamp(1.0 - min(to_line.x, to_line.y), 0.0, 1.0), 0.0);
    float level = level_of(cubic(field, uv));
    vec3 colour = paired ? colour_of_pair(level, level_of(cubic(second, uv)), model) : colour_of(0.92 * level, model);
    if (relief > 0.0) {
        float shade = hill_shade(uv);
        colour = colour * (1.0 + 0.55 * shade) + 0.12 * max(shade, 0.0);
    }
    result = vec4(colour * (0.7 + 0.3 * lit), 1.0);
}
