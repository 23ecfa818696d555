// The wavefield from above.

uniform bool magnified;
in vec2 uv;
out vec4 result;

void main() {
    vec4 model = texture(backdrop, uv);
    float value = magnified ? cubic(field, uv) : texture(field, uv).r;
    result = vec4(mix(colour_of(level_of(value), model), wall_colour, model.a), 1.0);
}
