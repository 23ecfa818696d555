// The quiet picture of the model, redrawn only when it changes: a tint in rgb, and the cover of masked cells in alpha.

uniform sampler2D property, masks, damping;
uniform vec2 property_scale;
uniform float damping_floor, damping_scale;
uniform float strength, hatch_pixels;
in vec2 uv;
out vec4 result;

void main() {
    float share = clamp((texture(property, uv).r - property_scale.x) * property_scale.y, 0.001, 0.999);
    vec3 tint = model_in_colour ? texture(palette, vec2(share, 0.5)).rgb : tint_of(property, uv, property_scale);
    float lossy = clamp((texture(damping, uv).r - damping_floor) * damping_scale, 0.0, 1.0);
    float stripe = abs(fract((gl_FragCoord.x + gl_FragCoord.y) / hatch_pixels) - 0.5);
    tint += sqrt(lossy) * (0.03 + 0.09 * smoothstep(0.3, 0.45, stripe));

    float cover = cubic(masks, uv), edge = max(1.5 * fwidth(cover), 0.02);
    result = vec4((model_in_colour ? 1.0 : strength) * tint, smoothstep(0.42 - 0.5 * edge, 0.42 + 0.5 * edge, cover));
}
