// The bare ground, lit and in the shadow of what stands on it. In alpha is a grain that breaks up foam.
uniform sampler2D manning;
uniform vec4 cells;  // of the model: the first in the picture, and how many there are
uniform vec2 texel_metres;
uniform float exaggeration, beach, summit;  // the last two are heights above the datum
uniform float forest;                       // Manning's number where trees begin
uniform float coarseness;                   // the cells to the finest grain
uniform float stride;                       // how much further each look toward the sun goes
in vec2 uv;
out vec4 result;

float hash(vec2 corner) {
    vec3 mixed = fract(corner.xyx * 0.1031);
    mixed += dot(mixed, mixed.yzx + 33.33);
    return fract((mixed.x + mixed.y) * mixed.z);
}

float noise(vec2 place) {
    vec2 corner = floor(place), share = smoothstep(0.0, 1.0, fract(place));
    return mix(mix(hash(corner), hash(corner + vec2(1.0, 0.0)), share.x),
               mix(hash(corner + vec2(0.0, 1.0)), hash(corner + 1.0), share.x), share.y);
}

// Turned against each other, so that their lattices do not show.
vec3 grains_at(vec2 place) {
    const mat2 turn = mat2(0.8, 0.6, -0.6, 0.8);
    return vec3(noise(turn * place), noise(place * turn / 3.1), noise(turn * turn * place / 11.0));
}

float bare_at(vec2 place) { return texture(ground, place).r - texture(structure, place).r - datum; }

float sunlight(float height, vec2 texel) {
    float rise = sun.y / length(sun.xz) / exaggeration, light = 1.0;
    vec2 way = normalize(sun.xz) * texel_metres.y / texel_metres;
    for (float far = 0.8; far < 24.0; far *= stride) {
        float over = (texture(ground, uv + far * way * texel).r - datum - height) / (far * texel_metres.y * rise);
        light = min(light, 1.0 - smoothstep(0.7, 1.5, over));
    }
    return light;
}

vec3 soil_colour(float height, float steepness, vec3 grain) {
    float upland = smoothstep(0.1, 1.1, height / summit + 0.3 * (grain.z - 0.5));
    vec3 grass = mix(vec3(0.40, 0.52, 0.27), vec3(0.31, 0.44, 0.23), 0.6 * grain.z + 0.4 * grain.y);
    grass = mix(grass, vec3(0.53, 0.52, 0.35), 0.8 * upland);
    float inland = smoothstep(0.7, 1.2, height / beach + 0.5 * (0.5 * grain.y + 0.5 * grain.z - 0.5));
    vec3 soil = mix(vec3(0.83, 0.76, 0.59), grass, inland);
    soil = mix(soil, vec3(0.20, 0.30, 0.16), 0.85 * smoothstep(0.6, 1.0, texture(manning, uv).r / forest));
    vec3 rock = vec3(0.50, 0.47, 0.44) * (0.85 + 0.3 * grain.y);
    return mix(soil, rock, smoothstep(0.6, 1.1, steepness + 0.16 * (grain.y - 0.5))) * (0.965 + 0.07 * grain.x);
}

void main() {
    vec2 texel = 1.0 / vec2(textureSize(ground, 0));
    vec2 across = vec2(0.75 * texel.x, 0.0), down = vec2(0.0, 0.75 * texel.y);
    vec2 slope = vec2(bare_at(uv + across) - bare_at(uv - across), bare_at(uv + down) - bare_at(uv - down)) *
                 exaggeration / (1.5 * texel_metres);
    vec3 grain = grains_at((cells.xy + uv * cells.zw) / coarseness);
    float height = bare_at(uv);
    // Gentle ground is shaded as if it were steeper, or its shape would not show.
    vec3 normal = normalize(vec3(-slope.x, 0.65, -slope.y));
    float direct = max(dot(normal, sun), 0.0) / sun.y * sunlight(height, texel);
    vec3 light = vec3(0.44, 0.48, 0.56) * (0.6 + 0.4 * normal.y) + vec3(0.54, 0.50, 0.42) * direct;
    result = vec4(soil_colour(height, length(slope), grain) * light, dot(grain, vec3(0.55, 0.35, 0.1)));
}
