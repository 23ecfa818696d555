// The wavefield from above.

uniform sampler2D second;  // shown with `field`, if `paired`
uniform bool paired, magnified;
in vec2 uv;
out vec4 result;

float level_in(sampler2D image) { return level_of(magnified ? cubic(image, uv) : texture(image, uv).r); }

void main() {
    vec4 model = texture(backdrop, uv);
    vec3 colour = paired ? colour_of_pair(level_in(field), level_in(second), model) : colour_of(level_in(field), model);
    // Empty space is as dark as the part, so a line runs along the surface between them.
    float surface = mask_colour.r < 0.5 ? 4.0 * model.a * (1.0 - model.a) : 0.0;
    result = vec4(mix(colour, mask_colour, model.a) + 0.3 * surface, 1.0);
}
