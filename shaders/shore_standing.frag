// Walls, houses and trees. From above they fade as water covers them; in orbit it hides them.
in vec3 place, own_colour;
out vec4 result;

void main() {
    vec4 flow = texture(water, place.xz);
    float sunk = min(flow.x - place.y, flow.y), seen = exp(-max(sunk, 0.0) / (0.3 * swell));
    result = vec4(is_lifelike ? own_colour : mix(vec3(grey_of(own_colour)), own_colour, 0.2), 1.0) * seen;
}
