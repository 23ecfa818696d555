layout(location = 0) in vec3 corner;
layout(location = 1) in vec3 lit_colour;
out vec3 place, own_colour;

void main() {
    place = corner;
    own_colour = lit_colour;
    gl_Position = camera * vec4(place, 1.0);
}
