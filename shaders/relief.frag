// Shaded relief: in rgb the colour of land, or a tint for the sea over its floor; in alpha the cover of land.

uniform sampler2D property, masks, damping;
uniform float texel_metres, strength;
uniform float damping_floor, damping_scale, hatch_pixels;
in vec2 uv;
out vec4 result;

void main() {
    vec2 texel = 0.75 / vec2(textureSize(property, 0));
    float height = texture(property, uv).r;
    // Lit from the north-west. Coarse cells have gentler slopes, so those are exaggerated more.
    float rise = (texture(property, uv + texel).r - texture(property, uv - texel).r) / (9.0 * sqrt(texel_metres));
    float light = rise * inversesqrt(1.0 + rise * rise);

    vec3 sea = sea_tint(height, light);
    vec3 land = land_colour(height) * (1.0 + 0.4 * light);
    float stripe = abs(fract((gl_FragCoord.x + gl_FragCoord.y) / hatch_pixels) - 0.5);
    sea += sqrt(clamp((texture(damping, uv).r - damping_floor) * damping_scale, 0.0, 1.0)) * 0.09 * smoothstep(0.3, 0.45, stripe);

    float cover = texture(masks, uv).r, edge = max(1.5 * fwidth(cover), 0.02);
    cover = smoothstep(0.46 - 0.5 * edge, 0.46 + 0.5 * edge, cover);
    result = vec4(mix(strength * sea, land, cover), cover);
}
