// The water and the ground in section, with a faint line at the level of the still sea.
in vec3 place;
flat in vec2 outward;
out vec4 result;

vec3 earth_colour(float under) {
    float along = (place.x * size.x + place.z * size.z) * 19.0;
    float beds = sin(420.0 * (0.6 * under - 0.4 * place.y * size.y) + 0.8 * sin(along));
    return mix(vec3(0.56, 0.46, 0.34), vec3(0.27, 0.22, 0.19), 1.0 - exp(-45.0 * under)) * (1.0 + 0.045 * beds);
}

void main() {
    vec4 flow = texture(water, place.xz), stain = texture(stains, place.xz);
    float over = place.y + datum - texture(ground, place.xz).r, built = texture(structure, place.xz).r;
    float sunk = max(flow.x - place.y, 0.0), pixel = fwidth(place.y) + 1e-12;
    vec3 sea = is_lifelike ? 1.1 * sea_colour(0.7 * sunk + 0.03 * sea_depth, 0.8 * stain.y)
                           : mix(slate, colour_of(stain.x, vec4(0.0)), step(0.5, stain.y)) + 0.03;
    sea += 0.3 * clamp(2.0 - sunk / pixel, 0.0, 1.0) + 0.12 * clamp(1.0 - abs(place.y - tide) / pixel, 0.0, 1.0);
    vec3 solid = over > -built && built > 0.0 ? concrete : earth_colour(max(-over - built, 0.0) * size.y);
    float wet = float(flow.y > 0.0) * clamp(0.5 + over / (fwidth(over) + 1e-12), 0.0, 1.0);
    result = vec4(mix(solid, sea, wet) * (0.82 + 0.25 * dot(outward, sun.xz)), 1.0);
}
