// The walls, for standing them up: their cover in r, the same a little blurred in g, and much blurred in b. It blurs
// across in one pass, and down in a second.
uniform sampler2D masks;
uniform vec2 texel;  // along the way that it blurs
uniform float side;  // the longer one, in texels
in vec2 uv;
out vec4 result;

float blurred(int channel, float radius) {
    float sum = 0.0, weights = 0.0;
    for (float i = -ceil(radius); i <= ceil(radius); ++i) {
        float weight = exp(-4.0 * i * i / (radius * radius));
        sum += weight * textureLod(masks, uv + i * texel, 0.0)[texel.y == 0.0 ? 0 : channel];
        weights += weight;
    }
    return sum / weights;
}

void main() { result = vec4(texture(masks, uv).r, blurred(1, max(0.006 * side, 3.0)), blurred(2, 0.045 * side), 1.0); }
